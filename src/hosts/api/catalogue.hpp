// The registry, as the C API hands it out.
#pragma once

#include <wordmatter/wordmatter.h>

#include "effects/registry.hpp"

namespace wm::api {

const wordmatter_effect* catalogued(const EffectInfo& effect);

}  // namespace wm::api
