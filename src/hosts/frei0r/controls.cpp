#include "hosts/frei0r/controls.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <span>
#include <string_view>

#include "hosts/frei0r/fields.hpp"

namespace wm::frei0r {
namespace {

// An effect's table begins with what all effects have, and goes on with its own, the most telling first.
constexpr int main_own_params = 3;

std::span<const wordmatter_param* const> params_of(const wordmatter_effect& effect) {
    return {effect.params, effect.param_count};
}

const wordmatter_param* param_named(const wordmatter_effect& effect, std::string_view name) {
    for (const wordmatter_param* param : params_of(effect)) {
        if (param->name == name) return param;
    }
    return nullptr;
}

bool is_common(const wordmatter_param& param) {
    return std::ranges::all_of(wordmatter::effects(),
                               [&](const auto* effect) { return param_named(*effect, param.name) != nullptr; });
}

Control control_of(const wordmatter_param& param, bool is_main) {
    return {param.name, param.doc, param.default_value, "", &param, is_main};
}

std::optional<double> number_in(std::string_view text) {
    if (text == "true" || text == "false") return text == "true" ? 1.0 : 0.0;
    double number = 0.0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace

// ffmpeg sets controls by their place, so this list keeps its order, and grows only at its end.
Controls::Controls(const wordmatter_effect& effect) : effect_(effect) {
    const auto common = [&](const char* name, bool is_main) { return control_of(*param_named(effect, name), is_main); };
    controls_ = {
        {"text", R"(Your words. \n breaks a line, and \n\n begins another passage.)", "", "", nullptr, true},
        {"font", "A family, or a TTF, OTF or WOFF2 file.", "", "font", nullptr, true},
        {"preset", "A named set of parameters.", "none", "preset", nullptr, true},
        {"duration", "Seconds that the performance takes; after them the frame is clear. At 0 it keeps its own pace.",
         "0", "duration", nullptr, true},
        {"params", "Any parameters, as in: tracking 0.1; align left", "", "", nullptr, true},
        common("ink", true),
        common("accent", true),
        {"background", "A colour, a picture file, or backdrop for the effect's own. It is transparent by default.", "",
         "background"},
        common("box", false),
        // MLT keeps "in" and "out" for a clip's ends.
        {"in_time", "Seconds that each passage takes to arrive.", "", "in"},
        {"hold_time", "Seconds that it stays wholly legible.", "", "hold"},
        {"out_time", "Seconds that it takes to leave.", "", "out"},
        {"speed", "Of the whole performance.", "", "speed"},
        {"seed", "Another number gives another take.", "", "seed"},
        {"loop", "With true, the end leads into the beginning.", "false", "loop"},
        {"image", "A PNG, JPEG, WebP or SVG logo in place of text.", "", "image"},
        {"audio", "A sound file that drives the effect.", "", "audio"},
        {"scene", "A scene file or a template to begin from."},
        {"time_unit", "What the host counts time in: s, ms or auto.", "auto"},
    };
    int own = 0;
    for (const wordmatter_param* param : params_of(effect)) {
        if (std::ranges::count(controls_, param->name, &Control::name) > 0) continue;
        controls_.push_back(control_of(*param, !is_common(*param) && ++own <= main_own_params));
    }
}

std::string Controls::value(const Values& values, std::size_t index) const {
    const Control& control = controls_[index];
    const int type = control.param != nullptr ? control.param->type : -1;
    const std::string_view typed = ascii::trimmed(values[index]);
    const bool is_colour = type == WORDMATTER_PARAM_COLOUR || control.name == "background";
    const std::string text = is_colour ? as_css_colour(typed) : std::string(typed);
    const std::optional<double> number = type == WORDMATTER_PARAM_TEXT ? std::nullopt : number_in(text);
    const bool is_neutral = text == control.neutral || (number && number == number_in(control.neutral));
    return is_neutral ? "" : text;
}

std::string Controls::value(const Values& values, const std::string& name) const {
    return value(values, std::ranges::find(controls_, name, &Control::name) - controls_.begin());
}

wordmatter::Desc Controls::desc(const Values& values) const {
    wordmatter::Desc desc{
        .scene_file = value(values, "scene"), .effect = effect_.name, .text = passages_in(value(values, "text"))};
    if (desc.scene_file.empty()) desc.background = "transparent";
    for (std::size_t index = 0; index < controls_.size(); ++index) {
        const Control& control = controls_[index];
        const std::string text = value(values, index);
        if (text.empty()) continue;
        if (!control.key.empty()) desc.keys.emplace_back(control.key, text);
        if (control.param != nullptr) desc.params.emplace_back(control.name, text);
    }
    add_settings(value(values, "params"), desc.params);
    return desc;
}

std::string plugin_name(const wordmatter_effect& effect) { return std::string("wordmatter_") + effect.name; }

}  // namespace wm::frei0r
