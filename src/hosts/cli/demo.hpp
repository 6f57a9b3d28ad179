// A showreel of every effect, in a window or, with no display, in a file.
#pragma once

#include "hosts/cli/arguments.hpp"
#include "hosts/common/loaded_scene.hpp"

namespace wm {

// The call's words are passages.
Status demo(Call call, const Machine& machine);

}  // namespace wm
