// A fixture that sets text and measures what is drawn.
#pragma once

#include <gmock/gmock.h>

#include <numeric>
#include <stdexcept>

#include "platform/pango_typesetter.hpp"

namespace wm {

inline constexpr Rect wide_box{0.15F, 0.15F, 1.48F, 0.7F};
inline constexpr Rect tall_box{0.05F, 0.15F, 0.46F, 0.7F};

class Typesetting : public testing::Test {
  protected:
    std::shared_ptr<const Shape> set(const TextRequest& request) {
        auto shape = typesetter->set(request);
        if (!shape) throw std::runtime_error(shape.error().message);
        return *shape;
    }

    // Unwrapped, at an em of 1.
    std::shared_ptr<const Shape> line(std::string text, TextStyle style) {
        return set({.text = std::move(text), .style = std::move(style), .box = {0.0F, 0.0F, 50.0F, 5.0F}, .em = 1.0F});
    }

    std::unique_ptr<Typesetter> typesetter = make_pango_typesetter();
};

inline double sum_of(const Coverage& coverage) {
    return std::accumulate(coverage.pixels.begin(), coverage.pixels.end(), 0.0) / 255.0;
}

// In square canvas units.
inline double inked_area(const Shape& shape, std::optional<int> cluster = {}, Size pixels = {601, 301}) {
    const Rect area = shape.ink.grown(0.1F * shape.em);
    return sum_of(shape.draw(area, pixels, cluster)) * area.width * area.height / static_cast<double>(pixels.area());
}

inline std::vector<std::uint8_t> picture_of(const Shape& shape) { return shape.draw(shape.ink, {200, 60}, {}).pixels; }

// The bounds of the pixels that are touched when `area` is drawn.
inline Rect drawn_bounds(const Shape& shape, Rect area, Size pixels, std::optional<int> cluster = {}) {
    const Coverage coverage = shape.draw(area, pixels, cluster);
    CellRange used{pixels.width, pixels.height, 0, 0};
    for (int y = 0; y < pixels.height; ++y) {
        for (int x = 0; x < pixels.width; ++x) {
            if (coverage.pixels[y * pixels.width + x] == 0) continue;
            used = {std::min(used.left, x), std::min(used.top, y), std::max(used.right, x + 1),
                    std::max(used.bottom, y + 1)};
        }
    }
    const Vec2 pixel = area.extent() / pixels.extent();
    const Vec2 corner = area.corner() + Size{used.left, used.top}.extent() * pixel;
    const Vec2 extent = used.size().extent() * pixel;
    return {corner.x, corner.y, extent.x, extent.y};
}

inline float largest_gap(Rect a, Rect b) {
    return std::max(
        {std::abs(a.x - b.x), std::abs(a.y - b.y), std::abs(a.right() - b.right()), std::abs(a.bottom() - b.bottom())});
}

inline std::vector<std::string> clusters_of(const Shape& shape) {
    std::vector<std::string> texts;
    for (const Cluster& cluster : shape.clusters) texts.push_back(cluster.text);
    return texts;
}

inline std::vector<std::string> lines_of(const Shape& shape) {
    std::vector<std::string> texts(shape.lines.size());
    for (const Cluster& cluster : shape.clusters) texts.at(cluster.line) += cluster.text;
    return texts;
}

}  // namespace wm
