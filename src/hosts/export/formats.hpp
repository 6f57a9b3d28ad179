// The video formats, and how ffmpeg makes each.
#pragma once

#include <optional>
#include <string_view>

#include "core/limits.hpp"
#include "core/scene.hpp"
#include "hosts/export/quality.hpp"

namespace wm {

// Flags are separated by spaces.
struct VideoFormat {
    enum class Feed {
        yuv420,   // ours is dithered, and quicker than ffmpeg's
        prores,   // RGBA, made ready for a lossy codec and for its slices
        exact,    // RGBA
        palette,  // RGBA, after a first pass that chooses the colours
    };

    std::string_view extension;
    std::string_view codec;  // as people know it
    Feed feed = Feed::exact;
    bool has_alpha = true;
    bool needs_even_size = false;
    bool counts_milliseconds = false;  // in its time stamps
    bool repeats = false;              // for ever, in any player
    double highest_fps = limits::highest_fps;

    // For a scene that gives no size or rate. None where those of any other file will do.
    std::optional<Size> usual_size{};
    std::optional<FrameRate> usual_fps{};

    std::string_view flags{};
    ByQuality<std::string_view> quality_flags{};
    std::string_view opaque_filters{};
    std::string_view clear_filters{};
    std::string_view opaque_flags{};
    std::string_view clear_flags{};
    std::string_view sound_flags{};   // empty where it has no sound
    std::string_view copied_sound{};  // the codecs that it takes from footage as they are, each between spaces
    std::string_view file_flags{};
    std::string_view stream_flags{};  // for an output that cannot seek

    // What must be put right in the finished file. So a pipe gets nothing until the file is finished.
    bool (*mend)(const char* file) = nullptr;
};

// By an extension in lower case, with its dot. Null if there is none.
const VideoFormat* find_video_format(std::string_view extension);

}  // namespace wm
