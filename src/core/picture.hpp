// Pixels in memory: 8-bit premultiplied RGBA, top row first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/geometry.hpp"

namespace wm {

// A view of pixels that someone else owns.
struct Pixels {
    std::uint8_t* data = nullptr;
    Size size;
    std::size_t stride = 0;  // bytes from one row to the next; a multiple of 4
};

struct Picture {
    Size size;
    std::vector<std::uint8_t> rgba;

    static Picture blank(Size size) { return {size, std::vector<std::uint8_t>(size.area() * 4)}; }
    Pixels pixels() { return {rgba.data(), size, static_cast<std::size_t>(size.width) * 4}; }
};

// Converts premultiplied alpha to straight alpha, in place. Returns whether every pixel is opaque.
bool straighten(Picture& frame);
// Converts straight alpha to premultiplied alpha, in place.
void premultiply(Picture& picture);

}  // namespace wm
