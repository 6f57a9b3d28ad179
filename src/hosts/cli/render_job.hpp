// The flags that `render` and `batch` share.
#pragma once

#include "hosts/cli/arguments.hpp"
#include "hosts/export/render.hpp"

namespace wm {

// The flags that change the output's content.
std::vector<Flag> content_flags();

Result<RenderJob> read_render_job(const Call& call);

}  // namespace wm
