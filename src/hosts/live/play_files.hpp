// The files that a performance leaves.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hosts/common/output_file.hpp"
#include "hosts/common/show.hpp"

namespace wm {

// File names, each empty for none.
struct PlayJob {
    std::string record;
    std::string readings;
};

// The files of a job. Open them first, so that nobody performs for a file that cannot be written.
class PlayFiles {
  public:
    static Result<PlayFiles> open(const PlayJob& job);

    bool records() const { return recording_.has_value(); }
    bool reads() const { return readings_.has_value(); }

    Status note(std::int64_t frame, Stage& stage);
    // Call it before a restart, which begins another take.
    Status save_take(const Stage& stage);
    // A performance cannot be given again, so it is saved whatever the `outcome` of playing was.
    Status finish(const Stage& stage, Status outcome);

  private:
    Status save(const Stage& stage, OutputFile file, const std::string& name);

    std::string record_name_;
    std::optional<OutputFile> recording_;
    std::optional<OutputFile> readings_;
    std::vector<std::string> news_;  // said at the end, since a terminal shows the picture until then
};

}  // namespace wm
