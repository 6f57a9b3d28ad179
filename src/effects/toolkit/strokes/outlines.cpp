// Traces the outlines of a letter, word or line as contours of its distance field, by marching squares.
#include "effects/toolkit/strokes/strokes.hpp"

namespace wm {

std::vector<Stroke> outlines(const TextPart& part, float inset) {
    const int width = part.cells.size.width;
    const int height = part.cells.size.height;
    // The outermost cells count as ground, so that every line closes.
    const auto above_level = [&](Size cell) {
        const bool is_border =
            cell.width <= 0 || cell.height <= 0 || cell.width >= width - 1 || cell.height >= height - 1;
        return is_border ? -part.cell_side() : part.depths[cell.height * width + cell.width] - inset;
    };
    const auto moved = [](Size cell, Size by) { return Size{cell.width + by.width, cell.height + by.height}; };
    std::vector<Stroke> found;
    // Whether the edge between each cell and the one on its left has been traced.
    std::vector<bool> is_passed(part.depths.size());
    for (int start = 0; start < width * height; ++start) {
        Size inner{start % width, start / width};
        Size out{-1, 0};
        if (above_level(inner) <= 0.0F || is_passed[start] || above_level(moved(inner, out)) > 0.0F) continue;
        std::vector<StrokePoint> points;
        while (out != Size{-1, 0} || !is_passed[inner.height * width + inner.width]) {
            if (out == Size{-1, 0}) is_passed[inner.height * width + inner.width] = true;
            const float share = above_level(inner) / (above_level(inner) - above_level(moved(inner, out)));
            StrokePoint& point = points.emplace_back(part.point_at(inner.extent()));
            point.at = point.at + out.extent() * (share * part.cell_side());
            point.radius = 0.5F * part.weight;
            const Size ahead{-out.height, out.width};
            if (above_level(moved(inner, ahead)) <= 0.0F) {
                out = ahead;
            } else if (inner = moved(inner, ahead); above_level(moved(inner, out)) > 0.0F) {
                inner = moved(inner, out);
                out = {-ahead.width, -ahead.height};
            }
        }
        points.push_back(points[0]);
        if (points.size() > 8) found.push_back(stroke_through(std::move(points), true));
    }
    return found;
}

}  // namespace wm
