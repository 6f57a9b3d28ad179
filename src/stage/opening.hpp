// What the stage works out from a scene before it plays.
#pragma once

#include "stage/cast.hpp"

namespace wm {

// The settings of time zero. Events that change them at once leave the scene, so that the first frame has them.
Settings take_first_settings(Scene& scene, const EffectInfo& info);

// Tries each event on a cast that has not started, and names the first that it refuses.
Status rehearse(Cast& cast, const std::vector<Event>& events);

// In seconds of output.
double length_of(const Scene& scene, const StageOptions& options, Cast& cast);

// Whether something other than the performer says when the scene ends.
bool is_timed(const Scene& scene, const StageOptions& options);

// Gives the scene and its cast a lap. That is whole frames and whole ticks at once, so the speed gives way by up to
// half a tick a lap.
Status close_loop(Scene& scene, const StageOptions& options, Cast& cast);

}  // namespace wm
