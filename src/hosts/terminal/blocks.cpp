#include "hosts/terminal/blocks.hpp"

#include <cstring>
#include <optional>

#include "hosts/terminal/glyphs.hpp"

namespace wm::terminal {
namespace {

// In levels.
constexpr int flat_range = 5;    // a cell whose pixels differ by no more is one colour
constexpr int speck_range = 22;  // a speck stands out by more

// A braille dot fills about a third of its place, and is made brighter to match.
constexpr float dot_gain = 2.3F;
constexpr int brightest_speck = 170;
constexpr std::array<int, 8> dot_order{0, 6, 4, 2, 1, 7, 5, 3};  // in which they come on as a cell brightens

template <int width, int height>
class Patch {
  public:
    static constexpr int count = width * height;

    Patch(const Sheet& sheet, int column, int row) : sheet_(sheet), column_(column), row_(row) {
        for (int y = 0; y < height; ++y) {
            std::memcpy(&bytes_[4 * width * y], sheet.at(column * width, row * height + y), std::size_t{4} * width);
        }
    }

    bool is_in(const Picture& other) const {
        const std::size_t stride = std::size_t{4} * other.size.width;
        const std::uint8_t* first = &other.rgba[stride * row_ * height + std::size_t{4} * width * column_];
        for (int y = 0; y < height; ++y) {
            if (std::memcmp(&bytes_[4 * width * y], first + stride * y, std::size_t{4} * width) != 0) return false;
        }
        return true;
    }

    Cell fit(Graphics graphics, const Blocks& glyphs) {
        const int range = take_widest_channel();
        if (range <= flat_range) return flat(glyphs);
        const Choice best = choose(graphics, glyphs);
        if (graphics == Graphics::blocks && range > speck_range) {
            if (const std::optional<Cell> dots = specks(best.gain, glyphs)) return *dots;
        }
        Cell cell = coloured(best.glyph);
        // Only paper can be the terminal's own.
        if (cell.ink.is_ground && cell.glyph->opposite == nullptr) {
            cell = coloured(choose(Graphics::quadrants, glyphs).glyph);
        }
        if (cell.ink == cell.paper) return {glyphs.blank(), {}, cell.paper};
        return cell.ink.is_ground ? Cell{cell.glyph->opposite, cell.paper, cell.ink} : cell;
    }

    // For a terminal with no colours, or dots alone: more ink for more light. `light` runs from luma to 0 to 255.
    Cell halftone(const std::array<std::uint8_t, 256>& light, bool with_blocks, const Blocks& glyphs) const {
        constexpr int solid = 200;
        const std::array<int, 8> levels = dot_levels();
        unsigned dots = 0;
        unsigned quadrants = 0;
        for (unsigned dot = 0; dot < 8; ++dot) {
            if (light[levels[dot]] > 20 + 26 * dot_order[dot]) dots |= 1U << dot;
            const int pair = light[levels[dot]] + light[levels[dot ^ 2U]];
            if (pair > 2 * solid) quadrants |= 1U << (dot / 4 * 2 + dot % 2);
        }
        if (with_blocks && quadrants != 0) return {&glyphs.quadrants[quadrants], white, black};
        const Rgb mean = flat(glyphs).paper;
        if (with_blocks) return {dots == 0 ? glyphs.blank() : &glyphs.braille[dots], white, black};
        const Rgb end = light.front() == 0 ? black : white;
        const Rgb paper = mean.is_ground ? mean : mix(end, mean, 0.3F);
        return dots == 0 ? Cell{glyphs.blank(), {}, paper} : Cell{&glyphs.braille[dots], mix(end, mean, 1.35F), paper};
    }

  private:
    struct Choice {
        const Glyph* glyph = nullptr;
        float gain = -1.0F;  // the variance that it explains, times the square of the count
    };

    // The shape is chosen on that channel alone. Gives its range.
    int take_widest_channel() {
        std::array<std::uint8_t, 16> low{};
        std::array<std::uint8_t, 16> high{};
        low.fill(255);
        for (int first = 0; first < 4 * count; first += 16) {
            for (int lane = 0; lane < 16; ++lane) {
                low[lane] = std::min(low[lane], bytes_[first + lane]);
                high[lane] = std::max(high[lane], bytes_[first + lane]);
            }
        }
        int widest = -1;
        int channel = 0;
        for (const int tried : {1, 0, 2}) {
            const int range = std::max({high[tried], high[tried + 4], high[tried + 8], high[tried + 12]}) -
                              std::min({low[tried], low[tried + 4], low[tried + 8], low[tried + 12]});
            if (range <= widest) continue;
            widest = range;
            channel = tried;
        }
        channel_ = channel;
        return widest;
    }

