// Chooses the colours that the user did not give, so that they suit the given colours and the background.
#pragma once

#include <memory>

#include "core/scene.hpp"
#include "effects/effect.hpp"
#include "player/effect_setup.hpp"

namespace wm {

struct Colouring {
    // Adjusts the colours in `params`, whose values before adjustment are `values`, and records in `context` what the
    // effect is seen against. `owns_scenery` says whether the layer's backdrop is this effect's own.
    void apply(const EffectSetup& setup, std::span<const ParamValue> values, bool owns_scenery, CommonParams& params,
               Context& context) const;
    // What lies behind `part`, which is in fractions of the frame, or nothing if that is unknown. The parameters and
    // the context must have been through `apply`.
    std::optional<Ground> ground_in(Rect part, const CommonParams& params, const Context& context) const;

    Background background;
    std::shared_ptr<const Picture> picture;  // the background, if that is a picture
    bool has_titles = false;
    std::optional<Colour> below{};  // for an upper layer, the `backdrop` colour of the lowest layer
    bool has_captions = false;      // captions keep their colours on any background, since they have an outline
};

}  // namespace wm
