#include "media/silhouette.hpp"

#include <array>

#include "core/shape.hpp"

namespace wm {
namespace {

// Levels, of 255.
constexpr int opaque = 250;
constexpr int faintest = 12;  // a picture with nothing stronger shows nothing

constexpr int edge_reach = 2;  // pixels over which an edge may fade

// The outermost pixels are left out, where there are others: exporters and scaled drawings soften them.
CellRange inside_of(Size size) {
    const int inset = std::min(size.width, size.height) > 8 ? 1 : 0;
    return {inset, inset, size.width - inset, size.height - inset};
}

// Of values that lie `stride` bytes apart, round the edge of `cells`.
int border_median(const std::uint8_t* values, std::size_t stride, int width, CellRange cells) {
    std::array<int, 256> counts{};
    int total = 0;
    for (int y = cells.top; y < cells.bottom; ++y) {
        const int step = y == cells.top || y == cells.bottom - 1 ? 1 : std::max(cells.size().width - 1, 1);
        for (int x = cells.left; x < cells.right; x += step, ++total) ++counts[values[stride * (y * width + x)]];
    }
    int level = 0;
    for (int below = counts[0]; 2 * below < total;) below += counts[++level];
    return level;
}

std::uint8_t ramp(int level, int none, int full) {
    return static_cast<std::uint8_t>(std::clamp(255 * (level - none) / std::max(full - none, 1), 0, 255));
}

// A pixel is measured against the strongest near it, so that pale colours are as solid as dark ones and each keeps
// its smooth edge.
std::uint8_t cover_at(const Coverage& contrast, int x, int y, int noise) {
    const Size size = contrast.size;
    int least = 255;
    int most = 2 * noise;
    for (int row = std::max(y - edge_reach, 0); row <= std::min(y + edge_reach, size.height - 1); ++row) {
        for (int column = std::max(x - edge_reach, 0); column <= std::min(x + edge_reach, size.width - 1); ++column) {
            const int level = contrast.pixels[row * size.width + column];
            least = std::min(least, level);
            most = std::max(most, level);
        }
    }
    return least > 2 * noise ? 255 : ramp(contrast.pixels[y * size.width + x], noise, most - most / 8);
}

Coverage by_contrast(const Picture& picture, const std::array<int, 3>& ground) {
    const Size size = picture.size;
    const CellRange inside = inside_of(size);
    Coverage contrast{size, std::vector<std::uint8_t>(size.area())};
    int peak = 0;
    for (int channel = 0; channel < 3; ++channel) {
        for (std::size_t at = 0; at < size.area(); ++at) {
            if (picture.rgba[4 * at + 3] < opaque) continue;
            const int level =
                std::max<int>(contrast.pixels[at], std::abs(picture.rgba[4 * at + channel] - ground[channel]));
            contrast.pixels[at] = static_cast<std::uint8_t>(level);
            peak = std::max(peak, level);
        }
    }
    Coverage cover{size, std::vector<std::uint8_t>(size.area())};
    const int grain = 3 * border_median(contrast.pixels.data(), 1, size.width, inside);
    if (peak <= faintest) return cover;
    // JPEG rings round an edge with up to an eighth of its height.
    const int noise = std::max(peak / 8, std::min(grain, peak / 2));
    for (int y = 0, at = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x, ++at) {
            const int level = contrast.pixels[at];
            if (level > noise) cover.pixels[at] = level >= peak - peak / 8 ? 255 : cover_at(contrast, x, y, noise);
        }
    }
    return cover;
}

// An edge's pixels are partly the ground, which is taken out of them again.
void remove_ground(Picture& picture) {
    std::array<int, 3> ground{};
    for (std::size_t channel = 0; channel < ground.size(); ++channel)
        ground[channel] = border_median(&picture.rgba[channel], 4, picture.size.width, inside_of(picture.size));
    const Coverage cover = by_contrast(picture, ground);
    for (std::size_t at = 0; at < cover.pixels.size(); ++at) {
        const int alpha = picture.rgba[4 * at + 3] = cover.pixels[at];
        for (std::size_t channel = 0; channel < ground.size(); ++channel) {
            std::uint8_t& level = picture.rgba[4 * at + channel];
            level = static_cast<std::uint8_t>(std::clamp(level - ground[channel] * (255 - alpha) / 255, 0, alpha));
        }
    }
}

// The most opaque pixel counts as solid, so that a watermark serves too. The haze that an eraser leaves is dropped.
void make_solid(Picture& picture) {
    int peak = faintest;
    for (std::size_t at = 3; at < picture.rgba.size(); at += 4) peak = std::max<int>(peak, picture.rgba[at]);
    for (std::size_t at = 0; at < picture.rgba.size(); at += 4) {
        const bool is_haze = peak == faintest || picture.rgba[at + 3] <= peak / 32;
        if (!is_haze && peak == 255) continue;
        for (std::size_t value = at; value < at + 4; ++value)
            picture.rgba[value] = is_haze ? 0 : ramp(picture.rgba[value], 0, peak);
    }
}

}  // namespace

bool is_opaque(const Picture& picture) {
    const CellRange inside = inside_of(picture.size);
    for (int y = inside.top; y < inside.bottom; ++y) {
        for (int x = inside.left; x < inside.right; ++x) {
            if (picture.rgba[4 * (y * picture.size.width + x) + 3] < opaque) return false;
        }
    }
    return !picture.rgba.empty();
}

Picture without_background(Picture picture) {
    is_opaque(picture) ? remove_ground(picture) : make_solid(picture);
    return picture;
}

}  // namespace wm
