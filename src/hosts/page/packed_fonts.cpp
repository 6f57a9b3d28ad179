#include "hosts/page/packed_fonts.hpp"

#include <fmt/core.h>

#include "hosts/page/data_url.hpp"
#include "hosts/page/font_subset.hpp"
#include "platform/read_file.hpp"
#include "platform/text/collection.hpp"
#include "player/label_painter.hpp"

namespace wm {
namespace {

constexpr std::string_view main_family = "wordmatter";
constexpr const char* figure_font = "Recursive Mono";

// Letters from beyond Latin-1, which bring in the rest of a font's files.
constexpr std::string_view other_letters = "ŁếҒ";

// The effects' own hints and readings are written with these.
std::string label_characters() {
    std::string characters = "°";
    for (char character = ' '; character <= '~'; ++character) characters += character;
    return characters;
}

Result<std::string> whole_font(const std::filesystem::path& file, int face) {
    Result<std::string> bytes = read_file(file);
    if (!bytes) return bytes;
    return text::single_face(std::move(*bytes), face);
}

// Any weight matches, so that the browser makes none bolder.
Result<std::string> font_rules(std::string_view family, const TextStyle& style, const std::string& text, Words words) {
    const Result<FontSource> source = find_font(style, words == Words::known ? text : std::string(other_letters));
    if (!source) return source.error();
    std::string rules;
    for (const std::filesystem::path& file : source->files) {
        const auto font =
            words == Words::known ? font_subset(file, source->face, text) : whole_font(file, source->face);
        if (!font) return font.error();
        rules += fmt::format(
            "@font-face {{ font-family: \"{}\"; font-weight: 1 1000; font-variation-settings: {}; src: url({}) }}\n",
            family, source->css_axes.empty() ? "normal" : source->css_axes,
            data_url("application/octet-stream", *font));
    }
    if (family != main_family) return rules;
    return rules + fmt::format("word-matter {{ font: {} {} 2rem {}, sans-serif }}\n",
                               source->needs_slant ? "italic" : "normal", source->weight, main_family);
}

}  // namespace

Result<std::shared_ptr<const Shape>> FontWatcher::set(const TextRequest& request) {
    const auto [entry, is_new] = used_.try_emplace(request.style.font, request);
    if (!is_new) entry->second.text += ' ' + request.text;
    return typesetter_->set(request);
}

Result<std::string> FontWatcher::style_sheet(const std::string& main_font, const std::string& main_text,
                                             const std::string& label_text, Words words) const {
    std::map<std::string_view, std::pair<TextStyle, std::string>> families;
    const auto add_label_font = [&](const char* name) {
        families[name] = {{name, label_weight}, label_characters() + label_text};
    };
    add_label_font(label_font);
    if (used_.contains(figure_font)) add_label_font(figure_font);
    if (const auto main = used_.find(main_font); main != used_.end()) {
        families[main_family] = {main->second.style, main->second.text + ' ' + main_text};
    }

    std::string sheet;
    for (const auto& [family, use] : families) {
        const Result<std::string> rules = font_rules(family, use.first, use.second, words);
        if (!rules) return rules.error();
        sheet += *rules;
    }
    return sheet;
}

}  // namespace wm
