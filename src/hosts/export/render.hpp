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
    std::string readings{};      // empty for none
    std::optional<double> at{};  // seconds; never together with frames or a shard
    std::optional<FrameRange> frames{};
    std::optional<Shard> shard{};  // of those frames
    Quality quality = Quality::normal;
    double shutter = 0.0;  // the part of a frame's time that motion blur covers
    bool progress_lines = false;
};

Status render(const LoadedScene& given, const RenderJob& job, const Machine& machine);

}  // namespace wm
