// One show's part of an output: its stage, and the frames to draw.
#pragma once

#include "hosts/export/render.hpp"
#include "hosts/export/sink.hpp"

namespace wm {

struct Take {
    std::unique_ptr<Stage> stage;
    FrameRate fps;
    std::int64_t first = 0;
    std::int64_t count = 1;
    std::optional<double> at{};  // the time of a single frame

    double time_of(std::int64_t number) const { return at ? *at : fps.time_of(number); }
    void go_to(double time) const {
        if (time != stage->time()) stage->seek(time);
    }
};

// The show at a size and a frame rate that suit the output, or the reason that it cannot hold the show.
Result<Show> fit_to(const Output& output, Show show);

// It finds every mistake in the show and the job, and draws nothing.
Result<Take> open_take(const Show& show, const RenderJob& job, const Output& output, Services services);

Error too_many_for_a_still(const Output& output);

}  // namespace wm
