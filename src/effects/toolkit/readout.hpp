// A short line of text that is built anew for each frame without allocating. What does not fit is left out.
#pragma once

#include <array>
#include <string_view>

namespace wm {

class Readout {
  public:
    Readout& add(std::string_view text);
    // Adds a number, padded on the left to `width` characters so that the line does not jump about as it changes.
    Readout& add(double number, int decimals = 0, int width = 0);
    operator std::string_view() const { return {letters_.data(), length_}; }

  private:
    std::array<char, 96> letters_{};
    std::size_t length_ = 0;
};

}  // namespace wm
