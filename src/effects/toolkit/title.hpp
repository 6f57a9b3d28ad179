// A passage that keeps to given times: it arrives, holds wholly legible, and leaves nothing behind.
#pragma once

#include "core/shape.hpp"
#include "kernel/kernel.hpp"

namespace wm {

// Times are seconds at speed 1.
struct Title {
    double start = 0.0;
    double in = 0.0;
    double hold = 0.0;
    double out = 0.0;
    bool stays = false;  // it has no exit, and nothing follows it
    double age = 0.0;    // since its start

    // How far the entrance and the exit have come, each 0 to 1.
    float arrived() const;
    float left() const;
    Vec2 fronts() const { return {arrived(), left()}; }
    // 1 through the hold, for what comes in after the letters and goes before them.
    float settled() const { return smoothstep(0.6F, 1.0F, arrived()) * smoothstep(0.4F, 0.0F, left()); }
    bool is_showing() const { return age >= 0.0 && left() < 1.0F; }
    // Whether the tick that has brought it here was part of the entrance.
    bool is_arriving() const;
};

// The fronts of a passage that is no title.
inline constexpr Vec2 wholly_there{1.0F, 0.0F};

// The way that the fronts cross some text, for own_fronts() in title.glsl: in its order of reading, or else outward
// from its middle and back in.
float4 sweep_over(const Shape& shape);
float4 sweep_from_middle(Rect ink);

// The fronts as one part of the text meets them. `turns` are 0 for the first part to arrive or leave, and 1 for the
// last.
Vec2 own_fronts(Vec2 fronts, Vec2 turns);
// The turns of a place under sweep_from_middle.
Vec2 turns_from_middle(Rect ink, Vec2 place);

// The share of a gap that one tick closes, if `folds` e-foldings are to fit into this many seconds.
float share_per_tick(float folds, double seconds);

}  // namespace wm
