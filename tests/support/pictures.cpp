#include "support/pictures.hpp"

#include <array>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/error.hpp"

namespace wm {

Colour pixel_at(const Picture& picture, int x, int y) {
    const auto channel = [&](int index) { return picture.rgba.at(4 * (y * picture.size.width + x) + index) / 255.0F; };
    return {channel(0), channel(1), channel(2), channel(3)};
}

Picture cropped(const Picture& picture, Rect area) {
    const CellRange cells = cells_under(area, {1.0F, 1.0F}, picture.size);
    Picture part{cells.size(), {}};
    for (int y = cells.top; y < cells.bottom; ++y) {
        const auto row = picture.rgba.begin() + 4 * y * picture.size.width;
        part.rgba.insert(part.rgba.end(), row + 4 * cells.left, row + 4 * cells.right);
    }
    return part;
}

Picture blanked(Picture picture, Rect area) {
    const CellRange cells = cells_under(area, {1.0F, 1.0F}, picture.size);
    for (int y = cells.top; y < cells.bottom; ++y) {
        std::fill_n(&picture.rgba[4 * (y * picture.size.width + cells.left)], 4 * cells.size().width, 0);
    }
    return picture;
}

Picture laid_over(Picture picture, Colour ground) {
    const std::array behind{ground.red, ground.green, ground.blue, 1.0F};
    for (std::size_t at = 0; at < picture.rgba.size(); ++at) {
        picture.rgba[at] += static_cast<std::uint8_t>(behind[at % 4] * static_cast<float>(255 - picture.rgba[at | 3U]));
    }
    return picture;
}

double mean_alpha(const Picture& picture) {
    double sum = 0.0;
    for (std::size_t at = 3; at < picture.rgba.size(); at += 4) sum += picture.rgba[at];
    return sum / (255.0 * static_cast<double>(picture.size.area()));
}

double mean_difference(const Picture& first, const Picture& second) {
    double sum = 0.0;
    for (std::size_t at = 0; at < first.rgba.size(); ++at) sum += std::abs(first.rgba[at] - second.rgba.at(at));
    return sum / static_cast<double>(first.rgba.size());
}

double mean_luminance(const Picture& picture) {
    double sum = 0.0;
    for (int y = 0; y < picture.size.height; ++y) {
        for (int x = 0; x < picture.size.width; ++x) sum += luminance(pixel_at(picture, x, y));
    }
    return sum / static_cast<double>(picture.size.area());
}

double decibels_on_ink(const Picture& first, const Picture& second) {
    double squares = 0.0;
    double count = 0.0;
    for (std::size_t at = 0; at < first.rgba.size(); ++at) {
        if (std::max(first.rgba[at | 3U], second.rgba[at | 3U]) < 26) continue;
        squares += std::pow(first.rgba[at] - second.rgba[at], 2);
        count += 1.0;
    }
    check(count > 0.0, "the pictures have ink");
    return 10.0 * std::log10(255.0 * 255.0 * count / std::max(squares, 1.0));
}

testing::AssertionResult same_bytes(const Picture& first, const Picture& second) {
    if (first.size != second.size) return testing::AssertionFailure() << "the sizes differ";
    const int differing = std::inner_product(first.rgba.begin(), first.rgba.end(), second.rgba.begin(), 0, std::plus(),
                                             std::not_equal_to());
    return testing::AssertionResult(differing == 0) << differing << " bytes differ";
}

void FlashCounter::see(const Picture& frame, double time) {
    for (int index = 0; index < 9; ++index) {
        Ninth& ninth = ninths_.at(index);
        const Vec2 corner = Size{index % 3, index / 3}.extent() / 3.0F;
        const double level = mean_luminance(cropped(frame, {corner.x, corner.y, 1.0F / 3.0F, 1.0F / 3.0F}));
        const double change = level - ninth.extreme.value_or(level);
        const bool swung = change * ninth.direction <= 0.0 && std::abs(change) >= 0.1;
        if (swung) {
            ninth.direction = change;
            ninth.swings.push_back(time);
        }
        if (!ninth.extreme || change * ninth.direction > 0.0) ninth.extreme = level;
        std::erase_if(ninth.swings, [&](double then) { return then <= time - 1.0; });
        most_swings_ = std::max(most_swings_, static_cast<int>(ninth.swings.size()));
    }
}

}  // namespace wm
