#include "hosts/serve/overlay/shadow.hpp"

#include <algorithm>

namespace wm {

Colour shadow_for(const Picture& poster) {
    constexpr std::uint8_t solid = 192;  // a pixel with less alpha is glow or mist, and not a letter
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

}  // namespace wm
