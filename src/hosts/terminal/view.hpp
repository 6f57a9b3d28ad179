// Turns a player's frames into the bytes that show them in a terminal.
#pragma once

#include <memory>

#include "hosts/terminal/cell_screen.hpp"
#include "hosts/terminal/images.hpp"
#include "player/scene_player.hpp"

namespace wm::terminal {

class TerminalView {
  public:
    explicit TerminalView(Typesetter& typesetter) : screen_(typesetter) {}

    // Begins again, on a screen that the next write clears. The player must then be fitted to `frame_size`.
    void arrange(const Display& display);
    const Display& display() const { return display_; }
    Size frame_size() const { return frame_.picture.size; }
    CellScreen& screen() { return screen_; }

    void draw(ScenePlayer& player);
    // Shows only the text, for a terminal that is too small for a picture.
    void draw_plain(std::string_view text);

    // Gives the bytes of one synchronised update toward the frame that was drawn, which may be none. With `in_full` it
    // ignores the budget of bytes.
    std::string_view write(bool in_full = false);
    // Whether the screen shows what was drawn as well as it ever will.
    bool is_settled() const { return text_.is_settled() && !has_new_pixels_ && clearing_.empty(); }
    // The escape sequence that removes the kitty images, if there are any.
    std::string_view wipe() const { return has_kitty_images_ ? kitty_wipe : ""; }

  private:
    Display display_;
    CellScreen screen_;
    CellPicture frame_;
    Picture before_;
    TerminalCells fitted_;  // the picture, without its text
    TerminalCells cells_;

    CellWriter text_;
    std::unique_ptr<ImageWriter> images_;
    bool has_new_pixels_ = false;
    bool has_kitty_images_ = false;
    std::string clearing_;
    std::string bytes_;
};

}  // namespace wm::terminal
