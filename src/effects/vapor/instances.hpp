// A list of things for a scatter kernel to draw, each of up to eight numbers.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "device/device.hpp"

namespace wm::vapor {

class Instances {
  public:
    using Numbers = std::array<float, 8>;

    // It allocates nothing while `room`, the most items that there may be, stays the same.
    template <typename Item, typename Describe>
    void upload(Device& device, const std::vector<Item>& items, std::size_t room, const Describe& numbers_of) {
        count_ = static_cast<int>(items.size());
        const FieldSpec spec{{row, static_cast<int>(room) / row + 1}, 4};
        values_.resize(spec.value_count());
        for (const auto& [field, skipped] : {std::pair{&first, 0}, std::pair{&second, 4}}) {
            auto out = values_.begin();
            for (const Item& item : items) out = std::copy_n(numbers_of(item).begin() + skipped, 4, out);
            field->fit(device, spec);
            field->write(values_);
        }
    }

    ScatterOptions over(Vec2 canvas, Blend blend = Blend::add) const {
        return {.grid = first.size(), .count = count_, .extent = canvas, .blend = blend};
    }

    // Four numbers each.
    Field first;
    Field second;

  private:
    static constexpr int row = 256;

    int count_ = 0;
    std::vector<float> values_;
};

}  // namespace wm::vapor
