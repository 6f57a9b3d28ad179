// Sends the tiles of a frame that have changed, as kitty or sixel images.
#pragma once

#include "hosts/terminal/cell_writer.hpp"
#include "hosts/terminal/sixel.hpp"

namespace wm::terminal {

// Removes every kitty image on the screen.
inline constexpr std::string_view kitty_wipe = "\x1b_Ga=d,d=A,q=2\x1b\\";

class ImageWriter {
  public:
    explicit ImageWriter(const Display& display);

    // How many rows the images cover, from the top. Most terminals scroll when a sixel image reaches their last row.
    int rows() const { return rows_; }

    // If an image is drawn over cells of text, this tells `text` to print them again.
    void write(const CellPicture& frame, const TerminalCells& cells, CellWriter& text, std::string& out);

  private:
    struct Tile {
        CellRange cells;
        std::uint32_t image = 0;  // kitty's id for what shows here
    };

    bool has_changed(const CellPicture& frame, const TerminalCells& cells, CellRange tile) const;
    void remember(const CellPicture& frame, CellRange tile);
    void write_kitty(const CellPicture& frame, const TerminalCells& cells, Tile& tile, Pen& pen);

    Display display_;
    int rows_;
    std::vector<Tile> tiles_;
    Picture shown_;
    std::vector<bool> had_text_;
    std::uint32_t first_id_;

    SixelEncoder sixel_;
    Picture piece_;
    std::vector<std::uint8_t> packed_;
};

}  // namespace wm::terminal
