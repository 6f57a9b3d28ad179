#include "media/resample.hpp"

namespace wm {
namespace {

// What one pixel covers along one axis, in source pixels.
struct Footprint {
    Footprint(float origin, float step, int pixel, int least, int limit)
        : width(std::max(step, 1.0F)),
          from(origin + step * (static_cast<float>(pixel) + 0.5F) - width / 2.0F),
          first(static_cast<int>(std::clamp(from, static_cast<float>(least), static_cast<float>(limit)))),
          end(static_cast<int>(
              std::ceil(std::clamp(from + width, static_cast<float>(least), static_cast<float>(limit))))) {}

    float weight(int cell) const {
        const auto edge = static_cast<float>(cell);
        return (std::min(edge + 1.0F, from + width) - std::max(edge, from)) / width;
    }

    float width;
    float from;
    int first;
    int end;
};

}  // namespace

Coverage resample(const Coverage& source, CellRange within, Rect area, Size size) {
    Coverage made{size, std::vector<std::uint8_t>(size.area())};
    if (size.area() == 0 || !(area.width > 0.0F && area.height > 0.0F)) return made;
    const Vec2 step = area.extent() / size.extent();
    std::vector<float> row(source.size.width);
    for (int y = 0; y < size.height; ++y) {
        const Footprint down(area.y, step.y, y, within.top, within.bottom);
        if (down.first >= down.end) continue;
        for (int x = within.left; x < within.right; ++x) row[x] = 0.0F;
        for (int line = down.first; line < down.end; ++line) {
            const float weight = down.weight(line);
            const std::uint8_t* const from = &source.pixels[Size{source.size.width, line}.area()];
            for (int x = within.left; x < within.right; ++x) row[x] += weight * static_cast<float>(from[x]);
        }
        std::uint8_t* const to = &made.pixels[Size{size.width, y}.area()];
        for (int x = 0; x < size.width; ++x) {
            const Footprint across(area.x, step.x, x, within.left, within.right);
            float sum = 0.5F;
            for (int cell = across.first; cell < across.end; ++cell) sum += across.weight(cell) * row[cell];
            to[x] = static_cast<std::uint8_t>(std::min(sum, 255.0F));
        }
    }
    return made;
}

CellRange ink_bounds(const Coverage& coverage, CellRange within) {
    CellRange ink{within.right, within.bottom, within.left, within.top};
    for (int y = within.top; y < within.bottom; ++y) {
        for (int x = within.left; x < within.right; ++x) {
            if (coverage.pixels[y * coverage.size.width + x] == 0) continue;
            ink = {std::min(ink.left, x), std::min(ink.top, y), std::max(ink.right, x + 1), y + 1};
        }
    }
    return ink;
}

}  // namespace wm
