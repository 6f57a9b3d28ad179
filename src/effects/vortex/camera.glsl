// The patterns lie on a plane that may lean back from the viewer. The cells stay on the screen, and each samples its
// own place on that plane. Offsets are from the patterns' centre, in radii, the unit of pattern_radius() in params.hpp.
// A camera of all zeros looks straight on.
#include "effects/vortex/patterns/tools.glsl"

struct Camera {
    float roll;         // the sine of the angle by which the horizon rises to the right
    float squash;       // one over the cosine of the tilt, less one
    float perspective;  // how much larger things are for each radius further down the screen
};

// Rotates a vector from the screen's axes to the horizon's if `way` is 1, and back if it is -1.
KERNEL real2 rolled(real2 v, Camera camera, float way) {
    return v * (1.0f - 0.5f * camera.roll * camera.roll) + across(v) * (way * camera.roll);
}

// How much larger than at the centre the plane appears. The limit keeps the horizon out of sight.
KERNEL real magnification(real2 offset, Camera camera) {
    return max(1.0f + camera.perspective * rolled(offset, camera, 1.0f).y, 0.3f);
}

// Maps a short vector from the screen to the plane, and back. Both leave out the magnification.
KERNEL real2 on_plane(real2 v, Camera camera) { return rolled(v, camera, 1.0f) * real2(1.0f, 1.0f + camera.squash); }
KERNEL real2 on_screen(real2 v, Camera camera) {
    return rolled(v * real2(1.0f, 1.0f / (1.0f + camera.squash)), camera, -1.0f);
}

KERNEL real2 place_on_plane(real2 offset, Camera camera) {
    return on_plane(offset, camera) / magnification(offset, camera);
}

// The velocity on the screen of something that moves over the plane: the derivative of the inverse of place_on_plane.
KERNEL real2 velocity_on_screen(real2 velocity, real2 offset, Camera camera) {
    real growth = velocity.y * (camera.perspective / (1.0f + camera.squash));
    return (on_screen(velocity, camera) + offset * growth) * magnification(offset, camera);
}
