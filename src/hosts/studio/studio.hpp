// What the editor in web/sites/studio asks of the native engine.
#pragma once

#include <optional>
#include <vector>

#include "core/value.hpp"
#include "hosts/serve/server.hpp"

namespace wm::studio {

// `opening` is the document of the scene to begin with. Its files are read now. A studio whose port may change from run
// to run must also keep a copy of the work, since a browser keeps it for one address alone.
Result<std::vector<Route>> make_routes(const std::optional<Value>& opening, bool keeps_work);

}  // namespace wm::studio
