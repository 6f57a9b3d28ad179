#include "platform/text/font_name.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include "core/wording.hpp"
#include "platform/owned.hpp"

namespace wm::text {
namespace {

std::string folded(std::string_view name) {
    std::string letters;
    for (const char letter : name) {
        if (letter != ' ' && letter != '-') letters += g_ascii_tolower(letter);
    }
    return letters;
}

// "Semi Bold" is one word, as Pango spells it.
std::vector<std::string_view> words_of(std::string_view name) {
    std::vector<std::string_view> words;
    for (std::size_t start = 0, end = 0; end < name.size(); ++end) {
        if (name[start] == ' ' || name[start] == '-') {
            start = end + 1;
        } else if (end + 1 == name.size() || name[end + 1] == ' ' || name[end + 1] == '-') {
            const std::string_view word = name.substr(start, end + 1 - start);
            const std::string letters = folded(word);
            const bool is_prefix = letters == "semi" || letters == "demi" || letters == "extra" || letters == "ultra";
            if (is_prefix && end + 1 < name.size()) continue;
            words.push_back(word);
            start = end + 1;
        }
    }
    return words;
}

// False if it is not a style word.
bool apply_style(std::string_view word, FontName& font) {
    int weight = 0;
    if (std::from_chars(word.begin(), word.end(), weight).ptr == word.end()) {
        font.weight = weight;
        return weight >= PANGO_WEIGHT_THIN && weight <= PANGO_WEIGHT_ULTRAHEAVY;
    }
    const std::string letters = folded(word);
    if (!std::ranges::all_of(letters, [](char letter) { return g_ascii_isalpha(letter); })) return false;
    const Owned<PangoFontDescription, pango_font_description_free> style(
        pango_font_description_from_string(letters.c_str()));
    if (pango_font_description_get_family(style.get()) != nullptr) return false;

    if (const PangoStyle slant = pango_font_description_get_style(style.get()); slant != PANGO_STYLE_NORMAL) {
        font.slant = slant;
    } else if (const auto stretch = pango_font_description_get_stretch(style.get()); stretch != PANGO_STRETCH_NORMAL) {
        font.stretch = stretch;
    } else {
        font.weight = pango_font_description_get_weight(style.get());
    }
    return true;
}

}  // namespace

Result<FontName> parse_font_name(std::string_view name, std::span<const std::string_view> families) {
    constexpr std::size_t most_style_words = 4;
    const std::vector<std::string_view> words = words_of(name);
    std::string_view family = name;
    // Style words come off the end one at a time, since some belong to the family: "Archivo Black".
    FontName font;
    for (std::size_t taken = 0; taken < words.size() && taken <= most_style_words; ++taken) {
        const std::string_view last = words[words.size() - 1 - taken];
        family = {name.begin(), last.end()};
        if (const auto match = std::ranges::find(families, folded(family), folded); match != families.end()) {
            font.family = *match;
            return font;
        }
        if (!apply_style(last, font)) break;
    }
    return bad_input(unknown_name("font family", family, families));
}

}  // namespace wm::text
