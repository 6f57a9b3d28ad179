#include "platform/text/shaping.hpp"

#include <algorithm>
#include <span>
#include <unordered_set>

#include "core/utf8.hpp"
#include "platform/text/ligatures.hpp"
#include "platform/text/marks.hpp"
#include "platform/text/one_face.hpp"

namespace wm::text {
namespace {

constexpr gunichar soft_hyphen = 0xAD;
constexpr int virama_class = 9;

float in_ems(int units) { return static_cast<float>(units) / units_per_em; }

void free_items(GList* items) {
    g_list_free_full(items, [](void* item) { pango_item_free(static_cast<PangoItem*>(item)); });
}

// Its letters touch, by a stroke or by a line along the top, so tracking would tear them apart.
bool is_joined(GUnicodeScript script) {
    static constexpr std::array joined{
        G_UNICODE_SCRIPT_ARABIC,  G_UNICODE_SCRIPT_SYRIAC,          G_UNICODE_SCRIPT_NKO,
        G_UNICODE_SCRIPT_MANDAIC, G_UNICODE_SCRIPT_MONGOLIAN,       G_UNICODE_SCRIPT_PHAGS_PA,
        G_UNICODE_SCRIPT_ADLAM,   G_UNICODE_SCRIPT_HANIFI_ROHINGYA, G_UNICODE_SCRIPT_DEVANAGARI,
        G_UNICODE_SCRIPT_BENGALI, G_UNICODE_SCRIPT_GURMUKHI,        G_UNICODE_SCRIPT_SYLOTI_NAGRI};
    return std::ranges::find(joined, script) != joined.end();
}

// A letter, and the combining accents that Latin, Greek and Cyrillic share. Other scripts' marks have their own places.
bool is_accented(std::string_view piece) {
    const std::vector<std::string_view> characters = characters_of(piece);
    return characters.size() > 1 && std::all_of(characters.begin() + 1, characters.end(), [](std::string_view bytes) {
               const gunichar code = g_utf8_get_char(bytes.data());
               return code >= 0x300 && code <= 0x36F;
           });
}

class Shaper {
  public:
    Shaper(const Font& font, float tracking, GlyphCache& glyphs) : font_(font), tracking_(tracking), glyphs_(glyphs) {}

    void add_paragraph(std::string_view text, int index) {
        const int length = static_cast<int>(text.size());
        paragraph_ = text;
        breaks_.assign(g_utf8_strlen(text.data(), length) + 1, {});
        pango_get_log_attrs(text.data(), length, -1, pango_context_get_language(font_.context), breaks_.data(),
                            static_cast<int>(breaks_.size()));
        // The weak direction gives way to that of the first letter.
        const Owned<GList, free_items> items(pango_itemize_with_base_dir(font_.context, PANGO_DIRECTION_WEAK_LTR,
                                                                         text.data(), 0, length, nullptr, nullptr));
        keep_scripts_in_one_face(items.get(), text);

        const std::size_t first = shaped_.pieces.size();
        int characters = 0;
        for (const GList* link = items.get(); link != nullptr; link = link->next) {
            auto& item = *static_cast<PangoItem*>(link->data);
            add_item(item, characters);
            characters += item.num_chars;
        }

        const std::span pieces = std::span(shaped_.pieces).subspan(first);
        const bool right_to_left =
            std::ranges::none_of(pieces, [](const ShapedPiece& piece) { return piece.level == 0; });
        for (ShapedPiece& piece : pieces) {
            piece.paragraph = index;
            piece.in_right_to_left_paragraph = right_to_left;
        }
    }

    ShapedText finish() && {
        for (std::size_t n = 0; n < shaped_.pieces.size(); ++n) settle(shaped_.pieces[n], joined_[n]);
        hb_font_extents_t extents{};
        hb_font_get_h_extents(pango_font_get_hb_font(font_.primary.get()), &extents);
        shaped_.middle = -in_ems(extents.ascender + extents.descender) / 2.0F;
        shaped_.in_other_fonts = has_lent_letters_ && !has_own_letters_;
        return std::move(shaped_);
    }

  private:
    void add_item(PangoItem& item, int first_character) {
        const bool joined = is_joined(static_cast<GUnicodeScript>(item.analysis.script));
        if (tracking_ != 0.0F && !joined) keep_only_icon_ligatures(item, paragraph_, glyphs_);
        note_font_of(item);
        const Owned<PangoGlyphString, pango_glyph_string_free> run(pango_glyph_string_new());
        pango_shape_with_flags(paragraph_.data() + item.offset, item.length, paragraph_.data(),
                               static_cast<int>(paragraph_.size()), &item.analysis, run.get(), PANGO_SHAPE_NONE);

        PangoGlyphItem shaped{};
        shaped.item = &item;
        shaped.glyphs = run.get();
        PangoGlyphItemIter cluster{};
        for (bool more = pango_glyph_item_iter_init_start(&cluster, &shaped, paragraph_.data()) != 0; more;
             more = pango_glyph_item_iter_next_cluster(&cluster) != 0) {
            start_piece_if_due(cluster.start_index, first_character + cluster.start_char, item.analysis.level, joined);
            shaped_.pieces.back().text +=
                paragraph_.substr(cluster.start_index, cluster.end_index - cluster.start_index);
            // Right to left, Pango counts the glyphs downwards.
            const int lowest = std::min(cluster.start_glyph, cluster.end_glyph + 1);
            const auto count = static_cast<std::size_t>(std::abs(cluster.end_glyph - cluster.start_glyph));
            add_glyphs({run->glyphs + lowest, count}, item.analysis.font);
        }
    }

