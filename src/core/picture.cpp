#include "core/picture.hpp"

namespace wm {

bool straighten(Picture& frame) {
    bool opaque = true;
    std::uint8_t* const end = frame.rgba.data() + frame.rgba.size();
    for (std::uint8_t* pixel = frame.rgba.data(); pixel != end; pixel += 4) {
        const unsigned alpha = pixel[3];
        if (alpha == 255) continue;
        opaque = false;
        if (alpha == 0) continue;
        for (int channel = 0; channel < 3; ++channel) {
            pixel[channel] = static_cast<std::uint8_t>(std::min(255U, (pixel[channel] * 255U + alpha / 2) / alpha));
        }
    }
    return opaque;
}

void premultiply(Picture& picture) {
    for (auto pixel = picture.rgba.begin(); pixel != picture.rgba.end(); pixel += 4) {
        for (int channel = 0; channel < 3; ++channel)
            pixel[channel] = static_cast<std::uint8_t>((pixel[channel] * pixel[3] + 127) / 255);
    }
}

}  // namespace wm
