#include "platform/text/ligatures.hpp"

#include "platform/owned.hpp"

namespace wm::text {
namespace {

bool is_in_word(const char* at) { return g_unichar_isalnum(g_utf8_get_char(at)) != 0; }

bool is_blank(PangoFont* font, gunichar character, GlyphCache& glyphs) {
    hb_codepoint_t glyph = 0;
    return font != nullptr && hb_font_get_nominal_glyph(pango_font_get_hb_font(font), character, &glyph) != 0 &&
           !has_ink(glyphs.find(font, glyph).ink);
}

}  // namespace

void keep_only_icon_ligatures(PangoItem& item, std::string_view paragraph, GlyphCache& glyphs) {
    const Owned<PangoGlyphString, pango_glyph_string_free> run(pango_glyph_string_new());
    pango_shape_with_flags(paragraph.data() + item.offset, item.length, paragraph.data(),
                           static_cast<int>(paragraph.size()), &item.analysis, run.get(), PANGO_SHAPE_NONE);
    PangoGlyphItem shaped{};
    shaped.item = &item;
    shaped.glyphs = run.get();

    GSList*& attributes = item.analysis.extra_attrs;
    PangoGlyphItemIter cluster{};
    for (bool more = pango_glyph_item_iter_init_start(&cluster, &shaped, paragraph.data()) != 0; more;
         more = pango_glyph_item_iter_next_cluster(&cluster) != 0) {
        if (cluster.end_char - cluster.start_char < 2) continue;
        const char* start = &paragraph[cluster.start_index];
        const bool is_word = is_in_word(start) && (cluster.start_index == 0 || !is_in_word(g_utf8_prev_char(start))) &&
                             (cluster.end_index == std::ssize(paragraph) || !is_in_word(&paragraph[cluster.end_index]));
        if (!is_word && !is_blank(item.analysis.font, g_utf8_get_char(start), glyphs)) continue;
        PangoAttribute* kept = pango_attr_font_features_new("liga=1,clig=1");
        kept->start_index = cluster.start_index;
        kept->end_index = cluster.end_index;
        attributes = g_slist_prepend(attributes, kept);
    }
    // It goes first, since the later of two settings counts.
    attributes = g_slist_prepend(attributes, pango_attr_font_features_new("liga=0,clig=0"));
}

}  // namespace wm::text
