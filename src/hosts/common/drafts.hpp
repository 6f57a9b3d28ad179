// Names for the hidden drafts of output files, and the removal of those that a killed run has left.
//
// While a run has drafts in a folder, they are named .wordmatter-RUN-N.part, and it holds a lock on the file
// .wordmatter-locks/RUN there. The system lets go of the lock however the run ends, so a lock file that nobody holds
// tells of a run that was killed.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "hosts/common/descriptor.hpp"
#include "hosts/common/interrupt.hpp"

namespace wm {

// This run's drafts in one folder. The object must outlive those drafts.
class Drafts {
  public:
    // The first call for a folder removes the drafts of killed runs from it.
    static std::shared_ptr<Drafts> in(const std::filesystem::path& folder);
    explicit Drafts(std::filesystem::path folder);

    std::string next_name();

  private:
    std::filesystem::path folder_;
    std::string run_;
    std::atomic<std::uint64_t> count_ = 0;
    Descriptor lock_;
    Undo remove_lock_;
};

}  // namespace wm
