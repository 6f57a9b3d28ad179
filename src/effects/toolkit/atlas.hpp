// A texture atlas, which packs many small coverage masks or pictures into one field.
#pragma once

#include <vector>

#include "core/shape.hpp"
#include "device/device.hpp"

namespace wm {

class Atlas {
  public:
    // `channels` is 1 for coverage, or 4 for pictures.
    explicit Atlas(int least_width = 1024, int channels = 1) : least_width_(least_width), channels_(channels) {}

    // Adds a piece and returns its cells. Pieces stay in place as the atlas grows, with a blank cell between them.
    CellRange add(const Coverage& piece) { return add(piece.size, piece.pixels); }
    CellRange add(const Picture& piece) { return add(piece.size, piece.rgba); }
    void clear();
    Size size() const { return size_; }

    // Returns the field, after uploading any new pieces. Add all the pieces that a drawing needs before calling it.
    Field& field(Device& device);

  private:
    CellRange add(Size size, std::span<const std::uint8_t> values);
    void grow(Size size);

    int least_width_;
    int channels_;
    Size size_;
    std::vector<std::uint8_t> pixels_;
    CellRange shelf_;  // the used part of the lowest row of pieces
    bool changed_ = false;
    Field field_;
};

}  // namespace wm
