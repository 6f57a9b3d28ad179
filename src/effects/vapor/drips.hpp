// Drops that break loose and run down the glass.
#pragma once

#include "effects/vapor/beads.hpp"

namespace wm::vapor {

inline constexpr std::size_t most_drips = 64;
inline constexpr int most_pieces = 44;  // of one drip

// All of a drip's life follows from these, so it can be drawn at any moment.
struct Drip {
    TickIndex born = long_ago;
    Vec2 from{};
    float radius = 0.0F;
    float reach = 0.0F;     // how far it gets before it has spent its water
    float run_time = 1.0F;  // seconds
    float trail_time = 0.0F;
    std::uint32_t key = 0;
    float undried = 1.0F;  // the share of it that a title's exit has left

    // In seconds, until its trail has closed.
    float life() const;
    // How far it has run: it swells in place, and then goes by fits and starts.
    float fallen(float age) const;
    Vec2 place_after(float distance) const;
};

// One at a random place, most often at the foot of a letter. It would stop short of any letter below.
Drip propose_drip(const Step& s, const Beading& beading, const Params& params, std::uint32_t key);
// Refuses one that has no room to run, or is on the heels of another, or when there are too many.
bool can_run(const Step& s, const Drip& drip, std::span<const Drip> others);

// A piece of a drip's track, and the water that lies at its tail, as the kernels in water.glsl read them.
struct DripPiece {
    Vec2 tail;
    Vec2 head;
    float radius = 0.0F;
    float strength = 0.0F;
    float water = 0.0F;  // its radius
    float neck = 0.0F;   // how far it is drawn out upward
};

void trace(const Drip& drip, double time, std::vector<DripPiece>& pieces);

}  // namespace wm::vapor
