// Chooses the colours that the user left open, so that they suit those that were given and the background.
#pragma once

#include <memory>

#include "core/scene.hpp"
#include "effects/effect.hpp"
#include "player/effect_setup.hpp"

namespace wm {

struct Colouring {
    // Changes an effect's parameters, which hold `values`, and tells its context what it is seen against.
    // `owns_scenery` says whether the backdrop, where that is the background, is this effect's own.
    void apply(const EffectSetup& setup, std::span<const ParamValue> values, bool owns_scenery, CommonParams& params,
               Context& context) const;
    // What lies behind some fractions of the frame, for parameters and a context that have been through `apply`.
    std::optional<Ground> ground_in(Rect part, const CommonParams& params, const Context& context) const;

    Background background;
    std::shared_ptr<const Picture> picture;  // the background, if that is a picture
    bool has_titles = false;
    std::optional<Colour> below{};  // for an upper layer, the `backdrop` colour of the lowest layer
    bool has_captions = false;      // captions keep their colours on any background, since they have an outline
};

}  // namespace wm
