// What the stage lends an effect for as long as it lives.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/shape.hpp"
#include "core/signal.hpp"
#include "device/device.hpp"
#include "effects/toolkit/common_params.hpp"
#include "effects/toolkit/text_screen.hpp"

namespace wm {

using ShapePtr = std::shared_ptr<const Shape>;

struct Context {
    Device& device;  // draws
    Device& cpu;     // for what always simulates there; may be the same
    Typesetter& typesetter;

    std::uint32_t seed = 1;
    std::string font{};
    std::optional<int> font_weight{};  // where the `weight` parameter leaves it open
    std::vector<std::string> passages{};
    float aspect = 1.0F;
    bool touch = false;  // for hints alone: it is no part of a scene
    TextScreen* screen = nullptr;

    std::vector<Signal> signals{};  // a tick or a cue adds its own
    std::vector<std::string> warnings{};
    float smallest_em = 1.0F;  // of the text that is set; the stage warns where that is too few pixels

    Vec2 canvas() const { return {aspect, 1.0F}; }

    // How the common parameters would have this text set. Change what differs, and hand it to `set`.
    TextRequest request(std::string text, const CommonParams& params) const;
    // Also warns of missing characters, and of text that had to shrink.
    Result<ShapePtr> set(const TextRequest& request);
    // Each in the whole box.
    Result<std::vector<ShapePtr>> set_passages(const CommonParams& params);
    void warn_of_missing(const Shape& shape);
};

}  // namespace wm
