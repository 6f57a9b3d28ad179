// The lines along which letters are written or outlined, found from their shapes alone. Lengths are canvas units.
#pragma once

#include <vector>

#include "effects/toolkit/text.hpp"

namespace wm {

struct StrokePoint {
    Vec2 at;
    float radius = 0.0F;  // half the width of the ink there
    float along = 0.0F;   // the length of the stroke up to here
    int glyph = 0;
};

struct Stroke {
    std::vector<StrokePoint> points;  // at least two, evenly spaced; a dot's are at one place
    bool is_closed = false;           // its last point is its first
    // Whether it begins, and whether it ends, in the side of another stroke.
    bool starts_in_stroke = false;
    bool ends_in_stroke = false;

    float length() const { return points.back().along; }
    // The point at this length along the stroke. It wraps round a closed stroke, and is clamped to the ends of an open
    // one.
    StrokePoint point_at(float along) const;
    Vec2 direction_at(float along) const;
    void reverse();
    // A copy of the part between the lengths `from` and `to`, smoothed over about `smoothing`, with points about
    // `spacing` apart.
    Stroke redrawn(float spacing, float smoothing, float from = 0.0F, float to = HUGE_VALF) const;
};

// Makes a stroke from points, and sets each point's `along`.
Stroke stroke_through(std::vector<StrokePoint> points, bool is_closed);

// A letter, a word or a line, drawn alone on square cells.
struct TextPart {
    enum class Of : std::uint8_t { letters, words, lines };

    Placement cells;
    std::vector<float> depths{};  // each cell's distance to the edge, positive inside the ink and negative outside
    std::vector<int> glyphs{};    // for each cell, the glyph that it belongs to
    int first_glyph = 0;
    int end_glyph = 0;
    float em = 0.0F;
    float weight = 0.0F;  // the usual width of its strokes
    bool is_right_to_left = false;

    float cell_side() const { return 1.0F / cells.cells_per_unit().y; }
    // The point at a cell, with its depth as the radius. `at` is measured in cells from the centre of the first cell.
    StrokePoint point_at(Vec2 at) const;
};

// Splits a text into parts, in reading order. A long text is drawn more coarsely, which bounds the time taken.
std::vector<TextPart> parts_of(const Text& text, TextPart::Of kind);

// The strokes down the middle of a part's ink, in an order and in directions in which a hand might write them.
std::vector<Stroke> centre_lines(const TextPart& part);
// The strokes round a part's ink, this far inside the edge. The ink lies to the right of each, as seen on the canvas.
std::vector<Stroke> outlines(const TextPart& part, float inset);

// Calls visit(cell, offset, share) for each cell within `reach` of the segment. `offset` goes from the segment's
// nearest place to the cell's centre, and `share` is how far along it that place lies.
template <typename Visit>
void each_cell_near(Vec2 from, Vec2 to, float reach, Placement placement, const Visit& visit) {
    const Vec2 span = to - from;
    const Rect bounds{std::min(from.x, to.x), std::min(from.y, to.y), std::abs(span.x), std::abs(span.y)};
    const CellRange cells = placement.cells_under(bounds.grown(reach));
    const Vec2 side = placement.area.extent() / placement.size.extent();
    const Vec2 first = placement.area.corner() + side * 0.5F - from;
    const Vec2 per_span = span / std::max(dot(span, span), 1e-16F);
    for (int y = cells.top; y < cells.bottom; ++y) {
        const std::size_t row = Size{placement.size.width, y}.area();
        for (int x = cells.left; x < cells.right; ++x) {
            const Vec2 place = first + Size{x, y}.extent() * side;
            const float share = std::clamp(dot(place, per_span), 0.0F, 1.0F);
            const Vec2 offset = place - span * share;
            if (dot(offset, offset) < reach * reach) visit(row + x, offset, share);
        }
    }
}

// The vector scaled to length 1. Zero stays zero.
inline Vec2 unit(Vec2 vector) { return vector / std::max(length(vector), 1e-12F); }
// A quarter of a turn clockwise, as seen on the canvas.
constexpr Vec2 turned_right(Vec2 vector) { return {-vector.y, vector.x}; }

}  // namespace wm
