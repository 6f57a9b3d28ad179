// Converts a drawn frame, which is premultiplied, to the pixel formats that encoders want.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/picture.hpp"

namespace wm {

inline std::string_view bytes_of(std::span<const std::uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// Converts to straight alpha for a lossy codec, and moves each pixel's colour toward that of its neighbours. The
// visible picture changes by at most `slack` levels where it is clear, and not at all where it is opaque. Otherwise the
// codec would smear the black of clear pixels into every edge. It would also spend most of its bits on the dither of
// faint pixels, which dividing by alpha magnifies.
void straighten_and_bleed(Picture& frame, float slack);

// Converts to straight alpha in which each pixel is fully opaque or fully clear. Glow becomes a stipple.
void straighten_and_stipple(Picture& frame);

// Converts to BT.709 in television range, as planes of Y, U, V and optionally alpha. One step of U or V is two levels
// of blue or red, so the result is dithered again.
void to_yuv420(const Picture& frame, bool with_alpha, std::vector<std::uint8_t>& planes);

// Blends a mostly transparent frame over such planes. Where the frame is transparent, the planes stay exactly as they
// are.
void lay_over_yuv420(const Picture& frame, std::span<std::uint8_t> planes);

// The mean of several frames.
class FrameAverage {
  public:
    // At most 256 frames may be added before the mean is taken.
    void add(Pixels frame);
    // Puts the mean in the frame, and begins again.
    void take_mean(Pixels frame);

  private:
    std::vector<std::uint16_t> sums_;
    int count_ = 0;
};

}  // namespace wm
