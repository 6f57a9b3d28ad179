// An incompressible fluid with open edges, in three slices of depth. Each slice is a channel of its fields, so one pass
// steps them all. Matter that is spread over the slices looks three-dimensional for the cost of a flat simulation.
#pragma once

#include "effects/toolkit/surroundings.hpp"

namespace wm {

inline constexpr int fluid_slices = 3;

struct FluidSettings {
    float seconds = tick_seconds;
    // Both are rates a second. Confinement gives back to small eddies what the grid takes from them.
    float drag = 0.0F;
    float confinement = 0.0F;
    // The pointer drags the fluid along `stroke`, which took the given seconds. A radius of zero turns this off.
    float4 stroke{};
    float hand_radius = 0.0F;
    // A Gaussian spot swells at this rate a second, as burning gas does, and pushes the rest outward.
    Vec2 swelling_at{};
    float swelling_radius = 1.0F;
    float swelling = 0.0F;
};

class Fluid {
  public:
    explicit Fluid(PartOwner* owner) : u(owner), v(owner) {}

    // Call it before each step. The cells must be square, and their sides multiples of 16.
    void fit(const Workspace& work, Placement cells);
    // Add forces beforehand, with u.update_with(v, kernel).
    void step(const Workspace& work, const FluidSettings& settings);

    // What flows out of each cell, in canvas units a second. A step leaves little.
    Field& divergence(const Workspace& work, const FluidSettings& settings = {}) const;
    // Removes most of the divergence, by one multigrid cycle. It is the last part of a step.
    void project(const Workspace& work, const FluidSettings& settings = {});

    // In canvas units a second: rightward through each cell's left side, and downward through its top.
    Buffer u;
    Buffer v;
};

// Carries three slices of anything along a flow, by MacCormack's method, and makes no new extremes. The flow may be on
// coarser cells. With `where`, of one channel, the result is zero wherever that is, and costs nothing there on cpu.
void advect(const Workspace& work, Field& result, const Field& quantity, const Field& u, const Field& v, float seconds,
            const Field* where = nullptr);

// A mask for advect's `where`: positive within this many cells of a positive value. Values must not be negative.
const Field& within_reach(const Workspace& work, const Field& slices, int cells);

// For rising_noise() in flow.glsl: how far noise has risen, and its period in rows. `speed` is in its own units a
// second.
Vec2 risen(const Moment& moment, float speed);

}  // namespace wm
