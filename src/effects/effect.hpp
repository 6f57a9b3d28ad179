// The contract between an effect and the player. docs/writing-an-effect.md is its manual.
#pragma once

#include "effects/story.hpp"
#include "effects/toolkit/cached.hpp"
#include "effects/toolkit/canvas.hpp"
#include "effects/toolkit/common_params.hpp"
#include "effects/toolkit/grid.hpp"

namespace wm {

// The player makes one Effect for each clip. Its parameters and its state are members that register themselves.
class Effect : public CommonParams, public PartOwner {
  public:
    using CommonParams::CommonParams;
    virtual ~Effect() = default;

    // Advances the state by one tick.
    virtual void step(const Step& step) = 0;
    // Draws nothing at the start of an entrance or the end of an exit, and legible text between the two.
    virtual void draw(const Canvas& canvas) const = 0;

    // The remaining methods are optional.
    // Paints the scenery: the opaque background that shows where the user gives none. The result is cached until the
    // frame's size changes, or a parameter that is listed in EffectInfo's `in_scenery`.
    virtual void paint_scenery(const Context& context, Field& pixels) const {
        context.device.clear(pixels, premultiplied(backdrop));
    }
    // Adds the values of the readings that the effect declares in its info().
    virtual void read(const Moment& /*moment*/, Value& /*readings*/) const {}

    Story* story = nullptr;  // points to the effect itself, if it derives from Story
};

// Adds the parameter table and the factory of the effect `Kind` to its description.
template <typename Kind>
EffectInfo described_by(EffectInfo info) {
    info.create = []() -> std::unique_ptr<Effect> {
        auto effect = std::make_unique<Kind>();
        if constexpr (std::is_base_of_v<Story, Kind>) effect->story = effect.get();
        return effect;
    };
    const std::unique_ptr<Effect> sample = info.create();
    info.params.assign(sample->param_table().begin(), sample->param_table().end());
    return info;
}

}  // namespace wm
