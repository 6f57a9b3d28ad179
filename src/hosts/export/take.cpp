#include "hosts/export/take.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/limits.hpp"
#include "hosts/export/frame_pattern.hpp"
#include "hosts/export/video.hpp"

namespace wm {
namespace {

Status choose_frames(Take& take, const Scene& scene, const RenderJob& job) {
    const std::int64_t whole = take.fps.frames_in(take.stage->length());
    const FrameRange range = job.frames.value_or(FrameRange{});
    // The stage stops at the limit, and the rest would be lost in silence.
    if (!scene.duration && !range.end && take.stage->length() >= limits::seconds) {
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
    take.first = range.first + shard.first_of(total);
    take.count = shard.end_of(total) - shard.first_of(total);
    return {};
}

}  // namespace

Result<Show> fit_to(const Output& output, Show show) {
    if (output.kind == Output::Kind::sequence) {
        if (Status fits = check_frame_pattern(output.name); !fits) return fits.error();
    }
    if (output.kind != Output::Kind::video) return show;
    if (!show.size_given) show.scene.size = output.video->usual_size.value_or(show.scene.size);
    if (!show.fps_given) show.scene.fps = output.video->usual_fps.value_or(show.scene.fps);
    if (Status fits = check_video(output.name, *output.video, show.scene); !fits) return fits.error();
    const FrameRate highest{std::llround(output.video->highest_fps), 1};
    if (show.scene.fps.time_of(1) < highest.time_of(1)) show.scene.fps = highest;
    return show;
}

Result<Take> open_take(const Show& show, const RenderJob& job, const Output& output, Services services) {
    const bool still = output.kind == Output::Kind::still;
    const bool poster = still && !job.at && !job.frames && !job.shard;
    auto stage = open_stage(show, services, {}, poster ? std::optional(0) : std::nullopt);
    if (!stage) return stage.error();

    Take take{.stage = std::move(*stage), .fps = show.scene.fps};
    if (poster) {
        take.at = take.stage->time();
    } else if (job.at) {
        take.at = job.at;
        take.first = std::llround(*job.at / take.fps.time_of(1));
    } else if (Status chosen = choose_frames(take, show.scene, job); !chosen) {
        return chosen.error();
    }
    if (still && take.count > 1) return too_many_for_a_still(output);
    return take;
}

Error too_many_for_a_still(const Output& output) {
    return bad_input(output.name + ": one PNG holds one frame; number them with a name such as frames/%04d.png");
}

}  // namespace wm
