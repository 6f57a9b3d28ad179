// How the automatic pointer plays the words.
#pragma once

#include "effects/dissolution/params.hpp"

namespace wm::dissolution {

// The last shape is the finale, if there is one.
Performance perform(std::span<const ShapePtr> shapes, const Params& params, const Context& context);

}  // namespace wm::dissolution
