// Drops that break loose and run down the glass.
#pragma once

#include <array>

#include "effects/toolkit/timing.hpp"
#include "effects/vapor/beads.hpp"

namespace wm::vapor {

// All of a drip's life follows from these, so it can be drawn at any moment.
struct Drip {
    TickIndex born = long_ago;
    Vec2 from{};
    float radius = 0.0F;
    float reach = 0.0F;     // how far it gets before it has spent its water
    float run_time = 1.0F;  // seconds
    float trail_time = 0.0F;
    std::uint32_t key = 0;

    // In seconds, until its trail has closed.
    float life() const;
    // How far it has run: it swells in place, and then goes by fits and starts.
    float fallen(float age) const;
    Vec2 place_after(float distance) const;
};

using Drips = std::array<Drip, 64>;

// One at a random place, most often at the foot of a letter. It would stop short of any letter below.
Drip propose_drip(const Layout& layout, const Beading& beading, const Params& params, TickIndex now, std::uint32_t key);

// Refuses one that has no room to run, or is on the heels of another, or when there are too many. Those
// born before `since` are in no one's way, so that one lap of a loop cannot change the next.
bool release(Drips& drips, const Drip& drip, TickIndex since = 0);

// A piece of a drip's track, and the water that lies at its tail, as the kernels in water.glsl read them.
struct Run {
    Vec2 tail;
    Vec2 head;
    float radius = 0.0F;
    float strength = 0.0F;
    float water = 0.0F;  // its radius
    float neck = 0.0F;   // how far it is drawn out upward
};

// Adds at most `most_runs`. `left` is the share of the drip that has not dried.
void trace(const Drip& drip, double time, float left, std::vector<Run>& runs);
inline constexpr int most_runs = 44;

}  // namespace wm::vapor
