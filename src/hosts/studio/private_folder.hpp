// A temporary folder that only this user can enter.
#pragma once

#include <filesystem>
#include <string_view>

#include "core/error.hpp"
#include "hosts/common/interrupt.hpp"

namespace wm::studio {

// It is removed, with all that it holds, when this is destroyed or the program is interrupted.
class PrivateFolder {
  public:
    static Result<PrivateFolder> make();

    const std::filesystem::path& path() const { return path_; }
    // Gives the file's path.
    Result<std::filesystem::path> write(std::string_view name, std::string_view bytes) const;

  private:
    PrivateFolder() = default;

    std::filesystem::path path_;
    Undo remove_;
};

}  // namespace wm::studio
