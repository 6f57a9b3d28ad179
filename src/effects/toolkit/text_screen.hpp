// A screen made of characters, such as a terminal. Its host prints labels and glyph grids, and the compositor draws
// neither.
#pragma once

#include <memory>

#include "core/shape.hpp"

namespace wm {

class Frame;

class TextScreen {
  public:
    virtual ~TextScreen() = default;

    // The screen's columns and rows, which a glyph grid also uses. Call ScenePlayer::refresh_text when they change.
    virtual Size size() const = 0;
    // Returns 1, or 0.5 if a simulation's grids may have half the cells each way. It must not change while a player is
    // open.
    virtual float fineness() const = 0;
    // Returns the shape as it is if that is legible on this screen, and otherwise one with a letter to each cell.
    virtual std::shared_ptr<const Shape> legible(const TextRequest& request, std::shared_ptr<const Shape> shape) = 0;
    // Whether `legible` made this shape, so that the screen prints it as characters.
    virtual bool prints(const Shape& shape) const = 0;
    // Prints the frame's labels, grid and words.
    virtual void print(const Frame& frame) = 0;
};

}  // namespace wm
