// What the automatic pointer does, from start to end. Times are seconds at speed 1.
#pragma once

#include <vector>

#include "core/events.hpp"
#include "effects/toolkit/title.hpp"

namespace wm {

// The part that shows one passage. The stage cues the passage as it begins, and may begin there out of turn.
struct Chapter {
    int passage = 0;
    double start = 0.0;
    double poster = 0.0;  // when the passage is wholly legible, even if play began at this chapter
};

struct Performance {
    Track track;
    std::vector<Event> events;      // clicks, key presses and beats
    std::vector<Chapter> chapters;  // the first starts at zero
    double length = 0.0;            // after which it begins again
    double seam = 0.0;              // a calm moment, at which a loop is best cut
    std::vector<Title> titles;      // one for each chapter, where the passages are titles
};

}  // namespace wm
