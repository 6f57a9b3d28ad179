// The particles, and all that moves them.
#pragma once

#include "effects/dissolution/params.hpp"

namespace wm::dissolution {

// Where a word is and how large, 1 for the size that the default figures suit.
struct Site {
    Vec2 centre;
    float scale = 1.0F;

    static Site of(const Shape& shape);
};

// The air's state in one tick, as the kernels of air.glsl take it.
struct Air {
    float4 site;
    float4 threads;
    Vec2 eddy_scroll;
    Vec2 stream_scroll;
    std::uint32_t key = 0;
    float4 sweep;
    Vec2 fronts;
    float haste = 1.0F;  // of a title's exit

    static Air at(double time, const Site& site, const Shape& word, const Params& params, const Context& context);
};

// Particles cool this much faster until their word has formed, so that its last letter is not late.
inline constexpr float forming_chill = 1.4F;

class Swarm {
  public:
    Swarm(Context& context, const Params& params) : context_(context), params_(params) {}

    // Gives new homes to the particles where they are, and says how far apart the homes lie.
    float settle_on(const Shape& shape);
    // Cold, as a cloud or else at home.
    void scatter(bool as_cloud);
    // To the number in the parameters, from `count`. They then need homes.
    void recount(int count);

    // One tick. `firmness` scales the spring, 0 to 1.
    void step(const Air& air, const Tick& tick, float firmness, bool forming);
    // In place of that, during a title's entrance.
    void condense(const Air& air);
    // A field whose sum is how many are displaced.
    const Field& displaced(float scale);

    // The state. A particle is one cell of each, and its number is about its home's rank from the left.
    Field motion;
    Field heat;
    Field home;

  private:
    Size grid() const;

    Context& context_;
    const Params& params_;
    Field next_motion_;
    Field next_heat_;
    Field displaced_;
};

}  // namespace wm::dissolution
