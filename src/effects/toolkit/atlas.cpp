#include "effects/toolkit/atlas.hpp"

#include <algorithm>
#include <bit>

namespace wm {
namespace {

int power_of_two_from(int cells) { return static_cast<int>(std::bit_ceil(static_cast<unsigned>(cells))); }

}  // namespace

CellRange Atlas::add(Size size, std::span<const std::uint8_t> values) {
    const int width = std::max({size_.width, least_width_, size.width + 2});
    if (shelf_.right + size.width + 2 > width) shelf_ = {0, shelf_.bottom, 0, shelf_.bottom};
    const CellRange place{shelf_.right + 1, shelf_.top + 1, shelf_.right + 1 + size.width,
                          shelf_.top + 1 + size.height};
    shelf_.right = place.right;
    shelf_.bottom = std::max(shelf_.bottom, place.bottom);
    grow({width, std::max(size_.height, power_of_two_from(shelf_.bottom + 1))});

    for (int y = 0; y < size.height; ++y) {
        std::copy_n(values.begin() + channels_ * y * size.width, channels_ * size.width,
                    pixels_.begin() + channels_ * ((place.top + y) * size_.width + place.left));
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
    std::vector<std::uint8_t> pixels(channels_ * size.area());
    for (int y = 0; y < size_.height; ++y) {
        std::copy_n(pixels_.begin() + channels_ * y * size_.width, channels_ * size_.width,
                    pixels.begin() + channels_ * y * size.width);
    }
    pixels_ = std::move(pixels);
    size_ = size;
}

Field& Atlas::field(Device& device) {
    if (pixels_.empty()) add(Coverage());
    if (field_.fit(device, {size_, channels_, Format::unorm8}) || changed_) field_.write(pixels_);
    changed_ = false;
    return field_;
}

}  // namespace wm
