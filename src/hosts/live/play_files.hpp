// The files that live play writes: a recording and the readings.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hosts/common/loaded_scene.hpp"
#include "hosts/common/output_file.hpp"

namespace wm {

// The names of the files to write. An empty name means that the file is not wanted.
struct PlayJob {
    std::string record;
    std::string readings;
};

// The files of a job. Open them before playing, so that the user does not perform a recording that cannot be saved.
class PlayFiles {
  public:
    static Result<PlayFiles> open(const PlayJob& job);

    bool records() const { return recording_.has_value(); }
    bool reads() const { return readings_.has_value(); }

    Status note(std::int64_t frame, ScenePlayer& player);
    // Call it before a restart, which begins another recording.
    Status save_recording(const ScenePlayer& player);
    // Live input cannot be given again, so the recording is saved whatever the `outcome` of playing was.
    Status finish(const ScenePlayer& player, Status outcome);

  private:
    Status save(const ScenePlayer& player, OutputFile file, const std::string& name);

    std::string record_name_;
    std::optional<OutputFile> recording_;
    std::optional<OutputFile> readings_;
    std::vector<std::string> news_;  // messages held until the end, since the picture fills the terminal until then
};

}  // namespace wm
