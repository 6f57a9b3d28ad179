#include "platform/text/paint_graph.hpp"

#include <freetype/ftcolor.h>
#include <freetype/ftoutln.h>

#include <algorithm>
#include <array>
#include <numbers>
#include <span>
#include <vector>

#include "platform/gradient.hpp"
#include "platform/owned.hpp"

namespace wm::text {
namespace {

using Pattern = Owned<cairo_pattern_t, cairo_pattern_destroy>;

// A damaged font may have a graph that loops, or that doubles at each step.
constexpr int deepest = 32;
constexpr int most_paints = 20'000;
constexpr std::uint32_t most_stops = 256;

// Each format that has a variable twin is followed by it, which is drawn at its default values.
enum Format : std::uint32_t {
    layers = 1,
    solid = 2,
    linear_gradient = 4,
    radial_gradient = 6,
    sweep_gradient = 8,
    clip = 10,
    other_glyph = 11,
    affine = 12,
    translate = 14,
    scale = 16,
    scale_about = 18,
    uniform_scale = 20,
    uniform_scale_about = 22,
    rotate = 24,
    rotate_about = 26,
    skew = 28,
    skew_about = 30,
    composite = 32,
};

// In the order of the table's modes.
constexpr std::array operators{CAIRO_OPERATOR_CLEAR,      CAIRO_OPERATOR_SOURCE,
                               CAIRO_OPERATOR_DEST,       CAIRO_OPERATOR_OVER,
                               CAIRO_OPERATOR_DEST_OVER,  CAIRO_OPERATOR_IN,
                               CAIRO_OPERATOR_DEST_IN,    CAIRO_OPERATOR_OUT,
                               CAIRO_OPERATOR_DEST_OUT,   CAIRO_OPERATOR_ATOP,
                               CAIRO_OPERATOR_DEST_ATOP,  CAIRO_OPERATOR_XOR,
                               CAIRO_OPERATOR_ADD,        CAIRO_OPERATOR_SCREEN,
                               CAIRO_OPERATOR_OVERLAY,    CAIRO_OPERATOR_DARKEN,
                               CAIRO_OPERATOR_LIGHTEN,    CAIRO_OPERATOR_COLOR_DODGE,
                               CAIRO_OPERATOR_COLOR_BURN, CAIRO_OPERATOR_HARD_LIGHT,
                               CAIRO_OPERATOR_SOFT_LIGHT, CAIRO_OPERATOR_DIFFERENCE,
                               CAIRO_OPERATOR_EXCLUSION,  CAIRO_OPERATOR_MULTIPLY,
                               CAIRO_OPERATOR_HSL_HUE,    CAIRO_OPERATOR_HSL_SATURATION,
                               CAIRO_OPERATOR_HSL_COLOR,  CAIRO_OPERATOR_HSL_LUMINOSITY};
constexpr std::array extends{CAIRO_EXTEND_PAD, CAIRO_EXTEND_REPEAT, CAIRO_EXTEND_REFLECT};

// The table from some place on. Numbers are big-endian, and bytes past its end read as zero.
struct Record {
    std::uint32_t whole(std::size_t at, std::size_t size) const {
        std::uint32_t number = 0;
        for (std::size_t n = at; n < at + size; ++n)
            number = (number << 8U) + (n < bytes.size() ? static_cast<std::uint8_t>(bytes[n]) : 0U);
        return number;
    }
    float length(std::size_t at) const { return static_cast<std::int16_t>(whole(at, 2)); }
    Vec2 point(std::size_t at) const { return {length(at), length(at + 2)}; }
    float fraction(std::size_t at) const { return length(at) / 16384.0F; }
    double fixed(std::size_t at) const { return static_cast<std::int32_t>(whole(at, 4)) / 65536.0; }
    // What the offset that stands there leads to. It is empty for an offset of zero.
    Record linked(std::size_t at, std::size_t size = 3) const {
        const std::size_t offset = whole(at, size);
        return {offset > 0 && offset < bytes.size() ? bytes.substr(offset) : std::string_view()};
    }

