// The hint, captions and figures, so that they look alike in every effect.
#pragma once

#include <array>
#include <string_view>

#include "effects/toolkit/context.hpp"
#include "effects/toolkit/frame.hpp"

namespace wm {

// The size of small print: it follows the frame's shorter side, but stays legible in a small frame.
float small_print(const Frame& frame);

inline Colour faded(Colour colour, float opacity) {
    return {colour.red, colour.green, colour.blue, colour.alpha * opacity};
}

struct HintWords {
    std::string_view mouse;
    std::string_view touch;
};

// At the foot of the frame, if the parameters ask for it.
void show_hint(Frame& frame, const Context& context, const CommonParams& params, HintWords words, Colour colour);

// Centred under some ink, and kept within the frame.
void show_caption(Frame& frame, std::string_view text, Rect ink, Colour colour);

// A short line of text that is built anew for each frame without allocating. What does not fit is left out.
class Readout {
  public:
    Readout& clear();
    Readout& add(std::string_view text);
    // Padded on the left to `width` characters, so that it does not jump about.
    Readout& add(double number, int decimals = 0, int width = 0);

    std::string_view text() const { return {letters_.data(), length_}; }

  private:
    std::array<char, 96> letters_{};
    std::size_t length_ = 0;
};

// One line of figures in the bottom left corner.
void show_figures(Frame& frame, std::string_view text, Colour colour);

}  // namespace wm
