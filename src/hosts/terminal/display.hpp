// How a picture is to be shown.
#pragma once

#include <array>
#include <string_view>

#include "hosts/terminal/cell.hpp"

namespace wm::terminal {

enum class Graphics { automatic, kitty, sixel, blocks, quadrants, halves, braille };
inline constexpr std::array<std::string_view, 7> graphics_names{"auto",      "kitty",  "sixel",  "blocks",
                                                                "quadrants", "halves", "braille"};

enum class Colours { automatic, all, palette, none };
inline constexpr std::array<std::string_view, 4> colours_names{"auto", "24bit", "256", "none"};

// The final choice of graphics and colours. Neither is `automatic` here.
struct Display {
    Size cells;
    Size cell_pixels;
    Graphics graphics = Graphics::blocks;
    Colours colours = Colours::all;
    int sixel_colours = 256;
    Rgb ground{.is_ground = true};
    bool is_inline = false;  // the picture begins at the saved cursor, and has a row under it

    bool has_pixels() const { return graphics == Graphics::kitty || graphics == Graphics::sixel; }
    bool is_tiny() const { return cells.width < 20 || cells.height < 6; }
    bool operator==(const Display&) const = default;
};

}  // namespace wm::terminal
