// Renders a scene to files.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "hosts/common/show.hpp"
#include "hosts/export/quality.hpp"

namespace wm {

struct FrameRange {
    std::int64_t first = 0;
    std::optional<std::int64_t> end;  // one past the last; none for all the rest
};

// One of several parts that follow each other, and differ in length by one at most.
struct Shard {
    std::int64_t number = 1;  // from 1
    std::int64_t count = 1;

    std::int64_t first_of(std::int64_t total) const { return total * (number - 1) / count; }
    std::int64_t end_of(std::int64_t total) const { return total * number / count; }
};

struct RenderJob {
    std::string output;
    std::string readings{};      // empty for none
    std::optional<double> at{};  // seconds; never together with frames or a shard
    std::optional<FrameRange> frames{};
    std::optional<Shard> shard{};  // of those frames
    Quality quality = Quality::normal;
    double shutter = 0.0;  // the part of a frame's time that motion blur covers
    bool progress_lines = false;
};

// The shows, which differ only in their effects, follow each other in one output.
Status render(std::span<const Show> shows, const RenderJob& job, const Machine& machine);

}  // namespace wm
