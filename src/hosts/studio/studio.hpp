// What the editor in web/sites/studio asks of the native engine.
#pragma once

#include <optional>
#include <vector>

#include "core/scene.hpp"
#include "hosts/serve/server.hpp"

namespace wm::studio {

// `opening` is the scene to begin with. Its files are read now.
Result<std::vector<Route>> make_routes(const std::optional<Scene>& opening);

}  // namespace wm::studio
