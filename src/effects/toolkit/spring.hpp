// Damped springs: simulated, for what the pointer and beats disturb, and in closed form, for entrances and exits.
#pragma once

#include "core/geometry.hpp"

namespace wm {

struct Mass {
    Vec2 place{};
    Vec2 velocity{};  // units a second
};

// x'' = -w^2 (x - rest) - 2 z w x', where w is 2 pi times the frequency and z is the damping, below 1.
struct Spring {
    float frequency = 1.0F;  // Hz
    float damping = 0.5F;

    // Advances the mass by one tick, by the equation's exact solution. Once it has nearly stopped, it snaps to `rest`.
    void step(Mass& mass, Vec2 rest) const;
    // Adds the velocity that would carry the mass this far from rest.
    void throw_by(Mass& mass, Vec2 distance) const;
};

// The next two functions return a displacement as x, where 0 is home and 1 is all the way out, and its speed as y,
// scaled so that the greatest is about 1. `part` is the progress, from 0 to 1, of a move that takes `seconds`. A move
// that is too quick to show a bounce gets none.

// An entrance: a spring that is let go at part 0, passes home by `overshoot`, and is exactly at rest there at part 1.
Vec2 settling(float part, float overshoot, double seconds);
// An exit: it starts from rest, winds up a little the other way if there is any `overshoot`, and is out at part 1.
Vec2 departing(float part, float overshoot, double seconds);

}  // namespace wm
