// Many small pieces of coverage in one field.
#pragma once

#include <vector>

#include "core/shape.hpp"
#include "device/device.hpp"

namespace wm {

class Atlas {
  public:
    // Says where it is. Pieces keep their places as the atlas grows, and have a blank cell between them.
    CellRange add(const Coverage& piece);
    void clear();
    Size size() const { return size_; }

    // Uploads whatever was added, so add all that a drawing needs first.
    const Field& field(Device& device);

  private:
    void grow(Size size);

    Size size_;
    std::vector<std::uint8_t> pixels_;
    CellRange shelf_;  // the used part of the lowest row of pieces
    bool changed_ = false;
    Field field_;
};

}  // namespace wm
