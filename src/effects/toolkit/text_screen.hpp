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

    // Columns and rows, which a glyph grid takes as its own. Call ScenePlayer::refresh_text when they change.
    virtual Size size() const = 0;
    // 1, or 0.5 where a simulation's grids may have half the cells each way. It stays the same for a player's life.
    virtual float fineness() const = 0;
    // The shape that was set for this request or, where that is too small to read here, one of a letter to a cell.
    virtual std::shared_ptr<const Shape> legible(const TextRequest& request, std::shared_ptr<const Shape> shape) = 0;
    // Whether that made this shape one of a letter to a cell.
    virtual bool prints(const Shape& shape) const = 0;
    // Takes the frame's labels, grid and words.
    virtual void print(const Frame& frame) = 0;
};

}  // namespace wm
