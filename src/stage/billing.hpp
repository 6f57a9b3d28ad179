// When each title comes and goes.
#pragma once

#include "core/scene.hpp"
#include "effects/toolkit/context.hpp"
#include "effects/toolkit/performance.hpp"

namespace wm {

// What a scene asks of time, in seconds at speed 1.
struct Timing {
    TitleTimes title;
    std::vector<TitleTimes> passage_times;
    std::vector<std::string> timed_text;  // the passages that those belong to
    std::optional<double> span{};         // how long the whole is to last
    bool has_titles = false;
    bool is_paced = false;    // the performer fits itself to the span
    double frame = 1.0 / 60;  // from one frame to the next
};

// A performance of `count` titles. Times that the scene leaves open are chosen to suit the text and to fill the span.
Performance bill_titles(const Timing& timing, int count, Context& context);

// Warns if this passage cannot be read in that time, unless it is the effect's sample.
void check_legible(const Timing& timing, std::size_t passage, double seconds, Context& context);

}  // namespace wm
