#include "hosts/terminal/blocks.hpp"

#include <cstring>
#include <optional>

#include "hosts/terminal/glyphs.hpp"

namespace wm::terminal {
namespace {

// These ranges are in 8-bit colour levels.
constexpr int flat_range = 7;    // a cell whose pixels differ by no more is one colour
constexpr int speck_range = 22;  // a speck stands out by more
constexpr int edge_range = 40;   // an edge stands out by more

// A braille dot fills about a third of its place, and is made brighter to match.
constexpr float dot_gain = 2.3F;
constexpr int brightest_speck = 190;
constexpr int brightest_under_a_speck = 48;

template <int width, int height>
class Patch {
  public:
    static constexpr int count = width * height;

    Patch(const CellPicture& frame, int column, int row) : frame_(frame), column_(column), row_(row) {
        const std::uint8_t* const first = frame.at(column * width, row * height);
        const std::size_t stride = std::size_t{4} * frame.picture.size.width;
#pragma GCC unroll 8
        for (int y = 0; y < height; ++y) {
            std::memcpy(&bytes_[4 * width * y], first + stride * y, std::size_t{4} * width);
        }
    }

    TerminalCell fit(Graphics graphics, const Blocks& glyphs) {
        const int range = take_widest_channel();
        if (range <= flat_range) return flat(glyphs);
        const Choice best = choose(graphics, glyphs);
        if (graphics == Graphics::blocks && range > speck_range) {
            if (const std::optional<TerminalCell> dots = specks(best.gain, glyphs)) return *dots;
        }
        TerminalCell cell = coloured(best.glyph);
        // Ink is a cell's foreground colour, and paper is its background colour. Only the paper can be left as the
        // terminal's own background.
        if (cell.ink.is_ground && cell.glyph->opposite == nullptr) {
            cell = coloured(choose(Graphics::quadrants, glyphs).glyph);
        }
        if (range > edge_range) sharpen(cell);
        if (cell.ink == cell.paper) return {glyphs.blank(), {}, cell.paper};
        // If a font's blocks do not fill the cell, the paper shows between cells. A dark gap is less visible than a
        // light one, so the darker colour becomes the paper.
        const bool is_dark_on_light = cell.glyph->opposite != nullptr && luma(cell.ink) < luma(cell.paper);
        const bool turns = cell.ink.is_ground || (is_dark_on_light && !cell.paper.is_ground);
        return turns ? TerminalCell{cell.glyph->opposite, cell.paper, cell.ink} : cell;
    }

  private:
    struct Choice {
        const TerminalGlyph* glyph = nullptr;
        float gain = -1.0F;  // the variance that it explains, times the square of the count
    };

    // Picks the colour channel that varies most, on which alone the glyph is chosen. Returns that channel's range.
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
        std::array<int, 3> ranges{};
#pragma GCC unroll 3
        for (int at = 0; at < 3; ++at) {
            ranges[at] = std::max(std::max(high[at], high[at + 4]), std::max(high[at + 8], high[at + 12])) -
                         std::min(std::min(low[at], low[at + 4]), std::min(low[at + 8], low[at + 12]));
        }
        const int widest = std::max(std::max(ranges[0], ranges[1]), ranges[2]);
        channel_ = ranges[1] == widest ? 1 : ranges[0] == widest ? 0 : 2;
        lowest_ = std::min(std::min(low[channel_], low[channel_ + 4]), std::min(low[channel_ + 8], low[channel_ + 12]));
        highest_ = lowest_ + widest;
        return widest;
    }

    int value(int x, int y) const { return bytes_[4 * (y * width + x) + channel_]; }

    // A pixel's channels, 16 bits apart, so that one addition serves all four.
    std::uint64_t spread(int index) const {
        std::uint32_t pixel = 0;
        std::memcpy(&pixel, &bytes_[4 * index], sizeof pixel);
        return (pixel | std::uint64_t{pixel} << 24U) & 0x00FF00FF00FF00FFU;
    }

    Rgb mean_of(std::uint64_t spread_sum, int pixels) const {
        static_assert(std::endian::native == std::endian::little);
        const auto lane = [&](unsigned index) { return static_cast<int>(spread_sum >> (16 * index) & 0xFFFFU); };
        return frame_.mean({lane(0), lane(2), lane(1), lane(3), pixels});
    }

