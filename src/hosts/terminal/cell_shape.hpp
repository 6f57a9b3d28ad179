// Text that is laid out on the terminal's character cells. The effect sees each word as a bar along the middle of its
// row, and the real letters are printed where that bar shows in the picture.
#pragma once

#include "core/shape.hpp"

namespace wm::terminal {

class CellShape final : public Shape {
  public:
    // `cell` is in canvas units.
    CellShape(const TextRequest& request, Size grid, Vec2 cell);

    Coverage draw(Rect area, Size pixels, std::optional<int> cluster) const override;

    bool is_cut = false;  // it has more lines than the screen
};

}  // namespace wm::terminal
