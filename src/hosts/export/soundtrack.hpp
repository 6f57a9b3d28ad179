// A video's sound, made before its frames, in a file that has no name.
#pragma once

#include <cstdio>

#include "hosts/common/loaded_scene.hpp"
#include "platform/owned.hpp"

namespace wm {

// Pairs of 16-bit samples at sample_rate.
class Soundtrack {
  public:
    // Records the sound between these times: the scene's audio or its footage's, or else the player's own sounds. This
    // moves the player, so seek it afterwards.
    static Result<Soundtrack> record(const LoadedScene& loaded, ScenePlayer& player, double from, double to);

    // The file's descriptor, rewound to the start.
    int descriptor();

  private:
    Owned<std::FILE, std::fclose> file_;
};

}  // namespace wm
