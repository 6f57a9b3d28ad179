#include "platform/text/colour_glyph.hpp"

#include <freetype/freetype.h>
#include <hb-ot.h>

#include <span>

namespace wm::text {
namespace {

// Faint enough to read as a hole, yet a flag keeps its dark stripe.
constexpr float darkest_cover = 0.2F;
constexpr float rim_width = 0.035F;  // ems

struct GlyphPixel {
    float alpha = 0.0F;
    float lightness = 0.0F;
};

GlyphPixel sample_at(const FT_Bitmap& bitmap, int x, int y) {
    if (x < 0 || y < 0 || x >= static_cast<int>(bitmap.width) || y >= static_cast<int>(bitmap.rows)) return {};
    const unsigned char* bgra = bitmap.buffer + y * bitmap.pitch + x * 4;
    if (bgra[3] == 0) return {};
    // Lifted off zero, so that a glyph that is black all over stays whole.
    const float luma = (0.114F * bgra[0] + 0.587F * bgra[1] + 0.299F * bgra[2]) / bgra[3];
    return {bgra[3] / 255.0F, luma + 0.05F};
}

// 1 near the outline, which stays solid however dark it is, for effects that take ink as there or not.
float rim_at(const FT_Bitmap& bitmap, int x, int y, int reach) {
    float least = 1.0F;
    const int aslant = (7 * reach + 5) / 10;
    for (const auto [dx, dy] : {Size{reach, 0}, Size{0, reach}, Size{aslant, aslant}, Size{aslant, -aslant}}) {
        least = std::min({least, sample_at(bitmap, x + dx, y + dy).alpha, sample_at(bitmap, x - dx, y - dy).alpha});
    }
    return 1.0F - least;
}

FontGlyph from_colours(const FT_Bitmap& bitmap, Vec2 corner, float pixels_per_em) {
    const Size whole{static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)};
    CellRange used{whole.width, whole.height, 0, 0};
    float area = 0.0F;
    float light = 0.0F;
    for (int y = 0; y < whole.height; ++y) {
        for (int x = 0; x < whole.width; ++x) {
            const GlyphPixel sample = sample_at(bitmap, x, y);
            if (sample.alpha == 0.0F) continue;
            used = {std::min(used.left, x), std::min(used.top, y), std::max(used.right, x + 1),
                    std::max(used.bottom, y + 1)};
            area += sample.alpha;
            light += sample.alpha * sample.lightness;
        }
    }
    if (used.empty()) return {};

    // A clear pixel all round keeps the filtered edge inside the ink.
    const Size size{(used.size().width + 2 + 3) / 4 * 4, used.size().height + 2};
    const int left = used.left - (size.width - used.size().width) / 2;
    const int top = used.top - 1;
    FontGlyph glyph;
    glyph.ink = Rect{corner.x + left, corner.y + top, size.extent().x, size.extent().y}.scaled(Vec2{1.0F, 1.0F} /
                                                                                               pixels_per_em);
    glyph.picture = {size, std::vector<std::uint8_t>(size.area())};
    const float mean = light / area;
    const auto rim = static_cast<int>(std::ceil(rim_width * pixels_per_em));
    for (int y = used.top; y < used.bottom; ++y) {
        for (int x = used.left; x < used.right; ++x) {
            const GlyphPixel sample = sample_at(bitmap, x, y);
            const float lit = smoothstep(0.45F * mean, 0.85F * mean, sample.lightness);
            const float cover = sample.alpha * mix(darkest_cover, 1.0F, std::max(lit, rim_at(bitmap, x, y, rim)));
            glyph.picture.pixels[(y - top) * size.width + x - left] =
                static_cast<std::uint8_t>(std::lround(255.0F * cover));
        }
    }
    return glyph;
}

bool select_largest_size(FT_Face face) {
    constexpr int layered_pixels_per_em = 512;
    if (face->num_fixed_sizes == 0) return FT_Set_Pixel_Sizes(face, 0, layered_pixels_per_em) == 0;
    const std::span sizes(face->available_sizes, face->num_fixed_sizes);
    const auto largest = std::ranges::max_element(sizes, {}, &FT_Bitmap_Size::y_ppem);
    return FT_Select_Size(face, static_cast<int>(largest - sizes.begin())) == 0;
}

}  // namespace

std::optional<FontGlyph> colour_glyph(hb_font_t* font, hb_codepoint_t id) {
    hb_face_t* tables = hb_font_get_face(font);
    const bool has_layers = hb_ot_color_glyph_get_layers(tables, id, 0, nullptr, nullptr) > 0;
    if (!has_layers && hb_ot_color_has_png(tables) == 0) return {};

    const Owned<hb_blob_t, hb_blob_destroy> file(hb_face_reference_blob(tables));
    unsigned length = 0;
    const auto* bytes = reinterpret_cast<const FT_Byte*>(hb_blob_get_data(file.get(), &length));
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) return {};
    const Owned<FT_LibraryRec_, FT_Done_FreeType> library_and_face(library);
    FT_Face face = nullptr;
    if (FT_New_Memory_Face(library, bytes, length, hb_face_get_index(tables), &face) != 0 ||
        !select_largest_size(face) ||
        FT_Load_Glyph(face, id, FT_LOAD_COLOR | FT_LOAD_NO_HINTING | FT_LOAD_RENDER) != 0 ||
        face->glyph->bitmap.pixel_mode != FT_PIXEL_MODE_BGRA) {
        return {};
    }
    const Vec2 corner{static_cast<float>(face->glyph->bitmap_left), static_cast<float>(-face->glyph->bitmap_top)};
    return from_colours(face->glyph->bitmap, corner, face->size->metrics.y_ppem);
}

}  // namespace wm::text
