#include "platform/text/glyphs.hpp"

#include <hb-ot.h>

#include <initializer_list>
#include <optional>

#include "platform/text/colour_glyph.hpp"
#include "platform/text/font_map.hpp"

namespace wm::text {
namespace {

// Takes HarfBuzz's strokes, in Pango's units with y up.
struct OutlineBuilder {
    std::vector<cairo_path_data_t> outline;

    void add(cairo_path_data_type_t type, std::initializer_list<Vec2> points) {
        outline.emplace_back().header = {type, static_cast<int>(points.size()) + 1};
        for (const Vec2 point : points) {
            outline.emplace_back().point = {point.x / units_per_em, -point.y / units_per_em};
        }
    }
};

// The outline comes from HarfBuzz rather than Cairo, whose font cache is global and goes by file name. It is
// already sheared where an italic is wanted and the family has none.
std::vector<cairo_path_data_t> outline_of(hb_font_t* font, PangoGlyph id) {
    const Owned<hb_draw_funcs_t, hb_draw_funcs_destroy> strokes(hb_draw_funcs_create());
    const auto move = [](hb_draw_funcs_t*, void* pen, hb_draw_state_t*, float x, float y, void*) {
        static_cast<OutlineBuilder*>(pen)->add(CAIRO_PATH_MOVE_TO, {{x, y}});
    };
    const auto line = [](hb_draw_funcs_t*, void* pen, hb_draw_state_t*, float x, float y, void*) {
        static_cast<OutlineBuilder*>(pen)->add(CAIRO_PATH_LINE_TO, {{x, y}});
    };
    const auto curve = [](hb_draw_funcs_t*, void* pen, hb_draw_state_t*, float x1, float y1, float x2, float y2,
                          float x, float y, void*) {
        static_cast<OutlineBuilder*>(pen)->add(CAIRO_PATH_CURVE_TO, {{x1, y1}, {x2, y2}, {x, y}});
    };
    hb_draw_funcs_set_move_to_func(strokes.get(), move, nullptr, nullptr);
    hb_draw_funcs_set_line_to_func(strokes.get(), line, nullptr, nullptr);
    hb_draw_funcs_set_cubic_to_func(strokes.get(), curve, nullptr, nullptr);

    OutlineBuilder pen;
#if HB_VERSION_ATLEAST(7, 0, 0)
    hb_font_draw_glyph(font, id, strokes.get(), &pen);
#else
    hb_font_get_glyph_shape(font, id, strokes.get(), &pen);
#endif
    return std::move(pen.outline);
}

// Of the curves themselves, not their control points.
Rect bounds_of(std::vector<cairo_path_data_t>& outline) {
    constexpr double scale = 4096.0;  // Cairo rounds to 1/256
    const Owned<cairo_surface_t, cairo_surface_destroy> nothing(cairo_image_surface_create(CAIRO_FORMAT_A8, 0, 0));
    const Owned<cairo_t, cairo_destroy> cairo(cairo_create(nothing.get()));
    cairo_scale(cairo.get(), scale, scale);
    const cairo_path_t path{CAIRO_STATUS_SUCCESS, outline.data(), static_cast<int>(outline.size())};
    cairo_append_path(cairo.get(), &path);
    double left = 0.0;
    double top = 0.0;
    double right = 0.0;
    double bottom = 0.0;
    cairo_path_extents(cairo.get(), &left, &top, &right, &bottom);
    return {static_cast<float>(left), static_cast<float>(top), static_cast<float>(right - left),
            static_cast<float>(bottom - top)};
}

FontGlyph load_glyph(PangoFont* font, PangoGlyph id) {
    hb_font_t* shaper = pango_font_get_hb_font(font);
    if (std::optional<FontGlyph> coloured = colour_glyph(shaper, id)) return std::move(*coloured);
    FontGlyph glyph;
    glyph.outline = outline_of(shaper, id);
    glyph.ink = bounds_of(glyph.outline);
    return glyph;
}

FontGlyph hollow_box() {
    constexpr Rect outside{0.07F, -0.7F, missing_glyph_advance - 0.14F, 0.7F};
    OutlineBuilder pen;
    const auto ring = [&pen](Rect box, bool clockwise) {
        box = box.scaled({units_per_em, -units_per_em});
        const float from = clockwise ? box.x : box.right();
        const float to = clockwise ? box.right() : box.x;
        pen.add(CAIRO_PATH_MOVE_TO, {{from, box.y}});
        for (const Vec2 corner : {Vec2{to, box.y}, Vec2{to, box.bottom()}, Vec2{from, box.bottom()}}) {
            pen.add(CAIRO_PATH_LINE_TO, {corner});
        }
    };
    ring(outside, true);
    ring(outside.grown(-0.06F), false);
    return {outside, std::move(pen.outline), {}};
}

}  // namespace

const FontGlyph& missing_glyph() {
    static const FontGlyph box = hollow_box();
    return box;
}

const FontGlyph& GlyphCache::find(PangoFont* font, PangoGlyph id) {
    FontGlyphs& known = fonts_[font];
    if (!known.font) known.font.reset(g_object_ref(font));
    const auto [entry, is_new] = known.glyphs.try_emplace(id);
    if (is_new) entry->second = load_glyph(font, id);
    return entry->second;
}

}  // namespace wm::text
