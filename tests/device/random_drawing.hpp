// A long run of passes of every kind, chosen by a seed, to compare one way of running them with another.
#pragma once

#include <cstdint>
#include <vector>

#include "device/device.hpp"

namespace wm {

class RandomDrawing {
  public:
    enum class Manner {
        plain,      // kept layers, no sparse inputs, and one pass at a time
        scheduled,  // leaves the device every freedom
    };

    // Its size is odd, its frame's rows have gaps, and it has enough cells and marks to be shared among threads.
    RandomDrawing(Device& device, std::uint32_t seed, Manner manner);

    // The same passes each time.
    void draw();
    // The frame's memory, and then the floats of a picture that sums every layer.
    std::vector<std::uint8_t> bytes() const;

  private:
    int below(int limit);
    Blend any_blend();
    std::optional<CellRange> any_region(const Field& target);

    void scatter_into(Field& target, Blend blend);
    void draw_into(Field& target, const Field& source);
    void draw_episode(Field& frame);
    void end_pass();

    Device& device_;
    std::uint32_t seed_;
    std::uint32_t draws_ = 0;
    Manner manner_;
    Size size_;
    std::vector<std::uint8_t> memory_;

    Field tint_, atlas_, shapes_, ends_, boxes_, pieces_, colours_;
    Field light_, spare_, small_, picture_, bytes_, total_;
};

}  // namespace wm
