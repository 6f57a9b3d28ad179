// Pool: words afloat in sunlit water. These are all the numbers that a user may change.
#pragma once

#include "effects/effect.hpp"

namespace wm::pool {

struct Params : CommonParams {
    float wave_speed{};
    float half_life{};
    float swell{};
    float wavelength{};
    float rain{};
    float wobble{};
    float sunlight{};
    float tile_size{};
};

std::unique_ptr<Effect> create(Context& context);

}  // namespace wm::pool
