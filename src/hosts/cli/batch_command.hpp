// `batch`: checks every row of a table, and then renders those that are new, changed or unfinished.
#pragma once

#include "hosts/cli/arguments.hpp"

namespace wm {

Status run_batch_command(const Call& call);

}  // namespace wm
