#include "hosts/terminal/halftone.hpp"

#include "hosts/terminal/glyphs.hpp"

namespace wm::terminal {
namespace {

// For each luma, how far it is from the picture's background, from 0 to 255.
using Light = std::array<std::uint8_t, 256>;
using Dots = std::array<int, 8>;

constexpr int solid = 168;  // a cell this bright is a full block, so that letters stand out of their glow
constexpr std::array<int, 8> dot_order{0, 6, 4, 2, 1, 7, 5, 3};  // in which they come on as a cell brightens

// The background is taken to be whichever end of the picture's range most pixels are near. Light runs from there to the
// other end.
Light light_of(const CellPicture& frame) {
    constexpr int least_span = 130;
    std::array<int, 256> counts{};
    int total = 0;
    for (std::size_t at = 0; at < frame.picture.rgba.size(); at += std::size_t{4} * 7, ++total) {
        const std::uint8_t* pixel = &frame.picture.rgba[at];
        ++counts[luma(pixel[0], pixel[1], pixel[2])];
    }
    const auto level_above = [&](int per_mille) {
        int level = 0;
        for (int below = counts[0]; 1000 * below < per_mille * total;) below += counts[++level];
        return level / 4 * 4;
    };
    const bool on_paper = level_above(300) > 120;
    const int from = level_above(on_paper ? 280 : 300);
    const int to = on_paper ? from - least_span * 2 / 3 : std::max(level_above(995), from + least_span);
    Light light{};
    for (int level = 0; level < 256; ++level) {
        light[level] = static_cast<std::uint8_t>(std::clamp(255 * (level - from) / (to - from), 0, 255));
    }
    return light;
}

Dots light_of_dots(const CellPicture& frame, int column, int row, const Light& light) {
    const Size each{frame.per_cell.width / 2, frame.per_cell.height / 4};
    Dots dots{};
    for (int dot = 0; dot < 8; ++dot) {
        const int left = (2 * column + dot % 2) * each.width;
        const int top = (4 * row + dot / 2) * each.height;
        dots[dot] = light[luma(frame.mean_of({left, top, left + each.width, top + each.height}))];
    }
    return dots;
}

// Each `step` of light turns on one more dot.
const TerminalGlyph* braille_for(const Dots& dots, int step, const Blocks& glyphs) {
    constexpr int first = 22;
    unsigned bits = 0;
    for (unsigned dot = 0; dot < 8; ++dot) bits |= dots[dot] > first + step * dot_order[dot] ? 1U << dot : 0U;
    return bits == 0 ? glyphs.blank() : &glyphs.braille[bits];
}

const TerminalGlyph* plain_glyph_for(const Dots& dots, const Blocks& glyphs) {
    unsigned quadrants = 0;
    for (const unsigned dot : {0U, 1U, 4U, 5U}) {
        if (dots[dot] + dots[dot + 2] > 2 * solid) quadrants |= 1U << (dot / 2 + dot % 2);
    }
    return quadrants != 0 ? &glyphs.quadrants[quadrants] : braille_for(dots, 20, glyphs);
}

}  // namespace

void fit_halftone(const CellPicture& frame, const Display& display, TerminalCells& cells) {
    const Blocks& glyphs = blocks();
    const Light light = light_of(frame);
    const Rgb unlit = light.front() == 0 ? black : white;
    for (int row = 0; row < cells.size.height; ++row) {
        for (int column = 0; column < cells.size.width; ++column) {
            const Dots dots = light_of_dots(frame, column, row, light);
            TerminalCell& cell = cells.at(column, row);
            if (display.graphics != Graphics::braille) {
                cell = {plain_glyph_for(dots, glyphs), white, black};
                continue;
            }
            const Rgb mean = frame.mean_of_cell(column, row);
            cell = {braille_for(dots, 26, glyphs), mix(unlit, mean, 1.35F),
                    mean.is_ground ? mean : mix(unlit, mean, 0.3F)};
        }
    }
}

}  // namespace wm::terminal
