// The video formats, and how ffmpeg makes each.
#pragma once

#include <optional>
#include <string_view>

#include "core/limits.hpp"
#include "core/scene.hpp"
#include "hosts/export/quality.hpp"

namespace wm {

// Each string of ffmpeg flags here is split at its spaces.
struct VideoFormat {
    enum class Feed {
        yuv420,   // converted by us, which dithers and is quicker than ffmpeg
        prores,   // RGBA, prepared for a lossy codec and for ProRes's slices (see prores.hpp)
        exact,    // RGBA
        palette,  // RGBA, after a first pass that chooses the colours
    };

    std::string_view extension;
    std::string_view codec;  // the codec's common name, for messages
    Feed feed = Feed::exact;
    bool has_alpha = true;
    bool needs_even_size = false;
    bool counts_milliseconds = false;  // its time stamps are in milliseconds
    bool repeats = false;              // every player loops it for ever
    double highest_fps = limits::highest_fps;

    // The defaults for a scene that gives no size or rate. They are empty if the format has no defaults of its own.
    std::optional<Size> usual_size{};
    std::optional<FrameRate> usual_fps{};

    std::string_view flags{};
    ByQuality<std::string_view> quality_flags{};
    std::string_view opaque_filters{};
    std::string_view clear_filters{};
    std::string_view opaque_flags{};
    std::string_view clear_flags{};
    std::string_view sound_flags{};   // empty if the format has no sound
    std::string_view copied_sound{};  // audio codecs that are copied from footage, each between spaces
    std::string_view file_flags{};
    std::string_view stream_flags{};  // for an output that cannot seek

    // Repairs the finished file. If a format has this, output to a pipe is held back until the file is finished.
    bool (*mend)(const char* file) = nullptr;
};

// Finds a format by its extension, in lower case and with the dot. The result is null if there is none.
const VideoFormat* find_video_format(std::string_view extension);

}  // namespace wm
