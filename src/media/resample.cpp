#include "media/resample.hpp"

#include <array>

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

template <std::size_t channels>
std::vector<std::uint8_t> resampled(const std::vector<std::uint8_t>& source, int width, CellRange within, Rect area,
                                    Size size) {
    std::vector<std::uint8_t> made(channels * size.area());
    if (size.area() == 0 || !(area.width > 0.0F && area.height > 0.0F)) return made;
    const Vec2 step = area.extent() / size.extent();
    std::vector<float> row(channels * width);
    const std::size_t first = channels * within.left;
    const std::size_t end = channels * within.right;
    for (int y = 0; y < size.height; ++y) {
        const Footprint down(area.y, step.y, y, within.top, within.bottom);
        if (down.first >= down.end) continue;
        for (std::size_t at = first; at < end; ++at) row[at] = 0.0F;
        for (int line = down.first; line < down.end; ++line) {
            const float weight = down.weight(line);
            const std::uint8_t* const from = &source[channels * Size{width, line}.area()];
            for (std::size_t at = first; at < end; ++at) row[at] += weight * static_cast<float>(from[at]);
        }
        std::uint8_t* to = &made[channels * Size{size.width, y}.area()];
        for (int x = 0; x < size.width; ++x) {
            const Footprint across(area.x, step.x, x, within.left, within.right);
            std::array<float, channels> sums{};
            for (int cell = across.first; cell < across.end; ++cell) {
                for (std::size_t channel = 0; channel < channels; ++channel)
                    sums[channel] += across.weight(cell) * row[channels * cell + channel];
            }
            for (const float sum : sums) *to++ = static_cast<std::uint8_t>(std::min(sum + 0.5F, 255.0F));
        }
    }
    return made;
}

}  // namespace

Coverage resample(const Coverage& source, CellRange within, Rect area, Size size) {
    return {size, resampled<1>(source.pixels, source.size.width, within, area, size)};
}

Picture resample(const Picture& source, CellRange within, Rect area, Size size) {
    return {size, resampled<4>(source.rgba, source.size.width, within, area, size)};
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
