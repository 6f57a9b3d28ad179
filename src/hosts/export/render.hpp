// Renders a scene to files.
#pragma once

#include <optional>
#include <string>

#include "hosts/common/loaded_scene.hpp"
#include "hosts/export/frame_range.hpp"
#include "hosts/export/quality.hpp"

namespace wm {

struct RenderJob {
    std::string output;
    std::string readings{};      // the file for --readings, or empty
    std::optional<double> at{};  // the time of a single frame, in seconds; never with `frames` or `shard`
    std::optional<FrameRange> frames{};
    std::optional<Shard> shard{};  // which part of those frames to render
    Quality quality = Quality::normal;
    double shutter = 0.0;  // the part of a frame's time that motion blur covers
    bool progress_lines = false;
};

Status render(const LoadedScene& given, const RenderJob& job, const Machine& machine);

}  // namespace wm
