// The files that the page has sent. Each is named after a hash of its bytes, so a name that an open tab kept from an
// earlier run can never stand for another file.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "core/value.hpp"
#include "hosts/studio/private_folder.hpp"

namespace wm::studio {

class Uploads {
  public:
    // `kind` is a known extension, such as "png". Gives the upload's name.
    Result<std::string> add(std::string_view kind, std::string_view bytes);
    Result<std::filesystem::path> find(const Value& name);

  private:
    std::mutex mutex_;
    std::optional<PrivateFolder> folder_;
    std::map<std::string, std::filesystem::path> files_;
    std::size_t total_bytes_ = 0;
};

}  // namespace wm::studio
