// A list of things for a scatter kernel to draw, each of eight numbers.
#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <vector>

#include "device/device.hpp"

namespace wm::vapor {

class Instances {
  public:
    template <typename Item>
    void upload(Device& device, const std::vector<Item>& items) {
        static_assert(sizeof(Item) == 2 * sizeof(float4));
        upload(device, std::as_bytes(std::span(items)).data(), static_cast<int>(items.size()));
    }

    ScatterOptions over(Vec2 canvas, Blend blend = Blend::add) const {
        return {.grid = first.size(), .count = count_, .extent = canvas, .blend = blend};
    }

    // Four numbers each.
    Field first;
    Field second;

  private:
    static constexpr int row = 256;

    // The fields never shrink, so only a list that is longer than any before allocates.
    void upload(Device& device, const std::byte* items, int count) {
        count_ = count;
        rows_ = std::max(rows_, count / row + 1);
        const FieldSpec spec{{row, rows_}, 4};
        values_.resize(spec.value_count());
        for (std::size_t half = 0; half < 2; ++half) {
            for (std::size_t item = 0; item < static_cast<std::size_t>(count); ++item) {
                std::memcpy(&values_[4 * item], items + (2 * item + half) * sizeof(float4), sizeof(float4));
            }
            Field& field = half == 0 ? first : second;
            field.fit(device, spec);
            if (count > 0) field.write(values_);
        }
    }

    int count_ = 0;
    int rows_ = 4;  // enough for all but a downpour of drips
    std::vector<float> values_;
};

}  // namespace wm::vapor
