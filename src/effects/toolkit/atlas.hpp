// Many small pieces of coverage in one field.
#pragma once

#include <vector>

#include "core/shape.hpp"
#include "device/device.hpp"

namespace wm {

inline Rect rect_of(CellRange cells) {
    const Vec2 corner = Size{cells.left, cells.top}.extent();
    return {corner.x, corner.y, cells.size().extent().x, cells.size().extent().y};
}

class Atlas {
  public:
    explicit Atlas(int least_width = 1024) : least_width_(least_width) {}

    // Says where it is. Pieces keep their places as the atlas grows, and have a blank cell between them.
    CellRange add(const Coverage& piece);
    void clear();
    Size size() const { return size_; }

    // Uploads whatever was added, so add all that a drawing needs first.
    Field& field(Device& device);

  private:
    void grow(Size size);

    int least_width_;
    Size size_;
    std::vector<std::uint8_t> pixels_;
    CellRange shelf_;  // the used part of the lowest row of pieces
    bool changed_ = false;
    Field field_;
};

}  // namespace wm
