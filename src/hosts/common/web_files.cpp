#include "hosts/common/web_files.hpp"

#include <fmt/core.h>

#include "platform/data_folders.hpp"

namespace wm {

Result<std::filesystem::path> find_built(std::string_view name) {
    const std::vector<std::filesystem::path> folders = data_folders();
    for (const auto& place : {folders.front(), folders.back() / "web", folders.front() / "../web/dist"}) {
        if (std::error_code ignored; std::filesystem::exists(place / name, ignored)) return place / name;
    }
    return failure(fmt::format(R"(the web module has not been built; run "scripts/build web", or put {} in {})", name,
                               folders.front().string()));
}

}  // namespace wm
