#include "support/legibility.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/error.hpp"
#include "core/utf8.hpp"

namespace wm {
namespace {

// In cells to an em. A cell is large enough for dots, drops and glyphs to merge in it, as they do for the eye.
constexpr float letter_cells = 16.0F;
constexpr float hairline_cells = 48.0F;  // a hairline that stays one would be lost in a larger cell
constexpr float placing_cells = 7.0F;
constexpr float margin_ems = 0.12F;  // of ground round a letter, and how far one may stray from the others
constexpr double least_correlation = 0.6;
constexpr double least_contrast = 12.0;  // levels; less is not ink that a person would see

struct Grid {
    Size size;
    std::vector<float> values;

    // The edges are repeated.
    float at(int x, int y) const {
        return values[std::clamp(y, 0, size.height - 1) * size.width + std::clamp(x, 0, size.width - 1)];
    }
};

// The mean lightness of each cell, from 0 to 255. `cell` is its sides in pixels.
Grid lightness_of(const Picture& frame, Vec2 cell) {
    const Vec2 cells = frame.size.extent() / cell;
    Grid grid{{static_cast<int>(std::ceil(cells.x)), static_cast<int>(std::ceil(cells.y))}, {}};
    const auto pixels_in = [](int index, float side, int count) {
        const int first = std::min(static_cast<int>(std::lround(static_cast<float>(index) * side)), count - 1);
        return std::pair(
            first, std::clamp(static_cast<int>(std::lround(static_cast<float>(index + 1) * side)), first + 1, count));
    };
    for (int row = 0; row < grid.size.height; ++row) {
        const auto [top, bottom] = pixels_in(row, cell.y, frame.size.height);
        for (int column = 0; column < grid.size.width; ++column) {
            const auto [left, right] = pixels_in(column, cell.x, frame.size.width);
            int sum = 0;
            for (int y = top; y < bottom; ++y) {
                for (int x = left; x < right; ++x) {
                    const std::uint8_t* pixel = &frame.rgba[4 * (y * frame.size.width + x)];
                    sum += (54 * pixel[0] + 183 * pixel[1] + 19 * pixel[2]) / 256;
                }
            }
            grid.values.push_back(static_cast<float>(sum) / static_cast<float>((right - left) * (bottom - top)));
        }
    }
    return grid;
}

// Part of the text's mask, on the cells of a grid that begins at the canvas's corner.
struct Mask {
    int left = 0;
    int top = 0;
    Coverage coverage;

    Mask(const Shape& shape, Rect ink, float cell) {
        const float margin = margin_ems * shape.em;
        left = static_cast<int>(std::floor((ink.x - margin) / cell));
        top = static_cast<int>(std::floor((ink.y - margin) / cell));
        const Size size{static_cast<int>(std::ceil((ink.right() + margin) / cell)) - left,
                        static_cast<int>(std::ceil((ink.bottom() + margin) / cell)) - top};
        const Vec2 corner = Size{left, top}.extent() * cell;
        coverage = shape.draw({corner.x, corner.y, size.extent().x * cell, size.extent().y * cell}, size, {});
    }
};

struct Match {
    double correlation = 0.0;  // under zero for dark letters
    double contrast = 0.0;     // levels from the ground to the fullest ink, with the same sign
};

// Sums over a rectangle of cells, of some values alone and times each cell's place from the rectangle's middle.
struct Moments {
    double sum = 0.0;
    double across = 0.0;
    double down = 0.0;

    void add(double value, double x, double y) {
        sum += value;
        across += value * x;
        down += value * y;
    }
};

// An even slope of light across the mask is ground, and is taken out before the two are compared.
Match match(const Mask& mask, const Grid& grid, int across, int down) {
    const Size size = mask.coverage.size;
    Moments ink, light;
    double ink_squares = 0.0, light_squares = 0.0, products = 0.0, fullest = 0.0;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const double covered = mask.coverage.pixels[y * size.width + x];
            const double seen = grid.at(mask.left + x + across, mask.top + y + down);
            ink.add(covered, x - (size.width - 1) / 2.0, y - (size.height - 1) / 2.0);
            light.add(seen, x - (size.width - 1) / 2.0, y - (size.height - 1) / 2.0);
            ink_squares += covered * covered;
            light_squares += seen * seen;
            products += covered * seen;
            fullest = std::max(fullest, covered);
        }
    }
    const auto less_slopes = [&](double sum_of_products, const Moments& a, const Moments& b) {
        const auto spread = [](int side) { return (side * side - 1) / 12.0; };
        return sum_of_products -
               (a.sum * b.sum + a.across * b.across / spread(size.width) + a.down * b.down / spread(size.height)) /
                   static_cast<double>(size.area());
    };
    const double covariance = less_slopes(products, ink, light);
    // The ones keep a plain patch from dividing by zero.
    const double ink_variance = 1.0 + less_slopes(ink_squares, ink, ink);
    const double light_variance = 1.0 + less_slopes(light_squares, light, light);
    return {covariance / std::sqrt(ink_variance * light_variance), fullest * covariance / ink_variance};
}

