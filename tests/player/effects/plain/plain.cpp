// About the least effect that has a grid and kernels. The manual quotes it, and the tests of what the player does for
// any effect use it, since it costs almost nothing to play.
#include "effects/effect.hpp"
#include "effects/plain/kernels.hpp"

namespace wm::plain {

struct Plain : Effect {
    ParamGroup warmth = group("Warmth", OnChange::simulation);
    float half_life = param(half_life, "half_life", {.value = 0.4, .range = {0.05, 10}, .unit = "s"},
                            "Time for the pointer's trail to lose half its strength.");

    Grid trail{this, 600};

    void step(const Step& s) override {
        const float keep = std::exp2(-tick_seconds / half_life);
        trail.update(MarkTrail{trail, to_float4(trail.area()), s.stroke, s.pointer ? 0.1F : 0.0F, keep});
    }

    void draw(const Canvas& c) const override {
        const Tints own = c.tints();
        const float shimmer = 0.5F + 0.5F * std::sin(c.loop.angle(c.time, 0.5));
        const Paint paint{premultiplied(ink), premultiplied(accent), own.area, shimmer};
        c.over(ShowLetters{c.text.coverage(c.device, c.pixels()), c.progress.field(c), trail, own.table, paint});
    }

    void read(const Moment& m, Value& readings) const override {
        readings["peak"] = m.measure(trail, Reduction::maximum).x;
    }
};

EffectInfo info() {
    return described_by<Plain>({.name = "plain",
                                .summary = "Solid letters, which the pointer marks.",
                                .font = "Manrope",
                                .sample = {{"Plain"}, {}},
                                .readings = {{"peak", "Of the pointer's mark."}}});
}

}  // namespace wm::plain
