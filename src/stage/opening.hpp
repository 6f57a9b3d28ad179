// What the stage works out from a scene before it plays.
#pragma once

#include "stage/cast.hpp"

namespace wm {

struct Opening {
    std::unique_ptr<Cast> cast;  // not started
    Settings first;              // of time zero
};

// Finds every mistake in the scene, and settles what it leaves open: its pointer mode, and a loop's lap.
Result<Opening> open_scene(Scene& scene, Services services, const StageOptions& options);

// Leaves the performer alone with the settings of time zero.
void strip_for_poster(Scene& scene, StageOptions& options);

// In seconds of output.
double length_of(const Scene& scene, const StageOptions& options, Cast& cast);

// Whether something other than the performer says when the scene ends.
bool is_timed(const Scene& scene, const StageOptions& options);

}  // namespace wm
