// A scene's track as a page holds it: its beats, and only the sound that a visitor hears.
#pragma once

#include <string>

#include "hosts/common/loaded_scene.hpp"

namespace wm {

// A data URL of {"seconds", "beats": [[tick, strength], ...], "sound"}, which web/player/packed_track.ts reads. All of
// it stops at `end`, in seconds. "sound" is an MP3 that is made from the decoded samples, and a muted scene has none.
// The beats go with it because they were judged against the whole track, and a part alone may give others.
Result<std::string> packed_track(const LoadedScene& loaded, double end);

}  // namespace wm
