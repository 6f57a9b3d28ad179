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
    float plasma = 0.0F;  // its light in the accent's colour
    float heat = 0.0F;    // and in that of hot metal
    float unused = 0.0F;
};

// A bolt's shape, which runs from (0, 0) to (0, 1).
struct Bolt {
    std::vector<Link> links;    // a link with a negative `beyond` is not drawn
    std::vector<bool> is_main;  // of each link: it is on the way from the cloud to the ground
};

Bolt grow_bolt(std::uint32_t key);

// What is made once for a text.
struct Targets {
    std::vector<Vec2> struck_at;  // for each letter
    std::vector<std::size_t> first_glyphs;
    std::vector<Line> scars;
    std::vector<Stroke> edges;
    float edge_length = 0.0F;
    // On the cells of the surroundings: how far each is from where its letter is struck, from 0 to 1.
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

// The light of the main channel, in which three return strokes each die away.
float current_of(float age);

// `height` is a letter's.
void add_bolt(const Bolt& bolt, const Strike& strike, Vec2 cloud, float height, std::vector<Line>& lines);
// A star of rays, where the metal boils.
void add_impact(const Strike& strike, float height, std::vector<Line>& lines);
void add_sparks(const Strike& strike, int count, float height, std::vector<Line>& lines);
// Adds an arc: three filaments that follow a course and are pinned at both its ends. The key `shape` stays the same for
// the arc's life, and the key `jitter` changes many times a second.
void add_arc(std::span<const Vec2> course, float light, float height, std::uint32_t shape, std::uint32_t jitter,
             std::vector<Line>& lines);

}  // namespace wm::lightning