    int value(int x, int y) const { return bytes_[4 * (y * width + x) + channel_]; }

    Cell flat(const Blocks& glyphs) const {
        Sum sum;
        for (int index = 0; index < count; ++index) sum.add(&bytes_[4 * index]);
        return {glyphs.blank(), {}, sheet_.mean(sum)};
    }

    static float gain_of(int sum, int inside, int total) {
        const auto apart = static_cast<float>(sum * count - total * inside);
        return apart * apart * (1.0F / static_cast<float>(inside * (count - inside)));
    }

    Choice choose(Graphics graphics, const Blocks& glyphs) const {
        std::array<int, height> rows{};
        std::array<int, width> columns{};
        std::array<int, 4> quadrants{};
#pragma GCC unroll 8
        for (int y = 0; y < height; ++y) {
#pragma GCC unroll 4
            for (int x = 0; x < width; ++x) {
                rows[y] += value(x, y);
                columns[x] += value(x, y);
                quadrants[2 * y / height * 2 + 2 * x / width] += value(x, y);
            }
        }
        const int total = quadrants[0] + quadrants[1] + quadrants[2] + quadrants[3];
        Choice best;
        const auto consider = [&](const Glyph& glyph, int sum, int inside) {
            const float gain = gain_of(sum, inside, total);
            if (gain > best.gain) best = {&glyph, gain};
        };
        consider(glyphs.quadrants[12], quadrants[2] + quadrants[3], count / 2);
        if (graphics == Graphics::halves) return best;
        consider(glyphs.quadrants[5], quadrants[0] + quadrants[2], count / 2);
        consider(glyphs.quadrants[9], quadrants[0] + quadrants[3], count / 2);
        for (unsigned corner = 0; corner < 4; ++corner) {
            consider(glyphs.quadrants[1U << corner], quadrants[corner], count / 4);
        }
        if (graphics == Graphics::quadrants) return best;
        for (int taken = 1, sum = 0; taken < height; ++taken) {
            sum += rows[height - taken];
            if (2 * taken != height) consider(glyphs.lower[8 * taken / height], sum, taken * width);
        }
        for (int taken = 1, sum = 0; taken < width; ++taken) {
            sum += columns[taken - 1];
            if (2 * taken != width) consider(glyphs.left[4 * taken / width], sum, taken * height);
        }
        return best;
    }

    template <typename IsInk>
    Cell coloured(const Glyph* glyph, const IsInk& is_ink) const {
        std::array<Sum, 2> sums{};
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) sums[is_ink(x, y)].add(&bytes_[4 * (y * width + x)]);
        }
        return {glyph, sheet_.mean(sums[1]), sheet_.mean(sums[0])};
    }

    Cell coloured(const Glyph* glyph) const {
        return coloured(glyph, [&](int x, int y) { return glyph->cover >> (8 * y / height * 4 + 4 * x / width) & 1U; });
    }

    std::array<int, 8> dot_levels() const {
        std::array<int, 8> levels{};
        for (int index = 0; index < count; ++index) {
            const std::uint8_t* pixel = &bytes_[4 * index];
            levels[dot_at(index % width, index / width)] += luma(pixel[0], pixel[1], pixel[2]);
        }
        for (int& level : levels) level /= count / 8;
        return levels;
    }

    static int dot_at(int x, int y) { return 4 * y / height * 2 + 2 * x / width; }

