// A video that a host decodes for a player.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/geometry.hpp"

namespace wm {

class FootageSource {
  public:
    struct Frame {
        std::span<const std::uint8_t> bytes{};  // opaque RGBA, valid until the next call; empty after a failure
        std::int64_t number = -1;
    };

    virtual ~FootageSource() = default;

    // The frame that shows at this time, scaled to cover this size. Past its end the video repeats.
    virtual Frame frame_at(double seconds, Size size) = 0;
    virtual Status health() const = 0;
    // All the warnings so far.
    virtual const std::vector<std::string>& warnings() const = 0;
};

}  // namespace wm
