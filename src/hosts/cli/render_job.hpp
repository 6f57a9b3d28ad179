// The flags that `render` and `batch` share.
#pragma once

#include "hosts/cli/arguments.hpp"
#include "hosts/export/render.hpp"

namespace wm {

// Those that change what is in the output.
std::vector<Flag> content_flags();

Result<RenderJob> read_render_job(const Call& call);

}  // namespace wm