    std::string_view bytes;
};

Record root_of(Record table, FT_UInt glyph) {
    const Record list = table.whole(0, 2) >= 1 ? table.linked(14, 4) : Record();
    const std::size_t count = std::min<std::size_t>(list.whole(0, 4), list.bytes.size() / 6);
    for (std::size_t at = 4; at < 4 + 6 * count; at += 6) {
        if (list.whole(at, 2) == glyph) return list.linked(at + 2, 4);
    }
    return {};
}

cairo_matrix_t matrix_of(Record paint, std::uint32_t format) {
    // A linear map about the centre that follows its own numbers, where it has one.
    const auto about = [&](std::size_t centre, double xx, double yx, double xy, double yy) {
        const auto [x, y] = format % 4 == 2 ? paint.point(centre) : Vec2{};
        return cairo_matrix_t{xx, yx, xy, yy, x - xx * x - xy * y, y - yx * x - yy * y};
    };
    const double first = paint.fraction(4);
    const double second = paint.fraction(6);
    const double half_turn = std::numbers::pi;
    switch (format) {
        case affine: {
            const Record map = paint.linked(4);
            return {map.fixed(0), map.fixed(4), map.fixed(8), map.fixed(12), map.fixed(16), map.fixed(20)};
        }
        case translate:
            return {1.0, 0.0, 0.0, 1.0, paint.length(4), paint.length(6)};
        case scale:
        case scale_about:
            return about(8, first, 0.0, 0.0, second);
        case uniform_scale:
        case uniform_scale_about:
            return about(6, first, 0.0, 0.0, first);
        case rotate:
        case rotate_about:
            return about(6, std::cos(half_turn * first), std::sin(half_turn * first), -std::sin(half_turn * first),
                         std::cos(half_turn * first));
        case skew:
        case skew_about:
            return about(8, 1.0, std::tan(half_turn * second), -std::tan(half_turn * first), 1.0);
        default:
            return {};
    }
}

class Painter {
  public:
    Painter(FT_Face face, Record table, cairo_t* cairo) : face_(face), table_(table), cairo_(cairo) {
        FT_Palette_Data data{};
        FT_Color* colours = nullptr;
        if (FT_Palette_Data_Get(face, &data) == 0 && FT_Palette_Select(face, 0, &colours) == 0)
            palette_ = {colours, data.num_palette_entries};
    }

    void draw(Record paint) {
        if (depth_ == deepest || ++paints_ > most_paints) return;
        ++depth_;
        cairo_save(cairo_);
        const std::uint32_t format = paint.whole(0, 1);
        draw(paint, format == layers || format == other_glyph ? format : format & ~1U);
        cairo_restore(cairo_);
        --depth_;
    }

  private:
    void draw(Record paint, std::uint32_t format) {
        switch (format) {
            case layers:
                for (std::size_t layer = 0; layer < paint.whole(1, 1); ++layer)
                    draw(table_.linked(18, 4).linked(4 * (1 + layer + paint.whole(2, 4)), 4));
                return;
            case solid: {
                const Colour colour = colour_at(paint, 1);
                return fill(Pattern(cairo_pattern_create_rgba(colour.red, colour.green, colour.blue, colour.alpha)));
            }
            case linear_gradient:
                return fill(linear(paint));
            case radial_gradient:
                return fill(radial(paint));
            case sweep_gradient:
                return fill(sweep(paint));
            case clip:
                clip_to(paint.whole(4, 2));
                return draw(paint.linked(1));
            case other_glyph:
                return draw(root_of(table_, paint.whole(1, 2)));
            case composite:
                return combine(paint);
            default:
                // One that flattens would put the whole of Cairo into an error.
                const cairo_matrix_t matrix = matrix_of(paint, format);
                if (matrix.xx * matrix.yy == matrix.xy * matrix.yx) return;
                cairo_transform(cairo_, &matrix);
                return draw(paint.linked(1));
        }
    }

    void combine(Record paint) {
        cairo_push_group(cairo_);
        draw(paint.linked(5));
        cairo_push_group(cairo_);
        draw(paint.linked(1));
        cairo_pop_group_to_source(cairo_);
        cairo_set_operator(cairo_, operators[std::min<std::size_t>(paint.whole(4, 1), operators.size() - 1)]);
        cairo_paint(cairo_);
        cairo_pop_group_to_source(cairo_);
        cairo_paint(cairo_);
    }

    void clip_to(FT_UInt glyph) {
        using Point = const FT_Vector*;
        static constexpr auto at = [](Point p) {
            return std::pair(static_cast<double>(p->x), static_cast<double>(p->y));
        };
        const FT_Outline_Funcs strokes{
            [](Point to, void* pen) {
                return cairo_move_to(static_cast<cairo_t*>(pen), at(to).first, at(to).second), 0;
            },
            [](Point to, void* pen) {
                return cairo_line_to(static_cast<cairo_t*>(pen), at(to).first, at(to).second), 0;
            },
            [](Point control, Point to, void* pen) {
                double x = 0.0;
                double y = 0.0;
                cairo_get_current_point(static_cast<cairo_t*>(pen), &x, &y);
                const auto [cx, cy] = at(control);
                const auto [tx, ty] = at(to);
                cairo_curve_to(static_cast<cairo_t*>(pen), (x + 2 * cx) / 3, (y + 2 * cy) / 3, (tx + 2 * cx) / 3,
                               (ty + 2 * cy) / 3, tx, ty);
                return 0;
            },
            [](Point first, Point second, Point to, void* pen) {
                cairo_curve_to(static_cast<cairo_t*>(pen), at(first).first, at(first).second, at(second).first,
                               at(second).second, at(to).first, at(to).second);
                return 0;
            },
            0,
            0};
        if (FT_Load_Glyph(face_, glyph, FT_LOAD_NO_SCALE) == 0)
            FT_Outline_Decompose(&face_->glyph->outline, &strokes, cairo_);
        cairo_clip(cairo_);
    }

