// Drops that break loose, run down the glass, and merge.
#pragma once

#include "effects/vapor/beads.hpp"

namespace wm::vapor {

inline constexpr std::size_t most_drips = 96;
inline constexpr int most_marks = 40;                   // the most points that one drip's track records
inline constexpr int most_pieces = 2 * most_marks + 4;  // the most pieces that one drip is drawn in
inline constexpr float pinned_volume = 0.35F;           // a drip with no more than this volume stays stuck

// A drip loses water to its trail as it runs, and stops when it is too light. It may then be swept up by another.
struct Drip {
    struct Mark {
        Vec2 at;
        float radius = 0.0F;  // the drip's, as it passed
        float age = 0.0F;
    };

    TickIndex born = long_ago;
    std::uint32_t key = 0;    // the key of its own random numbers
    std::uint32_t glass = 0;  // the key of the channels in the glass, which all drips share
    Vec2 at{};
    Vec2 before{};           // where it was a tick ago
    float usual = 0.0F;      // the radius of a drip of mean weight, which is the unit of its other lengths
    float volume = 1.0F;     // as a multiple of that drip's; zero once another has taken its water
    float shown = 0.0F;      // the radius that is drawn, which follows the volume with some delay
    float speed = 0.0F;      // the speed that a drip of mean weight would have, in canvas units a second
    float loss = 0.0F;       // the volume that it loses for each canvas unit that it runs
    float floor = 0.0F;      // the lowest that it may go
    float wet_until = 0.0F;  // the y down to which an earlier drip has wetted its path
    float trail_time = 0.0F;
    bool is_rain = false;
    float age = 0.0F;      // seconds
    float rested = 0.0F;   // seconds since it last moved
    float undried = 1.0F;  // the share of its water that a title's exit has not yet dried
    int marks = 0;
    std::array<Mark, most_marks> track{};

    Vec2 from() const { return track[0].at; }
    bool is_over() const { return rested >= trail_time; }
    void advance(float seconds);
};

// Where and how a drip sets out. Its weight is left to chance.
struct Release {
    Vec2 from;
    float floor = 0.0F;
    float usual = 0.0F;  // radius
    float speed = 0.0F;
    float run = 0.0F;  // how far a drip of mean weight gets by itself
    float trail_time = 0.0F;
    bool is_rain = false;  // rain is fainter, and its trail begins thin since no letter feeds it
    std::uint32_t key = 0;
    std::uint32_t glass = 0;
};

Drip release_drip(const Release& release);

// Of two drips that touch, the lower takes the other's water. Says whether they did.
bool merge(Drip& first, Drip& second);

// One segment of a drip or its trail, as the kernels in water.glsl read it.
struct DripPiece {
    Vec2 tail;
    Vec2 head;
    float radius = 0.0F;  // of the trail that it clears in the frost
    float strength = 0.0F;
    float water = 0.0F;  // the radius of its water
    float boldness = 1.0F;
};

// Adds the pieces of a drip as it was `lag` ticks ago, 0 to 1.
void trace(const Drip& drip, float lag, std::vector<DripPiece>& pieces);

}  // namespace wm::vapor
