// A frame, with a whole number of pixels to each cell.
#pragma once

#include "core/picture.hpp"
#include "hosts/terminal/cell.hpp"

namespace wm::terminal {

struct Sum {
    int red = 0;
    int green = 0;
    int blue = 0;
    int alpha = 0;
    int count = 0;

    void add(const std::uint8_t* pixel) {
        red += pixel[0];
        green += pixel[1];
        blue += pixel[2];
        alpha += pixel[3];
        ++count;
    }
};

struct CellPicture {
    Picture picture;
    Size per_cell;
    Rgb ground;

    CellPicture() = default;
    CellPicture(Size cells, Size pixels_per_cell, Rgb behind)
        : picture(Picture::blank({cells.width * pixels_per_cell.width, cells.height * pixels_per_cell.height})),
          per_cell(pixels_per_cell),
          ground(behind) {}

    const std::uint8_t* at(int x, int y) const {
        return &picture.rgba[4 * (static_cast<std::size_t>(y) * picture.size.width + x)];
    }
    CellRange pixels_of(CellRange cells) const {
        return {cells.left * per_cell.width, cells.top * per_cell.height, cells.right * per_cell.width,
                cells.bottom * per_cell.height};
    }

    // Lays the colours over the ground. Alpha stays as it was.
    void flatten();

    // The mean colour of some pixels. Where they are almost transparent, it is the terminal's own background.
    Rgb mean(const Sum& sum) const {
        constexpr int faintest_alpha = 8;
        if (sum.alpha < faintest_alpha * sum.count) return ground;
        const float share = 1.0F / static_cast<float>(sum.count);
        const auto part = [&](int total) {
            return static_cast<std::uint8_t>(nearest_level(static_cast<float>(total) * share));
        };
        return {part(sum.red), part(sum.green), part(sum.blue)};
    }
    Rgb mean_of(CellRange pixels) const;
    Rgb mean_of_cell(int column, int row) const { return mean_of(pixels_of({column, row, column + 1, row + 1})); }
};

}  // namespace wm::terminal
