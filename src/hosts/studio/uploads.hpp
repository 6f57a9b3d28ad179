// The fonts, pictures and sounds that the page has sent. A request knows one only by its number.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "core/value.hpp"
#include "hosts/studio/private_folder.hpp"

namespace wm::studio {

class Uploads {
  public:
    // `kind` is a known extension, such as "png". Gives the file's number.
    Result<int> add(std::string_view kind, std::string_view bytes);
    Result<std::filesystem::path> find(const Value& number);

  private:
    std::mutex mutex_;
    std::optional<PrivateFolder> folder_;
    std::vector<std::filesystem::path> files_;
    std::map<std::string, int> numbers_;  // by kind and digest, since a page sends its files again after a reload
    std::size_t total_bytes_ = 0;
};

}  // namespace wm::studio
