// Dissolution: words of particles that heat sets free, and that a spring brings home as the next.
#pragma once

#include "effects/dissolution/kernels.hpp"
#include "effects/dissolution/params.hpp"
#include "effects/toolkit/particles.hpp"

namespace wm::dissolution {

// Particles cool this much faster until their word has formed, so that its last letter is not late.
inline constexpr float forming_chill = 1.4F;
inline constexpr float disc_area = 0.785F;  // the sum of a disc's weights, over its radius squared

// A word's size, by the geometric mean of its sides. It is 1 for six capitals across a wide frame.
inline float scale_of(Rect ink) { return std::clamp(std::sqrt(ink.width * ink.height) / 0.52F, 0.1F, 1.3F); }

struct DissolutionState {
    // These three ease from one word's to the next word's.
    Vec2 centre;
    float scale = 0.0F;
    float spacing = 0.0F;  // of the homes

    double entrance_time = 0.0;       // at which the flow stands still while a title enters
    float displaced = 0.0F;           // the share of the particles, at the last count
    std::optional<TickIndex> formed;  // when this passage did
};

struct Dissolution : Params {
    void step(const Step& s) override;
    void draw(const Canvas& c) const override;
    void paint_scenery(const Context& context, Field& pixels) const override;
    void read(const Moment& moment, Value& readings) const override;

    State<DissolutionState> state{this};
    Particles swarm{this};
    Buffer& heat = swarm.attribute(1);
    Grid haze{this, smoke_grid};
    Grid density{this, smoke_grid, {.channels = 3, .format = Format::float16}};  // see draw_density
    AsyncReduction displaced_count{this};

  private:
    static Placement smoke_grid(const Context& context);
    Flow flow_at(const Moment& moment) const;
    const Field& progress_of_particles(const Moment& moment) const;
    const Field& displaced(const Moment& moment) const;

    void follow_text(const Step& s);
    void warm_and_move(const Step& s, const Flow& flow, const Field& progress);
    void shed_smoke(const Step& s, const Flow& flow, const Field& progress);
    void count_displaced(const Step& s);
    const Field& glow_and_smoke(const Canvas& c, const Flow& flow) const;
};

}  // namespace wm::dissolution
