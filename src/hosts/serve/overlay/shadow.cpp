#include "hosts/serve/overlay/shadow.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace wm {

Colour shadow_for(const Picture& poster) {
    constexpr std::uint8_t solid = 192;  // less is glow or mist
    double brightness = 0.0;
    double cover = 0.0;
    for (std::size_t at = 0; at < poster.rgba.size(); at += 4) {
        const std::uint8_t* const pixel = &poster.rgba[at];
        if (pixel[3] < solid) continue;
        brightness += std::max({pixel[0], pixel[1], pixel[2]});
        cover += pixel[3];
    }
    return *parse_colour(brightness < cover / 2.0 ? "#ffffffe0" : "#000000a0");
}

// A tight one draws the edge, and a wide one calms what is behind.
std::string shadow_rule(Colour colour) {
    return fmt::format("word-matter {{ filter: drop-shadow(0 0 0.3vmin {0}) drop-shadow(0 0.4vmin 1.6vmin {0}) }}\n",
                       format_colour(colour));
}

}  // namespace wm