    // A few bright places that no block fits, and that are not the corner of something larger.
    std::optional<Cell> specks(float block_gain, const Blocks& glyphs) const {
        std::array<int, 8> sums{};
        int total = 0;
        for (int index = 0; index < count; ++index) {
            sums[dot_at(index % width, index / width)] += value(index % width, index / width);
            total += value(index % width, index / width);
        }
        const auto [least, most] = std::ranges::minmax(sums);
        unsigned dots = 0;
        int sum = 0;
        for (unsigned dot = 0; dot < 8; ++dot) {
            if (2 * sums[dot] <= least + most) continue;
            dots |= 1U << dot;
            sum += sums[dot];
        }
        const int lit = std::popcount(dots);
        if (lit == 0 || lit > 4 || most < 2 * least || most * 8 / count > brightest_speck) return {};
        if (gain_of(sum, lit * count / 8, total) < 1.25F * block_gain) return {};
        if (!stands_alone(static_cast<int>(std::ranges::find(sums, most) - sums.begin()), most * 8 / count)) return {};

        Cell cell = coloured(&glyphs.braille[dots], [&](int x, int y) { return dots >> dot_at(x, y) & 1U; });
        const int brightest = std::max({cell.ink.red, cell.ink.green, cell.ink.blue, std::uint8_t{1}});
        cell.ink = mix(cell.paper, cell.ink, std::min(dot_gain, 270.0F / static_cast<float>(brightest)));
        return cell;
    }

    // Whether it is dimmer on both sides, one way or the other.
    bool stands_alone(int dot, int level) const {
        const Size size = sheet_.picture.size;
        const int x = column_ * width + dot % 2 * width / 2;
        const int y = row_ * height + dot / 2 * height / 4;
        const auto is_dim = [&](int across, int down) {
            const int at_x = std::clamp(x + across * width / 2, 0, size.width - 1);
            const int at_y = std::clamp(y + down * height / 4, 0, size.height - 1);
            return 10 * sheet_.at(at_x, at_y)[channel_] < 9 * level;
        };
        return (is_dim(-1, 0) && is_dim(1, 0)) || (is_dim(0, -1) && is_dim(0, 1));
    }

    const Sheet& sheet_;
    int column_;
    int row_;
    int channel_ = 0;
    std::array<std::uint8_t, std::size_t{4} * count> bytes_;
};

// From the ground, which is whichever end of the picture's range the most of it is near, to the other end.
std::array<std::uint8_t, 256> light_of(const Sheet& sheet) {
    constexpr int least_span = 130;
    std::array<int, 256> counts{};
    int total = 0;
    for (std::size_t at = 0; at < sheet.picture.rgba.size(); at += std::size_t{4} * 7, ++total) {
        const std::uint8_t* pixel = &sheet.picture.rgba[at];
        ++counts[luma(pixel[0], pixel[1], pixel[2])];
    }
    const auto level_above = [&](int per_mille) {
        int level = 0;
        for (int below = counts[0]; 1000 * below < per_mille * total;) below += counts[++level];
        return level / 4 * 4;
    };
    const bool on_paper = level_above(300) > 190;
    const int from = level_above(on_paper ? 700 : 300);
    const int to =
        on_paper ? std::min(level_above(5), from - least_span) : std::max(level_above(995), from + least_span);
    std::array<std::uint8_t, 256> light{};
    for (int level = 0; level < 256; ++level) {
        light[level] = static_cast<std::uint8_t>(std::clamp(255 * (level - from) / (to - from), 0, 255));
    }
    return light;
}

template <int width, int height>
void fit_all(const Sheet& sheet, const Picture& before, const Display& display, Cells& cells) {
    const Blocks& glyphs = blocks();
    const bool in_dots = display.graphics == Graphics::braille;
    const bool in_halftone = in_dots || display.colours == Colours::none;
    const auto light = in_halftone ? light_of(sheet) : std::array<std::uint8_t, 256>{};
    for (int row = 0; row < cells.size.height; ++row) {
        for (int column = 0; column < cells.size.width; ++column) {
            Patch<width, height> patch(sheet, column, row);
            if (in_halftone) {
                cells.at(column, row) = patch.halftone(light, !in_dots, glyphs);
            } else if (before.rgba.empty() || !patch.is_in(before)) {
                cells.at(column, row) = patch.fit(display.graphics, glyphs);
            }
        }
    }
}

}  // namespace

void fit_blocks(const Sheet& sheet, const Picture& before, const Display& display, Cells& cells) {
    if (sheet.per_cell == fine_samples)
        return fit_all<fine_samples.width, fine_samples.height>(sheet, before, display, cells);
    fit_all<coarse_samples.width, coarse_samples.height>(sheet, before, display, cells);
}

}  // namespace wm::terminal
