// Sixel images, each with a palette of its own.
#pragma once

#include <map>

#include "hosts/terminal/cell_picture.hpp"
#include "hosts/terminal/display.hpp"

namespace wm::terminal {

// Most of a frame is dim glow, so this encoder gives dark colours all the precision that sixel has. libsixel is not
// used, since it keeps only 5 bits per channel.
class SixelEncoder {
  public:
    // The image of these cells, at the display's own pixels to a cell. It lasts until the next.
    const std::string& encode(const CellPicture& frame, CellRange cells, const Display& display);

  private:
    struct Mark {
        int x = 0;
        std::uint8_t bits = 0;
    };

    // A colour joins an entry that is near enough, or begins one. Each entry is the mean of its pixels.
    bool try_palette(const CellPicture& frame, CellRange pixels, std::size_t most_colours, int tolerance);
    void refine_palette(const CellPicture& frame, CellRange pixels);
    void add_strip(const std::array<const std::uint8_t*, 6>& rows, int count);

    std::map<int, int> tolerances_;  // the last tolerance that worked, by an image's first row
    std::vector<Sum> palette_;
    std::vector<std::int16_t> entry_by_key_;
    std::vector<int> keys_in_use_;
    std::vector<std::uint8_t> entries_;  // for each of the frame's pixels
    std::vector<int> source_columns_;
    std::array<std::vector<Mark>, 256> marks_;
    std::string bytes_;
};

}  // namespace wm::terminal
