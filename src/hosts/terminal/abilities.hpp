// What a terminal can do, judged first from environment variables and then from its answers to queries.
#pragma once

#include <optional>
#include <string>

#include "hosts/terminal/display.hpp"

namespace wm::terminal {

// Every terminal that answers any query answers this one, so its answer marks the end of a round of queries.
inline constexpr std::string_view identity_query = "\x1b[c";
inline constexpr std::string_view status_query = "\x1b[5n";
inline constexpr std::string_view cell_query = "\x1b[16t";

inline bool is_identity(std::string_view answer) { return answer.starts_with("[?") && answer.ends_with('c'); }
inline bool is_status(std::string_view answer) { return answer == "[0n"; }

struct Abilities {
    static Abilities of_environment();

    std::string queries() const;
    void hear(const std::string& answer);

    // Resolves the automatic choices. `cell` is a cell's size in pixels, if the kernel knows it.
    Display choose(Graphics graphics, Colours wanted, std::optional<Size> cell) const;

    bool is_multiplexer = false;
    bool is_console = false;  // the Linux console, whose font has few block characters
    Colours colours = Colours::palette;
    bool has_kitty = false;
    bool has_sixel = false;
    int sixel_colours = 256;
    std::optional<Size> cell_pixels;
    Rgb ground{.is_ground = true};
};

// Whether standard output is a terminal that can move its cursor.
bool can_draw();

}  // namespace wm::terminal
