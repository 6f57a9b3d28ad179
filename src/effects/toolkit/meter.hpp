// A figure reduced from a field.
#pragma once

#include <array>

#include "core/time.hpp"
#include "device/device.hpp"

namespace wm {

// A figure that steers a simulation is read this many ticks after it is measured, so that a GPU never stalls.
inline constexpr TickIndex meter_delay = 3;

class Meter {
  public:
    void reset(Device& device, int channels) { cell = Field(device, {{1, 1}, channels}); }

    void measure(const Field& source, Reduction reduction, Vec2 probe_at = {}) {
        cell.fit(source.device(), {{1, 1}, source.spec().channels});
        source.device().reduce(cell, source, reduction, probe_at);
        cell.prefetch();
    }

    // Waits for the device, if it has not finished.
    float4 read() const {
        std::array<float, 4> values{};
        cell.read(std::span(values).first(static_cast<std::size_t>(cell.spec().channels)));
        return {values[0], values[1], values[2], values[3]};
    }

    // State, where it is measured in one tick and read in another. Kernels can read it at once, with entry().
    Field cell;
};

// For readings, which may wait.
inline float4 measured_now(const Field& source, Reduction reduction, Vec2 probe_at = {}) {
    Meter meter;
    meter.measure(source, reduction, probe_at);
    return meter.read();
}

}  // namespace wm
