#include "hosts/terminal/palette.hpp"

#include "hosts/terminal/glyphs.hpp"

namespace wm::terminal {
namespace {

constexpr int first_in_cube = 16;
constexpr int first_grey = 232;

Rgb rounded(Rgb colour) { return colour.is_ground ? colour : nearest_in_palette(colour).colour; }

// The 256-colour palette has only greys between black and level 95. So a dark colour is made with a shade glyph, which
// mixes two of the palette's colours.
TerminalCell shaded(Rgb colour, const Blocks& glyphs) {
    const Rgb paper = rounded(colour);
    TerminalCell best{glyphs.blank(), {}, paper};
    int least = distance(colour, paper);
    for (int quarters = 1; quarters <= 2 && least > 40; ++quarters) {
        const float share = 0.25F * static_cast<float>(quarters);
        const Rgb ink = rounded(mix(paper, colour, 1.0F / share));
        // The shade's pattern counts as an error too, and it shows more between distant colours.
        const int error = distance(colour, mix(paper, ink, share)) + distance(paper, ink) / 48;
        if (error >= least) continue;
        least = error;
        best = {&glyphs.shades[quarters - 1], ink, paper};
    }
    return best;
}

void to_palette(TerminalCell& cell, const Blocks& glyphs) {
    constexpr int faint_edge = 250;
    const bool is_block = cell.kind == TerminalCell::Kind::picture && !cell.glyph->is_letter && !cell.paper.is_ground;
    if (is_block && (cell.glyph->cover == 0 || distance(cell.ink, cell.paper) < faint_edge)) {
        cell = shaded(mix(cell.paper, cell.ink, static_cast<float>(cell.glyph->weight()) / 32.0F), glyphs);
        return;
    }
    cell.ink = rounded(cell.ink);
    cell.paper = rounded(cell.paper);
}

}  // namespace

PaletteEntry nearest_in_palette(Rgb colour) {
    const auto step_of = [](int level) { return level < 48 ? 0 : std::max((level - 35) / 40, 1); };
    const auto level_of = [](int step) { return step == 0 ? 0 : 55 + 40 * step; };
    const int red = step_of(colour.red);
    const int green = step_of(colour.green);
    const int blue = step_of(colour.blue);
    const Rgb in_cube = clamped(level_of(red), level_of(green), level_of(blue));
    const int step = std::clamp((luma(colour) - 3) / 10, 0, 23);
    const Rgb grey = clamped(8 + 10 * step, 8 + 10 * step, 8 + 10 * step);
    // Grey is preferred, since a wrong grey is less noticeable than a wrong hue.
    if (2 * distance(colour, grey) < 3 * distance(colour, in_cube)) return {first_grey + step, grey};
    return {first_in_cube + 36 * red + 6 * green + blue, in_cube};
}

void reduce_colours(Colours colours, TerminalCells& cells) {
    const Blocks& glyphs = blocks();
    if (colours == Colours::all) return;
    for (TerminalCell& cell : cells.all) {
        if (colours == Colours::palette) {
            to_palette(cell, glyphs);
        } else {
            cell = {cell.glyph, white, {.is_ground = true}, cell.kind};
        }
    }
}

}  // namespace wm::terminal
