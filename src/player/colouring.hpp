// Chooses the colours that the user left open, so that they suit those that were given and the background.
#pragma once

#include <memory>

#include "core/scene.hpp"
#include "effects/effect.hpp"

namespace wm {

struct Colouring {
    // Changes an effect's parameters, which hold `values`, and tells its context what it is seen against. `given` names
    // the user's own, which stay exactly as they are.
    void apply(const EffectInfo& info, std::span<const ParamValue> values, std::span<const std::string_view> given,
               CommonParams& params, Context& context) const;
    // What lies behind some fractions of the frame, for parameters and a context that have been through `apply`.
    std::optional<Ground> ground_in(Rect part, const CommonParams& params, const Context& context) const;

    Background background;
    std::shared_ptr<const Picture> picture;  // where the background is one
    bool is_plain_title = false;             // the scene has titles, and no preset
};

}  // namespace wm
