// The part of a scene that is rendered: its player, and the frames to draw.
#pragma once

#include "hosts/export/render.hpp"
#include "hosts/export/sink.hpp"

namespace wm {

struct RenderSegment {
    std::unique_ptr<ScenePlayer> player;
    FrameRate fps;
    std::int64_t first = 0;
    std::int64_t count = 1;
    std::optional<double> at{};                // the time of a single frame
    std::shared_ptr<const Footage> footage{};  // set if the frames match the footage's one for one

    double time_of(std::int64_t number) const {
        return at ? *at : (footage ? footage->times[number] : fps.time_of(number));
    }
    // The time at which the segment begins. From frame 0 that is zero, even if the footage's first frame comes a little
    // after its sound has begun.
    double start() const { return first == 0 && !at ? 0.0 : time_of(first); }
    void go_to(double time) const {
        if (time != player->time()) player->seek(time);
    }
};

// Gives the scene at a size and a frame rate that suit the output, or an error that says why the output cannot hold it.
Result<LoadedScene> fit_to(const Output& output, LoadedScene loaded);

// It finds every mistake in the scene and the job, and draws nothing.
Result<RenderSegment> open_segment(const LoadedScene& loaded, const RenderJob& job, const Output& output,
                                   Services services);

}  // namespace wm