    TerminalCell flat(const Blocks& glyphs) const {
        std::uint64_t sum = 0;
#pragma GCC unroll 8
        for (int index = 0; index < count; ++index) sum += spread(index);
        return {glyphs.blank(), {}, mean_of(sum, count)};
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
        const auto consider = [&](const TerminalGlyph& glyph, int sum, int inside) {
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
    TerminalCell coloured(const TerminalGlyph* glyph, const IsInk& is_ink) const {
        std::uint64_t all = 0;
        std::uint64_t ink = 0;
        int inked = 0;
#pragma GCC unroll 32
        for (int index = 0; index < count; ++index) {
            const unsigned bit = is_ink(index % width, index / width);
            all += spread(index);
            ink += spread(index) * bit;
            inked += static_cast<int>(bit);
        }
        return {glyph, mean_of(ink, inked), mean_of(all - ink, count - inked)};
    }

    TerminalCell coloured(const TerminalGlyph* glyph) const {
        return coloured(glyph, [&](int x, int y) { return glyph->cover >> (8 * y / height * 4 + 4 * x / width) & 1U; });
    }

    // If no glyph follows an edge exactly, the mean colours of its two sides look muddy. So each is moved part of the
    // way to the cell's lightest or darkest colour.
    void sharpen(TerminalCell& cell) const {
        constexpr float share = 0.45F;
        const auto level = [&](Rgb colour) {
            return std::array<int, 3>{colour.red, colour.green, colour.blue}[channel_];
        };
        const bool ink_is_high = level(cell.ink) > level(cell.paper);
        Rgb& high = ink_is_high ? cell.ink : cell.paper;
        Rgb& low = ink_is_high ? cell.paper : cell.ink;
        const auto apart = static_cast<float>(std::max(level(high) - level(low), 1));
        const auto beyond = [&](int room) { return 1.0F + std::min(share * static_cast<float>(room) / apart, 0.5F); };
        const Rgb higher = mix(low, high, beyond(highest_ - level(high)));
        if (!low.is_ground) low = mix(high, low, beyond(level(low) - lowest_));
        if (!high.is_ground) high = higher;
    }

    static int dot_at(int x, int y) { return 4 * y / height * 2 + 2 * x / width; }

    // Uses braille dots for a few bright spots that no block fits, unless they are the corner of something larger.
    std::optional<TerminalCell> specks(float block_gain, const Blocks& glyphs) const {
        std::array<int, 8> sums{};
        int total = 0;
#pragma GCC unroll 32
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
        if (lit == 0 || lit > 4 || most < 2 * least) return {};
        if (most * 8 / count > brightest_speck || least * 8 / count > brightest_under_a_speck) return {};
        if (gain_of(sum, lit * count / 8, total) < 1.25F * block_gain) return {};
        if (!stands_alone(static_cast<int>(std::ranges::find(sums, most) - sums.begin()), most * 8 / count)) return {};

        TerminalCell cell = coloured(&glyphs.braille[dots], [&](int x, int y) { return dots >> dot_at(x, y) & 1U; });
        const int brightest = std::max({cell.ink.red, cell.ink.green, cell.ink.blue, std::uint8_t{1}});
        cell.ink = mix(cell.paper, cell.ink, std::min(dot_gain, 270.0F / static_cast<float>(brightest)));
        return cell;
    }

    // Whether both neighbours of the dot are dimmer, either across or down.
    bool stands_alone(int dot, int level) const {
        const Size size = frame_.picture.size;
        const int x = column_ * width + dot % 2 * width / 2;
        const int y = row_ * height + dot / 2 * height / 4;
        const auto is_dim = [&](int across, int down) {
            const int at_x = std::clamp(x + across * width / 2, 0, size.width - 1);
            const int at_y = std::clamp(y + down * height / 4, 0, size.height - 1);
            return 10 * frame_.at(at_x, at_y)[channel_] < 9 * level;
        };
        return (is_dim(-1, 0) && is_dim(1, 0)) || (is_dim(0, -1) && is_dim(0, 1));
    }

    const CellPicture& frame_;
    int column_;
    int row_;
    int channel_ = 0;
    int lowest_ = 0;
    int highest_ = 0;
    std::array<std::uint8_t, std::size_t{4} * count> bytes_;
};

// Whether a cell's pixels are the same in two pictures.
template <int width, int height>
bool are_alike(const std::uint8_t* one, const std::uint8_t* other, std::size_t stride) {
    bool alike = true;
#pragma GCC unroll 8
    for (int y = 0; y < height; ++y)
        alike &= std::memcmp(one + stride * y, other + stride * y, std::size_t{4} * width) == 0;
    return alike;
}

template <int width, int height>
void fit_all(const CellPicture& frame, const Picture& before, const Display& display, TerminalCells& cells) {
    const Blocks& glyphs = blocks();
    const std::uint8_t* const now = frame.picture.rgba.data();
    const std::uint8_t* const then = before.rgba.empty() ? nullptr : before.rgba.data();
    const std::size_t stride = std::size_t{4} * frame.picture.size.width;
    for (int row = 0; row < cells.size.height; ++row) {
        std::size_t at = stride * height * row;
        if (then != nullptr && std::memcmp(now + at, then + at, stride * height) == 0) continue;
        for (int column = 0; column < cells.size.width; ++column, at += std::size_t{4} * width) {
            if (then != nullptr && are_alike<width, height>(now + at, then + at, stride)) continue;
            cells.at(column, row) = Patch<width, height>(frame, column, row).fit(display.graphics, glyphs);
        }
    }
}

}  // namespace

void fit_blocks(const CellPicture& frame, const Picture& before, const Display& display, TerminalCells& cells) {
    if (frame.per_cell == fine_samples)
        return fit_all<fine_samples.width, fine_samples.height>(frame, before, display, cells);
    fit_all<coarse_samples.width, coarse_samples.height>(frame, before, display, cells);
}

}  // namespace wm::terminal
