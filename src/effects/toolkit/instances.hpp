// A list of things for a scatter kernel to draw, each a struct of up to sixteen floats.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "device/device.hpp"

namespace wm {

class Instances {
  public:
    template <typename Item>
    void upload(Device& device, const std::vector<Item>& items) {
        static_assert(sizeof(Item) % sizeof(float4) == 0 && sizeof(Item) <= 4 * sizeof(float4));
        upload(device, std::as_bytes(std::span(items)), sizeof(Item));
    }

    // Field 0 holds each item's first four floats, field 1 its second four, and so on.
    const Field& operator[](std::size_t part) const { return parts_.at(part); }
    ScatterOptions marks(Blend blend = Blend::add, const Field* atlas = nullptr) const {
        return {.grid = parts_[0].size(), .count = count_, .blend = blend, .atlas = atlas};
    }

    static constexpr int row_length = 256;

  private:
    void upload(Device& device, std::span<const std::byte> items, std::size_t item_bytes);

    std::array<Field, 4> parts_;
    int count_ = 0;
    int rows_ = 4;  // it never shrinks, so only a list that is longer than any before allocates
    std::vector<float> values_;
};

// One sprite in the layout that toolkit::ListedSprite reads.
struct SpriteInstance {
    Vec2 corner;
    Vec2 across;
    Vec2 down;
    Vec2 unused;
    Rect source;
    float4 colour;
};

}  // namespace wm
