// A video's sound, made before its frames, in a file that has no name.
#pragma once

#include <cstdio>

#include "hosts/common/show.hpp"
#include "platform/owned.hpp"

namespace wm {

// Pairs of 16-bit samples at sample_rate.
class Soundtrack {
  public:
    static Result<Soundtrack> open();

    // Adds the scene's track between these times, or else what the stage sounds. It leaves the stage at any time.
    Status append(const Scene& scene, Stage& stage, double from, double to);
    // Ready to read from its start.
    int descriptor();

  private:
    Owned<std::FILE, std::fclose> file_;
};

}  // namespace wm
