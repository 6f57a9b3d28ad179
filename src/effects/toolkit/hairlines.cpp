#include "effects/toolkit/hairlines.hpp"

#include <algorithm>

namespace wm {
namespace {

constexpr float faintest = 8.0F;  // out of 255; a fainter pixel is rounding noise, and is amplified no more than this

}  // namespace

Coverage with_hairlines_kept(Coverage coverage, float width) {
    const std::vector<std::uint8_t> drawn = coverage.pixels;
    const auto [columns, rows] = coverage.size;
    for (int at = 0; at < columns * rows; ++at) {
        if (drawn[at] == 0 || drawn[at] == 255) continue;
        // A stroke across these 3 x 3 pixels is about three pixels long, so a third of their sum measures its width.
        int sum = 0;
        int most = 0;
        int inked = 0;
        const int column = at % columns;
        const int row = at / columns;
        for (int y = std::max(row - 1, 0); y < std::min(row + 2, rows); ++y) {
            for (int x = std::max(column - 1, 0); x < std::min(column + 2, columns); ++x) {
                const int level = drawn[y * columns + x];
                sum += level;
                most = std::max(most, level);
                inked += level > 0 ? 1 : 0;
            }
        }
        const float full = std::max({static_cast<float>(sum) / (3.0F * width), static_cast<float>(most), faintest});
        if (inked < 9 && full < 255.0F) coverage.pixels[at] = static_cast<std::uint8_t>(255.0F * drawn[at] / full);
    }
    return coverage;
}

}  // namespace wm
