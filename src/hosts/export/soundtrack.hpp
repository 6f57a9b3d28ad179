// A video's sound, which is recorded to anonymous temporary files before the frames are drawn.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include "hosts/common/loaded_scene.hpp"
#include "platform/owned.hpp"

namespace wm {

struct Soundtrack {
    Owned<std::FILE, std::fclose> file;  // pairs of 16-bit samples at sample_rate, rewound to the first
    std::string language{};
};

// Records the sound between these times: the scene's audio, or each track of its footage, or else the player's own
// sounds. This moves the player, so seek it afterwards.
Result<std::vector<Soundtrack>> record_soundtracks(const LoadedScene& loaded, ScenePlayer& player, double from,
                                                   double to);

}  // namespace wm