    void note_font_of(const PangoItem& item) {
        const bool has_letters =
            std::ranges::any_of(characters_of(paragraph_.substr(item.offset, item.length)), [](std::string_view bytes) {
                const gunichar code = g_utf8_get_char(bytes.data());
                return g_unichar_isalnum(code) != 0 || g_unichar_type(code) == G_UNICODE_PRIVATE_USE;
            });
        if (has_letters) (font_.includes(item.analysis.font) ? has_own_letters_ : has_lent_letters_) = true;
    }

    // Marks and the parts of a conjunct or an emoji are clusters of their own to Pango, and join the piece before.
    void start_piece_if_due(int byte, int character, int level, bool joined) {
        const PangoLogAttr& boundary = breaks_[character];
        const gunichar before = byte > 0 ? g_utf8_get_char(g_utf8_prev_char(paragraph_.data() + byte)) : 0;
        const bool in_conjunct = joined && g_unichar_combining_class(before) == virama_class &&
                                 g_unichar_isalpha(g_utf8_get_char(paragraph_.data() + byte)) != 0;
        if (byte > 0 && (boundary.is_cursor_position == 0 || in_conjunct)) return;
        ShapedPiece& piece = shaped_.pieces.emplace_back();
        piece.level = level;
        // No hyphen is ever drawn, so a soft one is no place to break.
        piece.starts_word = boundary.is_line_break != 0 && before != soft_hyphen;
        joined_.push_back(joined);
    }

    // `glyphs` run left to right. Until a piece is settled, its glyphs count from the side where reading starts.
    void add_glyphs(std::span<const PangoGlyphInfo> glyphs, PangoFont* font) {
        const auto is_unknown = [](const PangoGlyphInfo& info) { return (info.glyph & PANGO_GLYPH_UNKNOWN_FLAG) != 0; };
        const auto advance_of = [&](const PangoGlyphInfo& info) {
            return is_unknown(info) ? missing_glyph_advance : in_ems(info.geometry.width);
        };
        ShapedPiece& piece = shaped_.pieces.back();
        float pen = piece.advance;
        for (const PangoGlyphInfo& info : glyphs) piece.advance += advance_of(info);
        if (piece.level % 2 == 1) pen = -piece.advance;

        for (const PangoGlyphInfo& info : glyphs) {
            if (is_unknown(info)) {
                add_unknown(info.glyph & ~PANGO_GLYPH_UNKNOWN_FLAG, pen);
            } else if (info.glyph != PANGO_GLYPH_EMPTY) {
                const Vec2 at{pen + in_ems(info.geometry.x_offset), in_ems(info.geometry.y_offset)};
                piece.glyphs.push_back({&glyphs_.find(font, info.glyph), at});
            }
            pen += advance_of(info);
        }
    }

    void add_unknown(gunichar character, float pen) {
        if (g_unichar_isspace(character) != 0) return;
        shaped_.pieces.back().glyphs.push_back({&missing_glyph(), {pen, 0.0F}});
        if (!missing_.insert(character).second) return;
        std::array<char, 6> utf8{};
        shaped_.missing.append(utf8.data(), g_unichar_to_utf8(character, utf8.data()));
    }

    // Adds the tracking, half on each side, and makes the glyphs count from the left.
    void settle(ShapedPiece& piece, bool joined) const {
        std::erase_if(piece.glyphs, [](const PlacedGlyph& placed) { return !has_ink(placed.glyph->ink); });
        if (piece.level % 2 == 0 && is_accented(piece.text)) stack_stray_accents(piece.glyphs);
        const bool is_tracked = piece.advance > 0.0F && (!joined || piece.glyphs.empty());
        const float extra = is_tracked ? std::max(tracking_, -piece.advance) : 0.0F;
        const float shift = (piece.level % 2 == 1 ? piece.advance : 0.0F) + extra / 2.0F;
        piece.advance += extra;
        for (PlacedGlyph& placed : piece.glyphs) {
            placed.at.x += shift;
            piece.ink = united(piece.ink, moved(placed.glyph->ink, placed.at));
        }
    }

    const Font& font_;
    float tracking_;
    GlyphCache& glyphs_;
    std::string_view paragraph_;
    std::vector<PangoLogAttr> breaks_;  // one for each character of the paragraph, and its end
    ShapedText shaped_;
    std::vector<bool> joined_;  // one for each piece
    std::unordered_set<gunichar> missing_;
    bool has_own_letters_ = false;
    bool has_lent_letters_ = false;  // by a fallback font
};

}  // namespace

std::string printable(std::string_view text) {
    std::string clean;
    for (const std::string_view bytes : characters_of(text)) {
        const std::optional<Character> character = first_character(bytes);
        if (!character) {
            clean += "\uFFFD";
        } else {
            clean += bytes != "\n" && is_control(character->code) ? " " : bytes;
        }
    }
    return clean;
}

ShapedText shape_text(std::string_view text, const Font& font, float tracking, GlyphCache& glyphs) {
    Shaper shaper(font, tracking, glyphs);
    int index = 0;
    for (std::size_t start = 0; start < text.size(); ++index) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        if (end > start) shaper.add_paragraph(text.substr(start, end - start), index);
        start = end + 1;
    }
    return std::move(shaper).finish();
}

}  // namespace wm::text
