// Video files, encoded by ffmpeg while the next frame is drawn.
#pragma once

#include "hosts/export/formats.hpp"
#include "hosts/export/sink.hpp"

namespace wm {

// Refuses what the format cannot hold, with advice.
Status check_video(const std::string& name, const VideoFormat& format, const Scene& scene);

Result<std::unique_ptr<Sink>> open_video(const std::string& name, const VideoFormat& format, const OutputInfo& info);

}  // namespace wm
