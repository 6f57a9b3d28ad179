// How the intro and the automatic pointer play the plate.
#pragma once

#include "effects/thermal/params.hpp"

namespace wm::thermal {

// Seconds into the intro.
inline constexpr float intro_fill = 2.3F;
inline constexpr float intro_cool = 5.1F;
inline constexpr float intro_end = 7.0F;

// The intro's source of heat, from the intro's start.
Track comet_over(const Shape& shape, const Params& params, const Context& context);

Performance perform(std::span<const ShapePtr> shapes, const ShapePtr& hidden, const Params& params,
                    const Context& context);

}  // namespace wm::thermal
