#include "hosts/export/render_segment.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/limits.hpp"
#include "hosts/export/frame_pattern.hpp"
#include "hosts/export/video.hpp"

namespace wm {
namespace {

Status choose_frames(RenderSegment& segment, const LoadedScene& loaded, const RenderJob& job) {
    const Scene& scene = loaded.scene;
    const double length = loaded.outlasts_duration ? loaded.footage->length() : segment.player->length();
    std::int64_t whole = segment.fps.frames_in(length);
    const double half_frame = scene.fps.time_of(1) / 2.0;
    if (const auto& footage = loaded.footage; footage && scene.fps == footage->fps &&
                                              length < footage->length() + half_frame &&
                                              (footage->is_even || !loaded.fps_given)) {
        segment.footage = footage;
        if (!footage->is_even) whole = footage->frame_at(length - 1e-5) + 1;
    }
    const FrameRange range = job.frames.value_or(FrameRange{});
    // The player stops at the time limit, so the rest of the scene would be dropped without a message.
    if (!scene.duration && !range.end && segment.player->length() >= limits::seconds) {
        return bad_input("the scene's times reach the limit of 24 hours; shorten them, or give a --duration");
    }
    const std::int64_t end = range.end.value_or(whole);
    if (range.first >= whole || end > whole) {
        return bad_input(
            fmt::format("--frames: the scene has {0} frames; stay within 0:{0}, or give a longer --duration", whole));
    }
    const std::int64_t total = end - range.first;
    const Shard shard = job.shard.value_or(Shard{});
    if (shard.count > total) {
        return bad_input(fmt::format("--shard: {0} frames cannot make {1} parts; use at most {0}", total, shard.count));
    }
    segment.first = range.first + shard.first_of(total);
    segment.count = shard.end_of(total) - shard.first_of(total);
    return {};
}

}  // namespace

Result<LoadedScene> fit_to(const Output& output, LoadedScene loaded) {
    if (output.kind == Output::Kind::sequence) {
        if (Status fits = check_frame_pattern(output.name); !fits) return fits.error();
    }
    if (output.is_jpeg && loaded.scene.background.is_see_through())
        return bad_input(output.name + ": JPEG has no transparency; use .png, or give a --background");
    if (output.kind != Output::Kind::video) return loaded;
    if (!loaded.size_given && output.video->usual_size) loaded.scene.size = loaded.size_like(*output.video->usual_size);
    if (!loaded.fps_given) loaded.scene.fps = output.video->usual_fps.value_or(loaded.scene.fps);
    // Looping formats, such as GIF, use a constant frame rate instead of the footage's time stamps.
    loaded.fps_given = loaded.fps_given || output.video->repeats;
    if (Status fits = check_video(output.name, *output.video, loaded.scene); !fits) return fits.error();
    const FrameRate highest{std::llround(output.video->highest_fps), 1};
    if (loaded.scene.fps.time_of(1) < highest.time_of(1)) loaded.scene.fps = highest;
    return loaded;
}

Result<RenderSegment> open_segment(const LoadedScene& loaded, const RenderJob& job, const Output& output,
                                   Services services) {
    const bool still = output.kind == Output::Kind::still;
    const bool poster = still && !job.at && !job.frames && !job.shard;
    auto player = open_player(loaded, services, {}, poster ? std::optional(0) : std::nullopt);
    if (!player) return player.error();

    RenderSegment segment{.player = std::move(*player), .fps = loaded.scene.fps};
    if (poster) {
        segment.at = segment.player->time();
    } else if (job.at) {
        segment.at = job.at;
        segment.first = std::llround(*job.at / segment.fps.time_of(1));
    } else if (Status chosen = choose_frames(segment, loaded, job); !chosen) {
        return chosen.error();
    }
    if (still && segment.count > 1) {
        return bad_input(fmt::format("{}: one {} holds one frame; number them with a name such as frames/%04d.png",
                                     output.name, output.is_jpeg ? "JPEG" : "PNG"));
    }
    return segment;
}

}  // namespace wm
