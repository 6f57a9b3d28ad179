#include "platform/text/colour_glyph.hpp"

#include <hb-ot.h>

#include <span>

#include "platform/cairo_picture.hpp"
#include "platform/text/paint_graph.hpp"

namespace wm::text {
namespace {

constexpr int drawn_pixels_per_em = 512;
constexpr Rect drawn_ems{-0.4F, -1.4F, 2.4F, 2.0F};  // round a glyph's origin, which is more than any emoji takes

// `corner` is the picture's, in its pixels from the glyph's origin.
FontGlyph glyph_of(const Picture& picture, Vec2 corner, float pixels_per_em) {
    Result<Artwork> artwork = Artwork::of_glyph(picture);
    if (!artwork) return {};
    const Rect ink = moved(rect_of(artwork->source), corner).scaled(Vec2{1.0F, 1.0F} / pixels_per_em);
    return {ink, {}, std::make_shared<const Artwork>(std::move(*artwork))};
}

FontGlyph from_paint_graph(FT_Face face, std::string_view table, FT_UInt id) {
    const Rect pixels = drawn_ems.scaled({drawn_pixels_per_em, drawn_pixels_per_em});
    const Picture picture =
        drawn_by_cairo({static_cast<int>(pixels.width), static_cast<int>(pixels.height)}, [&](cairo_t* cairo) {
            const double scale = static_cast<double>(drawn_pixels_per_em) / face->units_per_EM;
            cairo_translate(cairo, -pixels.x, -pixels.y);
            cairo_scale(cairo, scale, -scale);
            draw_paint_graph(face, table, id, cairo);
        });
    return glyph_of(picture, pixels.corner(), drawn_pixels_per_em);
}

bool select_largest_size(FT_Face face) {
    if (face->num_fixed_sizes == 0) return FT_Set_Pixel_Sizes(face, 0, drawn_pixels_per_em) == 0;
    const std::span sizes(face->available_sizes, face->num_fixed_sizes);
    const auto largest = std::ranges::max_element(sizes, {}, &FT_Bitmap_Size::y_ppem);
    return FT_Select_Size(face, static_cast<int>(largest - sizes.begin())) == 0;
}

// FreeType draws bitmaps and plain layers itself.
std::optional<FontGlyph> from_bitmap(FT_Face face, FT_UInt id) {
    if (!select_largest_size(face) ||
        FT_Load_Glyph(face, id, FT_LOAD_COLOR | FT_LOAD_NO_HINTING | FT_LOAD_RENDER) != 0 ||
        face->glyph->bitmap.pixel_mode != FT_PIXEL_MODE_BGRA) {
        return {};
    }
    const FT_Bitmap& bitmap = face->glyph->bitmap;
    Picture picture{{static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)}, {}};
    for (std::ptrdiff_t row = 0; row < picture.size.height; ++row)
        std::copy_n(bitmap.buffer + row * bitmap.pitch, 4 * bitmap.width, std::back_inserter(picture.rgba));
    swap_red_and_blue(picture);
    return glyph_of(picture, Size{face->glyph->bitmap_left, -face->glyph->bitmap_top}.extent(),
                    face->size->metrics.y_ppem);
}

}  // namespace

std::optional<FontGlyph> colour_glyph(hb_font_t* font, hb_codepoint_t id) {
    hb_face_t* tables = hb_font_get_face(font);
    const Owned<hb_blob_t, hb_blob_destroy> layers(hb_face_reference_table(tables, HB_TAG('C', 'O', 'L', 'R')));
    if (hb_blob_get_length(layers.get()) == 0 && hb_ot_color_has_png(tables) == 0) return {};

    const Owned<hb_blob_t, hb_blob_destroy> file(hb_face_reference_blob(tables));
    unsigned length = 0;
    const auto* bytes = reinterpret_cast<const FT_Byte*>(hb_blob_get_data(file.get(), &length));
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) return {};
    const Owned<FT_LibraryRec_, FT_Done_FreeType> library_and_face(library);
    FT_Face face = nullptr;
    if (FT_New_Memory_Face(library, bytes, length, hb_face_get_index(tables), &face) != 0) return {};
    const std::string_view table(hb_blob_get_data(layers.get(), nullptr), hb_blob_get_length(layers.get()));
    return has_paint_graph(table, id) ? from_paint_graph(face, table, id) : from_bitmap(face, id);
}

}  // namespace wm::text
