// The shapes of bolts, scars, arcs and sparks, as lists of short, bright lines. Lengths are canvas units.
#pragma once

#include "effects/lightning/breakdown.hpp"
#include "effects/toolkit/strokes/strokes.hpp"
#include "effects/toolkit/surroundings.hpp"

namespace wm::lightning {

struct Line {
    Vec2 tail;
    Vec2 head;
    float radius = 0.0F;
    float plasma = 0.0F;  // the intensity of its light in the accent's colour
    float heat = 0.0F;    // the intensity of its light in the colour of hot metal
    float unused = 0.0F;
};

// A bolt's shape, which runs from (0, 0) to (0, 1).
struct Bolt {
    std::vector<Link> links;    // a link with a negative `beyond` is not drawn
    std::vector<bool> is_main;  // for each link, whether it is on the main channel from the cloud to the ground
};

Bolt grow_bolt(std::uint32_t key);

// Where bolts strike the letters, the scars that they leave, and the edges that arcs follow. It is made once for a
// text.
struct Targets {
    std::vector<Vec2> struck_at;  // for each letter
    std::vector<std::size_t> first_glyphs;
    std::vector<Line> scars;
    std::vector<Stroke> edges;
    float edge_length = 0.0F;
    // For each cell of the surroundings' grid, its distance from the point where its letter is struck, from 0 to 1.
    std::vector<float> births;
};

Targets letters_of(const Text& text, const Surroundings& round, std::uint32_t key);

struct Strike {
    Vec2 at;
    float age = 1e3F;  // seconds since the first return stroke; the leader comes down before that
    std::uint32_t random = 0;
};

inline constexpr float leader_time = 0.07F;
inline constexpr float strike_time = 0.6F;

// The brightness of the main channel at a Strike's `age`. It is the sum of three return strokes, which each decay.
float current_of(float age);

// These functions append to `lines`. Their `height` is roughly a letter's height, and scales widths and sizes.
void add_bolt(const Bolt& bolt, const Strike& strike, Vec2 cloud, float height, std::vector<Line>& lines);
// Adds a star of rays at the point of impact.
void add_impact(const Strike& strike, float height, std::vector<Line>& lines);
void add_sparks(const Strike& strike, int count, float height, std::vector<Line>& lines);
// Adds an arc: three filaments that follow a course and are pinned at both its ends. The key `shape` stays the same for
// the arc's life, and the key `jitter` changes many times a second.
void add_arc(std::span<const Vec2> course, float light, float height, std::uint32_t shape, std::uint32_t jitter,
             std::vector<Line>& lines);

}  // namespace wm::lightning
