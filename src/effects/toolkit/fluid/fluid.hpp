// An incompressible fluid with open edges, in three slices of depth. Each slice is a channel of its fields, so one pass
// steps them all. Matter that is spread over the slices looks three-dimensional for the cost of a flat simulation.
#pragma once

#include "effects/toolkit/surroundings.hpp"

namespace wm {

inline constexpr int fluid_slices = 3;

struct FluidSettings {
    float seconds = tick_seconds;
    // Both are rates a second. Vorticity confinement restores the small eddies that the grid smooths away.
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

    // Call this before each step. The cells must be square, and the grid's sides multiples of 16.
    void fit(const Workspace& work, Placement cells);
    // Advances the flow by one step. Add forces beforehand, with u.update_with(v, kernel).
    void step(const Workspace& work, const FluidSettings& settings);

    // The net flow out of each cell, in canvas units a second. It is nearly zero after a step.
    Field& divergence(const Workspace& work, const FluidSettings& settings = {}) const;
    // Removes most of the divergence, by one multigrid cycle. It is the last part of a step.
    void project(const Workspace& work, const FluidSettings& settings = {});

    // The velocity on a staggered grid, in canvas units a second: rightward through each cell's left side, and downward
    // through its top.
    Buffer u;
    Buffer v;
};

// Carries three slices of any quantity along a flow, by MacCormack's method, and makes no new extremes. The flow may be
// on coarser cells. `where` is an optional mask of one channel: wherever it is zero, the result is zero and costs
// nothing on cpu.
void advect(const Workspace& work, Field& result, const Field& quantity, const Field& u, const Field& v, float seconds,
            const Field* where = nullptr);

// A mask for advect's `where`: positive within this many cells of a positive value. Values must not be negative.
const Field& within_reach(const Workspace& work, const Field& slices, int cells);

// The argument for rising_noise() in flow.glsl: how far the noise has risen, and its period, both in rows of its
// lattice. `speed` is in the noise's own units a second.
Vec2 risen(const Moment& moment, float speed);

}  // namespace wm
