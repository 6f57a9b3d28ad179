// Renders a scene to files.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "hosts/common/show.hpp"

namespace wm {

struct FrameRange {
    std::int64_t first = 0;
    std::optional<std::int64_t> end;  // one past the last; none for all the rest
};

struct RenderJob {
    std::string output;
    std::string readings;      // empty for none
    std::optional<double> at;  // seconds; never together with frames
    std::optional<FrameRange> frames;
};

// The shows, which have one size and frame rate, follow each other in one output.
Status render(std::span<const Show> shows, const RenderJob& job, const Machine& machine);

}  // namespace wm