// Where the text is in the frame: it is moved by `shift`, in canvas units, and then the canvas is stretched downward.
struct Placement {
    Vec2 shift;
    float stretch = 1.0F;
};

Grid lightness_for(const Picture& frame, float cell, float stretch) {
    return lightness_of(frame, Vec2{cell, cell * stretch} * frame.size.extent().y);
}

// Text that has been made taller is looked for only above and below its place, which keeps the search short.
Placement best_placement(const Picture& frame, const Shape& shape) {
    const float cell = shape.em / placing_cells;
    const Mask mask(shape, shape.ink, cell);
    Placement best;
    double most = 0.0;
    for (int step = 0; step <= 14; ++step) {
        const float stretch = std::pow(2.0F, static_cast<float>(step) / 14.0F);
        const Grid grid = lightness_for(frame, cell, stretch);
        for (int top = -1; top + mask.coverage.size.height <= grid.size.height + 1; ++top) {
            const int last = step == 0 ? grid.size.width + 1 - mask.coverage.size.width : mask.left;
            for (int left = step == 0 ? -1 : mask.left; left <= last; ++left) {
                const double found = std::abs(match(mask, grid, left - mask.left, top - mask.top).correlation);
                if (found <= most) continue;
                most = found;
                best = {Size{left - mask.left, top - mask.top}.extent() * cell, stretch};
            }
        }
    }
    return best;
}

// Those with ink. A whole text needs no looking for, which suits scripts whose clusters are not in reading order.
std::vector<const Cluster*> letters_of(const Shape& shape, std::string_view part) {
    const std::string wanted = without_spaces(part);
    std::string all;
    std::vector<const Cluster*> letters;
    for (const Cluster& cluster : shape.clusters) {
        if (cluster.ink.width <= 0.0F) continue;
        all += cluster.text;
        letters.push_back(&cluster);
    }
    const std::size_t first = all.find(wanted);
    if (first == std::string::npos) return letters;
    std::size_t at = 0;
    std::erase_if(letters, [&](const Cluster* letter) {
        at += letter->text.size();
        return at <= first || at > first + wanted.size();
    });
    return letters;
}

testing::AssertionResult shows_at(const Picture& frame, const Shape& shape, std::span<const Cluster* const> letters,
                                  Placement placement, float cells = letter_cells) {
    const float cell = shape.em / cells;
    const Grid grid = lightness_for(frame, cell, placement.stretch);
    const auto across = static_cast<int>(std::lround(placement.shift.x / cell));
    const auto down = static_cast<int>(std::lround(placement.shift.y / cell));
    const auto reach = static_cast<int>(std::lround(margin_ems * cells));

    std::vector<Mask> masks;
    double sum = 0.0;
    for (const Cluster* letter : letters)
        sum += match(masks.emplace_back(shape, letter->ink, cell), grid, across, down).correlation;
    const double sign = sum < 0.0 ? -1.0 : 1.0;

    Match worst{HUGE_VAL, HUGE_VAL};
    std::string worst_letter;
    for (std::size_t letter = 0; letter < letters.size(); ++letter) {
        Match best{-1.0, 0.0};
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const Match found = match(masks[letter], grid, across + x, down + y);
                if (sign * found.correlation > best.correlation)
                    best = {sign * found.correlation, sign * found.contrast};
            }
        }
        if (best.correlation < worst.correlation) worst_letter = letters[letter]->text;
        worst = {std::min(worst.correlation, best.correlation), std::min(worst.contrast, best.contrast)};
    }
    return testing::AssertionResult(worst.correlation >= least_correlation && worst.contrast >= least_contrast)
           << "the worst letter, " << worst_letter << ", correlates by " << worst.correlation
           << ", and the faintest stands out by " << worst.contrast << " levels";
}

}  // namespace

std::string without_spaces(std::string_view text) {
    std::string letters(text);
    std::erase_if(letters, [](char byte) { return byte == ' ' || byte == '\n'; });
    return letters;
}

testing::AssertionResult shows_letters(const Picture& frame, const Shape& shape, std::string_view part) {
    const std::vector<const Cluster*> letters = letters_of(shape, part);
    check(!letters.empty(), "there are letters to look for");
    const testing::AssertionResult where_set = shows_at(frame, shape, letters, {});
    if (where_set) return where_set;
    const bool is_hairline = std::ranges::max(Mask(shape, shape.ink, shape.em / letter_cells).coverage.pixels) < 128;
    if (is_hairline && shows_at(frame, shape, letters, {}, hairline_cells)) return testing::AssertionSuccess();
    return shows_at(frame, shape, letters, best_placement(frame, shape));
}

}  // namespace wm
