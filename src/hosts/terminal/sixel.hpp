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
    // Encodes these cells as one image, at the display's number of pixels to a cell. The result is valid until the next
    // call.
    const std::string& encode(const CellPicture& frame, CellRange cells, const Display& display);

  private:
    struct Mark {
        int x = 0;
        std::uint8_t bits = 0;
    };

    // Builds the palette, or returns false if it needs too many colours. A colour joins an entry that is near enough,
    // or starts a new one. Each entry is the mean of its pixels.
    bool try_palette(const CellPicture& frame, CellRange pixels, std::size_t most_colours, int tolerance);
    void refine_palette(const CellPicture& frame, CellRange pixels);
    void add_strip(const std::array<const std::uint8_t*, 6>& rows, int count);

    std::map<int, int> tolerances_;  // the last tolerance that worked, by an image's first row
    std::vector<Sum> palette_;
    std::vector<std::int16_t> entry_by_key_;
    std::vector<int> keys_in_use_;
    std::vector<std::uint8_t> entries_;  // the palette entry of each pixel of the image
    std::vector<int> source_columns_;
    std::array<std::vector<Mark>, 256> marks_;
    std::string bytes_;
};

}  // namespace wm::terminal
