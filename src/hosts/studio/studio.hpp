// What the editor in web/sites/studio asks of the native engine.
#pragma once

#include <optional>
#include <vector>

#include "core/value.hpp"
#include "hosts/serve/server.hpp"

namespace wm::studio {

// `opening` is the document of the scene to begin with, whose files are read now. Set `keeps_work` if the port may
// change from run to run. The server then keeps a copy of the work, since a browser stores it for one address only.
Result<std::vector<Route>> make_routes(const std::optional<Value>& opening, bool keeps_work);

}  // namespace wm::studio
