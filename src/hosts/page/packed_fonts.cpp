#include "hosts/page/packed_fonts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "hosts/page/data_url.hpp"
#include "hosts/page/font_subset.hpp"
#include "platform/read_file.hpp"
#include "platform/text/collection.hpp"
#include "player/label_painter.hpp"
#include "typeset/spans.hpp"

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

// With `is_alone`, any weight matches, so that the browser makes none bolder. Otherwise the family has other faces too.
Result<std::string> font_rules(std::string_view family, const TextStyle& style, const std::string& text, Words words,
                               bool is_alone) {
    const Result<FontSource> source = find_font(style, words == Words::known ? text : std::string(other_letters));
    if (!source) return source.error();
    std::string weight = is_alone ? "1 1000" : std::to_string(style.weight.value_or(source->weight));
    if (style.italic == true && !source->needs_slant) weight += "; font-style: italic";
    std::string rules;
    for (const std::filesystem::path& file : source->files) {
        const auto font =
            words == Words::known ? font_subset(file, source->face, text) : whole_font(file, source->face);
        if (!font) return font.error();
        rules += fmt::format(
            "@font-face {{ font-family: \"{}\"; font-weight: {}; font-variation-settings: {}; src: url({}) }}\n",
            family, weight, source->css_axes.empty() ? "normal" : source->css_axes,
            data_url("application/octet-stream", *font));
    }
    if (family != main_family) return rules;
    return rules + fmt::format("word-matter {{ font: {} {} 2rem {}, sans-serif }}\n",
                               source->needs_slant ? "italic" : "normal", source->weight, main_family);
}

}  // namespace

Result<std::shared_ptr<const Shape>> FontWatcher::set(const TextRequest& request) {
    expect(request.style);
    expect(request.text, request.spans);
    return typesetter_->set(request);
}

void FontWatcher::expect(const std::string& text, std::span<const Span> spans) {
    text_ += text + ' ';
    for (const Span& span : spans) span_faces_.insert({span.font, span.weight, span.italic});
}

void FontWatcher::expect(const TextStyle& face) {
    const Face used{face.font, face.weight, face.italic};
    if (std::ranges::count(faces_, used) == 0) faces_.push_back(used);
}

std::string FontWatcher::name_in_page(const std::string& font) {
    if (font.empty()) return font;
    const auto source = find_font({font}, "a");
    if (std::ranges::count(named_, font) == 0) named_.push_back(font);
    // The family, and then the style that the font's own name stood for.
    return fmt::format("{}-f{} {}{}", main_family, std::ranges::find(named_, font) - named_.begin(),
                       source ? source->weight : 400, source && source->needs_slant ? " italic" : "");
}

Result<std::string> FontWatcher::style_sheet(const std::optional<std::string>& main_font, const std::string& label_text,
                                             Words words) {
    std::string sheet;
    Status done;
    const auto add = [&](std::string_view family, const Face& face, const std::string& text) {
        const TextStyle style{.font = face.font, .weight = face.weight, .italic = face.italic};
        const Result<std::string> rules =
            done ? font_rules(family, style, text, words, main_font.has_value()) : done.error();
        rules ? void(sheet += *rules) : void(done = rules.error());
    };
    const auto used = [&](const std::string& font) { return std::ranges::find(faces_, font, &Face::font); };
    const std::string labels = label_characters() + label_text;
    add(label_font, {label_font, label_weight, {}}, labels);
    if (used(figure_font) != faces_.end()) add(figure_font, {figure_font, label_weight, {}}, labels);
    if (main_font && used(*main_font) != faces_.end()) add(main_family, *used(*main_font), text_);

    std::set<Face> faces(main_font ? faces_.end() : faces_.begin(), faces_.end());
    for (const Face& base : faces_) {
        for (const Face& span : span_faces_) {
            const TextStyle own = text::faces_of({.text = {},
                                                  .style = {base.font, base.weight},
                                                  .box = {},
                                                  .spans = {{0, span.font, span.weight, span.italic}}})[0];
            faces.insert({own.font, own.weight, own.italic});
        }
    }
    for (const Face& face : faces) {
        const auto named = std::ranges::find(named_, face.font);
        if (named != named_.end()) {
            add(fmt::format("{}-f{}", main_family, named - named_.begin()), face, text_);
        } else if (face.weight != label_weight || face.italic ||
                   (face.font != label_font && face.font != figure_font)) {
            add(face.font, face, text_);
        }
    }
    if (!done) return done.error();
    return sheet;
}

}  // namespace wm
