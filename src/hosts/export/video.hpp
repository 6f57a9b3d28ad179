// Video files, encoded by ffmpeg while the next frame is drawn.
#pragma once

#include <string_view>

#include "hosts/export/sink.hpp"

namespace wm {

struct VideoFormat;

// By an extension in lower case, with its dot. Null if there is none.
const VideoFormat* find_video_format(std::string_view extension);

Result<std::unique_ptr<Sink>> open_video(const std::string& name, const VideoFormat& format, const Scene& scene,
                                         std::optional<int> sound);

}  // namespace wm
