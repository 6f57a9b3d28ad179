// The passages: how each is set in the grid, and how it comes and goes.
#pragma once

#include "effects/toolkit/layers.hpp"
#include "effects/toolkit/timing.hpp"
#include "effects/vortex/params.hpp"

namespace wm::vortex {

struct Passage {
    ShapePtr shape;
    TextMode mode = TextMode::line;
    Vec2 shift{};           // from where it was set
    float stretch = 1.0F;   // of its height, before the shift
    float thinness = 0.0F;  // 1 where its strokes fill no cell

    Rect ink() const {
        return {shape->ink.x + shift.x, shape->ink.y * stretch + shift.y, shape->ink.width,
                shape->ink.height * stretch};
    }
    // 0 for letters that have cells to spare, up to 1 for those that have barely enough and need a clear ground.
    float coarseness(Size grid) const {
        return std::max(smoothstep(19.0F, 9.0F, shape->em * grid.extent().y), thinness);
    }
    bool right_to_left() const { return !shape->lines.empty() && shape->lines[0].right_to_left; }
};

Result<std::vector<Passage>> set_passages(Context& context, const Params& params);

// Seconds after a passage's cue, before the pace.
struct Schedule {
    Schedule(const Passage& passage, const Params& params, const Context& context);

    float formed;
    float leaving;
    float gone;
    float next;
};

// One showing of a passage.
struct Utterance {
    int passage = 0;
    TickIndex began = long_ago;
    std::optional<TickIndex> cut_short{};  // when another was cued
};

// How far the forming and the dissolving have each come, 0 to 1.
struct Fronts {
    float forming = 0.0F;
    float dissolving = 0.0F;
};

Fronts fronts_of(const Utterance& utterance, const Passage& passage, const Params& params, const Context& context,
                 double time);

// A passage as the cells feel it.
class Imprint {
  public:
    // Does nothing if it is already there.
    void print(const Passage& passage, Size grid, Context& context);

    Field letters;
    Field halo;  // soft, and wider

  private:
    ShapePtr shape_;
    Blur blur_;
};

// A line's letters, each of which shows as random glyphs before it settles and again before it goes.
Inscription inscribe(const Passage& line, Fronts fronts, Colour ink, Colour accent, int glyph_count, std::uint32_t key,
                     double time, bool is_title, std::vector<Inscription::Letter>& letters);

}  // namespace wm::vortex
