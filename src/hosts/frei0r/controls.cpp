#include "hosts/frei0r/controls.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

#include "hosts/frei0r/fields.hpp"

namespace wm::frei0r {
namespace {

// MLT keeps a clip's controls among its own properties. It sets some of these names itself, gives a meaning to others,
// and leaves the rest, such as "height", out of a saved project.
constexpr std::array mlt_names{"aspect_ratio", "disable", "eof",   "global_feed", "height",   "hide", "id",
                               "in",           "length",  "mlt",   "mlt_service", "mlt_type", "out",  "resource",
                               "root",         "threads", "title", "version",     "width"};

std::span<const wordmatter_param* const> params_of(const wordmatter_effect& effect) {
    return {effect.params, effect.param_count};
}

const wordmatter_param* param_named(const wordmatter_effect& effect, std::string_view name) {
    for (const wordmatter_param* param : params_of(effect)) {
        if (param->name == name) return param;
    }
    return nullptr;
}

// A parameter with one of MLT's names gets its effect's name in front, as in bounce_height.
Control control_of(const wordmatter_effect& effect, const wordmatter_param& param) {
    const std::string name = param.name;
    const bool is_taken = std::ranges::find(mlt_names, name) != mlt_names.end();
    return {.name = is_taken ? effect.name + ("_" + name) : name,
            .doc = param.doc,
            .neutral = param.default_value,
            .param = &param,
            .is_colour = param.type == WORDMATTER_PARAM_COLOUR};
}

// Empty words take a template's part away, so the field's name in braces stands for "not set".
Control control_of(const TemplateField& field) {
    return {
        .name = field.control_name(),
        .doc = field.is_colour() ? "A colour." : R"(Your words. \n breaks a line. Empty it to leave this part out.)",
        .neutral = field.is_colour() ? "" : "{" + field.name + "}",
        .is_colour = field.is_colour(),
        .is_field = true};
}

// The controls that every plug-in has. ffmpeg sets controls by their place, so this list keeps its order, and grows
// only at its end. The templates' plug-in passes no effect, and so lacks the controls that depend on one.
std::vector<Control> usual_controls(const wordmatter_effect* effect) {
    const auto common = [&](const char* name) {
        return effect != nullptr ? control_of(*effect, *param_named(*effect, name)) : Control{};
    };
    std::vector<Control> controls{
        {"text", R"(Your words. \n breaks a line, and \n\n begins another passage.)"},
        {"font", "A family, or a TTF, OTF or WOFF2 file.", "", "font"},
        {"preset", "A named set of parameters.", "none", "preset"},
        {"duration", "Seconds that the animation takes, after which the frame is clear. Make it as long as the clip.",
         "0", "duration"},
        {"params", "Any parameters, as in: tracking 0.1; align left"},
        common("ink"),
        common("accent"),
        {"background", "A colour, a picture file, transparent, or backdrop for the effect's own.", "", "background",
         nullptr, true},
        common("box"),
        // MLT keeps "in" and "out" for a clip's ends.
        {"in_time", "Seconds that each passage takes to arrive.", "", "in"},
        {"hold_time", "Seconds that each passage stays wholly legible.", "", "hold"},
        {"out_time", "Seconds that each passage takes to leave.", "", "out"},
        {"speed", "The speed of the whole animation, where 1 is normal.", "", "speed"},
        {"seed", "Another number gives another take.", "", "seed"},
        {"loop", "With true, the end leads into the beginning.", "false", "loop"},
        {"image", "A PNG, JPEG, WebP or SVG logo in place of text.", "", "image"},
        {"audio", "A sound file that drives the effect.", "", "audio"},
        {"scene", "A scene file or a template to begin from."},
        {"time_unit", "What the host counts time in: s, ms or auto.", "auto"},
        {"captions", "A subtitle or transcript file, in place of text.", "", "captions"},
        {preview_control, "With any value, every frame is a still of the finished words. MLT does not save it."},
        {resource_control, "MLT sets this. File names are looked for in its folder first."},
    };
    std::erase_if(controls, [](const Control& control) { return control.name.empty(); });
    return controls;
}

bool may_name_a_file(const Control& control) {
    constexpr std::array names{"audio", "background", "captions", "font", "image", "scene"};
    return std::ranges::find(names, control.name) != names.end();
}

// The file of that name in the resource's folder, if there is one, or else the name as it was.
std::string beside(const std::filesystem::path& resource, const std::string& name) {
    const std::filesystem::path file = resource.parent_path() / name;
    std::error_code unknown;
    return std::filesystem::is_regular_file(file, unknown) ? file.string() : name;
}

std::optional<double> number_in(std::string_view text) {
    if (text == "true" || text == "false") return text == "true" ? 1.0 : 0.0;
    double number = 0.0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace

Controls::Controls(const wordmatter_effect& effect)
    : effect_(&effect), plugin_name_(std::string("wordmatter_") + effect.name), controls_(usual_controls(&effect)) {
    for (const wordmatter_param* param : params_of(effect)) {
        if (index_of(param->name) == controls_.size()) controls_.push_back(control_of(effect, *param));
    }
}

Controls::Controls(const std::vector<TemplateField>& fields)
    : plugin_name_("wordmatter_template"), controls_(usual_controls(nullptr)) {
    // These two come first, so that ffmpeg's users can give a template and its fields without counting places.
    for (const char* name : {"params", "scene"}) {
        const auto moved = std::ranges::find(controls_, name, &Control::name);
        std::rotate(controls_.begin(), moved, moved + 1);
    }
    for (const TemplateField& field : fields) {
        if (index_of(field.control_name()) == controls_.size()) controls_.push_back(control_of(field));
    }
}

const char* Controls::summary() const {
    return effect_ != nullptr ? effect_->summary : "Plays a template, a caption style or a scene file.";
}

Values Controls::initial_values() const {
    Values values;
    for (const Control& control : controls_) values.push_back(control.is_field ? control.neutral : "");
    return values;
}

std::size_t Controls::index_of(const std::string& name) const {
    return std::ranges::find(controls_, name, &Control::name) - controls_.begin();
}

std::string Controls::value(const Values& values, std::size_t index) const {
    const Control& control = controls_[index];
    const int type = control.param != nullptr ? control.param->type : -1;
    const std::string_view typed = ascii::trimmed(values[index]);
    const std::string text = control.is_colour ? as_css_colour(typed) : std::string(typed);
    const std::optional<double> number = type == WORDMATTER_PARAM_TEXT ? std::nullopt : number_in(text);
    const bool is_neutral = text == control.neutral || (number && number == number_in(control.neutral));
    if (is_neutral) return "";
    return may_name_a_file(control) ? beside(values[index_of(resource_control)], text) : text;
}

std::string Controls::value(const Values& values, const std::string& name) const {
    return value(values, index_of(name));
}

wordmatter::Desc Controls::desc(const Values& values) const {
    wordmatter::Desc desc{.scene_file = value(values, "scene"),
                          .effect = effect_ != nullptr ? effect_->name : "",
                          .text = passages_in(value(values, "text"))};
    if (desc.scene_file.empty()) desc.background = "transparent";
    for (std::size_t index = 0; index < controls_.size(); ++index) {
        const Control& control = controls_[index];
        const std::string text = value(values, index);
        if (control.is_field && values[index] != control.neutral)
            desc.params.emplace_back(control.name, unescaped(text));
        if (text.empty()) continue;
        if (!control.key.empty()) desc.keys.emplace_back(control.key, text);
        if (control.param != nullptr) desc.params.emplace_back(control.param->name, text);
    }
    add_settings(value(values, "params"), desc.params);
    return desc;
}

}  // namespace wm::frei0r
