// From a stage to the bytes that show it.
#pragma once

#include <memory>

#include "hosts/terminal/cell_screen.hpp"
#include "hosts/terminal/images.hpp"
#include "stage/stage.hpp"

namespace wm::terminal {

class View {
  public:
    explicit View(Typesetter& typesetter) : screen_(typesetter) {}

    // Begins again, on a screen that the next write clears. The stage must then be fitted to `frame_size`.
    void arrange(const Display& display);
    const Display& display() const { return display_; }
    Size frame_size() const { return sheet_.picture.size; }
    CellScreen& screen() { return screen_; }

    void draw(Stage& stage);
    // For a tiny terminal.
    void draw_plain(std::string_view text);

    // One synchronised update toward what was drawn, or nothing. With `in_full` it spares no bytes.
    std::string_view write(bool in_full = false);
    // Whether the screen shows what was drawn as well as it ever will.
    bool is_settled() const { return text_.is_settled() && !has_new_pixels_ && clearing_.empty(); }
    // What removes the images, if there are any.
    std::string_view wipe() const { return has_kitty_images_ ? kitty_wipe : ""; }

  private:
    Display display_;
    CellScreen screen_;
    Sheet sheet_;
    Picture before_;
    Cells fitted_;  // the picture, without its text
    Cells cells_;

    CellWriter text_;
    std::unique_ptr<ImageWriter> images_;
    bool has_new_pixels_ = false;
    bool has_kitty_images_ = false;
    std::string clearing_;
    std::string bytes_;
};

}  // namespace wm::terminal
