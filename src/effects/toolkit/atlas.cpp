#include "effects/toolkit/atlas.hpp"

#include <algorithm>
#include <bit>

namespace wm {
namespace {

int power_of_two_from(int cells) { return static_cast<int>(std::bit_ceil(static_cast<unsigned>(cells))); }

}  // namespace

CellRange Atlas::add(const Coverage& piece) {
    const int width = std::max({size_.width, least_width_, piece.size.width + 2});
    if (shelf_.right + piece.size.width + 2 > width) shelf_ = {0, shelf_.bottom, 0, shelf_.bottom};
    const CellRange place{shelf_.right + 1, shelf_.top + 1, shelf_.right + 1 + piece.size.width,
                          shelf_.top + 1 + piece.size.height};
    shelf_.right = place.right;
    shelf_.bottom = std::max(shelf_.bottom, place.bottom);
    grow({width, std::max(size_.height, power_of_two_from(shelf_.bottom + 1))});

    for (int y = 0; y < piece.size.height; ++y) {
        std::copy_n(piece.pixels.begin() + y * piece.size.width, piece.size.width,
                    pixels_.begin() + (place.top + y) * size_.width + place.left);
    }
    changed_ = true;
    return place;
}

void Atlas::clear() {
    size_ = {};
    shelf_ = {};
    pixels_.clear();
}

void Atlas::grow(Size size) {
    if (size == size_) return;
    std::vector<std::uint8_t> pixels(size.area());
    for (int y = 0; y < size_.height; ++y) {
        std::copy_n(pixels_.begin() + y * size_.width, size_.width, pixels.begin() + y * size.width);
    }
    pixels_ = std::move(pixels);
    size_ = size;
}

Field& Atlas::field(Device& device) {
    if (pixels_.empty()) add({});
    if (field_.fit(device, {size_, 1, Format::unorm8}) || changed_) field_.write(pixels_);
    changed_ = false;
    return field_;
}

}  // namespace wm
