#include "platform/text/one_face.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "core/utf8.hpp"

namespace wm::text {
namespace {

// The share of the text's letters in this script that the font has. None where there are no such letters.
std::optional<float> share_in(PangoFont* font, std::string_view text, GUnicodeScript script) {
    float letters = 0.0F;
    float covered = 0.0F;
    for (const std::string_view bytes : characters_of(text)) {
        const gunichar code = g_utf8_get_char(bytes.data());
        if (g_unichar_get_script(code) != script) continue;
        letters += 1.0F;
        covered += font != nullptr && pango_font_has_char(font, code) != 0 ? 1.0F : 0.0F;
    }
    return letters > 0.0F ? std::optional(covered / letters) : std::nullopt;
}

bool has_script(PangoFont* font, GUnicodeScript script) {
    PangoLanguage* language = pango_script_get_sample_language(static_cast<PangoScript>(script));
    return language == nullptr ||
           share_in(font, pango_language_get_sample_string(language), script).value_or(1.0F) > 0.5F;
}

bool has_all(PangoFont* font, std::string_view text) {
    return std::ranges::all_of(characters_of(text), [&](std::string_view bytes) {
        return pango_font_has_char(font, g_utf8_get_char(bytes.data())) != 0;
    });
}

}  // namespace

void keep_scripts_in_one_face(const GList* items, std::string_view paragraph) {
    std::map<GUnicodeScript, PangoFont*> faces;
    std::vector<PangoItem*> strays;
    const auto script_of = [](const PangoItem* item) { return static_cast<GUnicodeScript>(item->analysis.script); };
    const auto text_of = [&](const PangoItem* item) { return paragraph.substr(item->offset, item->length); };
    for (; items != nullptr; items = items->next) {
        auto* item = static_cast<PangoItem*>(items->data);
        const GUnicodeScript script = script_of(item);
        PangoFont* const font = item->analysis.font;
        // Spaces and digits keep to the first font.
        if (script <= G_UNICODE_SCRIPT_INHERITED || share_in(font, text_of(item), script).value_or(0.0F) == 0.0F)
            continue;
        if (const auto known = faces.find(script); known != faces.end() && known->second == font) continue;
        if (has_script(font, script)) {
            faces.try_emplace(script, font);
        } else {
            strays.push_back(item);
        }
    }
    for (PangoItem* item : strays) {
        const auto face = faces.find(script_of(item));
        if (face != faces.end() && has_all(face->second, text_of(item)))
            g_set_object(&item->analysis.font, face->second);
    }
}

}  // namespace wm::text