    void fill(const Pattern& pattern) {
        cairo_set_source(cairo_, pattern.get());
        cairo_paint(cairo_);
    }

    // What would take the text's colour is white, as most inks are.
    Colour colour_at(Record record, std::size_t at) const {
        const std::size_t index = record.whole(at, 2);
        const FT_Color own = index < palette_.size() ? palette_[index] : FT_Color{255, 255, 255, 255};
        return faded(rgb((own.red << 16U) + (own.green << 8U) + own.blue),
                     static_cast<float>(own.alpha) / 255.0F * record.fraction(at + 2));
    }

    // In order, and at least one.
    std::vector<GradientStop> stops_of(Record paint) const {
        const Record line = paint.linked(1);
        const std::size_t size = paint.whole(0, 1) % 2 == 1 ? 10 : 6;
        std::vector<GradientStop> stops(std::clamp(line.whole(1, 2), 1U, most_stops));
        for (std::size_t n = 0; n < stops.size(); ++n)
            stops[n] = {line.fraction(3 + size * n), colour_at(line, 5 + size * n)};
        std::ranges::stable_sort(stops, {}, &GradientStop::offset);
        return stops;
    }

    // Cairo's stops run from 0 to 1, so make(first, last) gives the gradient between the offsets of the outer two.
    template <typename Make>
    Pattern gradient(Record paint, const Make& make) const {
        const std::vector<GradientStop> stops = stops_of(paint);
        const float first = stops.front().offset;
        const float span = std::max(stops.back().offset - first, 1e-4F);
        Pattern pattern(make(first, first + span));
        for (const auto& [offset, colour] : stops) {
            cairo_pattern_add_color_stop_rgba(pattern.get(), (offset - first) / span, colour.red, colour.green,
                                              colour.blue, colour.alpha);
        }
        cairo_pattern_set_extend(pattern.get(),
                                 extends[std::min<std::size_t>(paint.linked(1).whole(0, 1), extends.size() - 1)]);
        return pattern;
    }

    // Its lines of one colour are parallel to the way from its first point to its third.
    Pattern linear(Record paint) const {
        const Vec2 start = paint.point(4);
        const Vec2 along = paint.point(12) - start;
        const Vec2 normal{along.y, -along.x};
        const Vec2 way = normal * (dot(paint.point(8) - start, normal) / std::max(dot(normal, normal), 1e-6F));
        return gradient(paint, [&](float first, float last) {
            const Vec2 from = start + way * first;
            const Vec2 to = start + way * last;
            return cairo_pattern_create_linear(from.x, from.y, to.x, to.y);
        });
    }

    Pattern radial(Record paint) const {
        return gradient(paint, [&](float first, float last) {
            const Vec2 from = mix(paint.point(4), paint.point(10), first);
            const Vec2 to = mix(paint.point(4), paint.point(10), last);
            const auto radius = [&](double part) {
                return std::max(std::lerp(paint.whole(8, 2), paint.whole(14, 2), part), 0.0);
            };
            return cairo_pattern_create_radial(from.x, from.y, radius(first), to.x, to.y, radius(last));
        });
    }

    // The font stores each angle in half turns, less one.
    Pattern sweep(Record paint) const {
        std::vector<GradientStop> stops = stops_of(paint);
        const float start = (paint.fraction(8) + 1.0F) / 2.0F;
        const float end = (paint.fraction(10) + 1.0F) / 2.0F;
        for (GradientStop& stop : stops) stop.offset = mix(start, end, stop.offset);
        if (end < start) std::ranges::reverse(stops);
        return Pattern(conic_gradient(stops, paint.point(4), 4.0 * face_->units_per_EM, 0.0));
    }

    FT_Face face_;
    Record table_;
    cairo_t* cairo_;
    std::span<const FT_Color> palette_;
    int depth_ = 0;
    int paints_ = 0;
};

}  // namespace

bool has_paint_graph(std::string_view table, FT_UInt glyph) { return !root_of({table}, glyph).bytes.empty(); }

void draw_paint_graph(FT_Face face, std::string_view table, FT_UInt glyph, cairo_t* cairo) {
    Painter(face, {table}, cairo).draw(root_of({table}, glyph));
}

}  // namespace wm::text
