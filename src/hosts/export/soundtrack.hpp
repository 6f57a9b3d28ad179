// A video's sound, made before its frames, in a file that has no name.
#pragma once

#include <cstdio>

#include "hosts/common/loaded_scene.hpp"
#include "platform/owned.hpp"

namespace wm {

// Pairs of 16-bit samples at sample_rate.
class Soundtrack {
  public:
    // The scene's track or its footage's between these times, or else what the player sounds. It leaves the player
    // at any time.
    static Result<Soundtrack> record(const LoadedScene& loaded, ScenePlayer& player, double from, double to);

    // Ready to read from its start.
    int descriptor();

  private:
    Owned<std::FILE, std::fclose> file_;
};

}  // namespace wm
