// The user's track, which the ffmpeg program decodes.
#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/events.hpp"
#include "core/sound_levels.hpp"
#include "platform/owned.hpp"

namespace wm {

struct Rhythm {
    std::vector<Event> beats;
    double seconds = 0.0;
    SoundLevels levels{};
    std::string warning{};  // set if parts of the file are damaged
};

// Both of these take the track that a player would choose from the file, and mix all its channels to stereo.

// Decodes the whole track to find its beats and levels. It prints nothing.
Result<Rhythm> read_rhythm(const std::string& file);

// Decodes the first `seconds` of the track, or all of it, to a temporary file of 16-bit stereo samples at sample_rate.
// `stream` chooses another track, by its index among all the file's streams.
Result<Owned<std::FILE, std::fclose>> decode_for_playing(const std::string& file, std::optional<double> seconds,
                                                         std::optional<int> stream = {});

}  // namespace wm
