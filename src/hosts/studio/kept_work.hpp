// A copy on disk of each tab's latest draft and its files. It carries the work over when the studio's port changes,
// because the port was taken. web/sites/studio/server/kept_work.ts is the other end.
#pragma once

#include <filesystem>
#include <mutex>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "core/value.hpp"

namespace wm::studio {

// Any thread may call it, and several studios may share the folder. An id has only digits and hyphens.
class KeptWork {
  public:
    explicit KeptWork(std::filesystem::path folder) : folder_(std::move(folder)) {}

    // `work` is {"id", "files": [id, ...]} with whatever else the page wants back. Gives the ids of the files that
    // are not here yet. The oldest work past the limit is removed, and so are the files that no work names.
    Result<Value> keep(const Value& work);
    Status keep_file(std::string_view id, std::string_view bytes) const;

    Value::Array list() const;
    Result<std::string> file(std::string_view id) const;

  private:
    Result<std::filesystem::path> place(std::string_view kind, const Value& id) const;
    void prune() const;

    std::filesystem::path folder_;
    std::mutex mutex_;
};

}  // namespace wm::studio
