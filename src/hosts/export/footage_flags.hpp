// What ffmpeg must be told for a video to keep its footage's timing and sound.
#pragma once

#include "hosts/common/footage.hpp"
#include "hosts/export/formats.hpp"

namespace wm {

// The time base that the output's container will use. ffmpeg's bitstream filters need to know it.
FrameRate clock_for(const Footage& footage, const VideoFormat& format);

// Filters that give frames these times, in seconds, on a clock of this rate. They may be too long for a command line.
std::string stamping_filters(std::span<const double> times, FrameRate clock);
// Output flags that keep those stamps, and have the last frame last until the last of the times.
std::string stamping_flags(std::span<const double> times, FrameRate clock);

// Flags that add the footage as an input, for its sound. ffmpeg inherits the file as `descriptor`.
std::string sound_input_flags(const Footage& footage, int descriptor);
// Flags that put each of the footage's sound tracks in the output, copied if the format can hold it. The footage must
// be input 1.
std::string sound_output_flags(const Footage& footage, const VideoFormat& format);

}  // namespace wm
