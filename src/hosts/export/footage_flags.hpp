// What ffmpeg must be told for a video to keep its footage's timing and sound.
#pragma once

#include "hosts/common/footage.hpp"
#include "hosts/export/formats.hpp"

namespace wm {

// The one that the container will use, on which ffmpeg's filters of packets rely.
FrameRate clock_for(const Footage& footage, const VideoFormat& format);

// Filters that give frames these times, in seconds, on a clock of this rate. They may be too long for a command line.
std::string stamping_filters(std::span<const double> times, FrameRate clock);
// Output flags that keep those stamps, and have the last frame last until the last of the times.
std::string stamping_flags(std::span<const double> times, FrameRate clock);

// Takes the footage, which is this descriptor, as an input for its sound.
std::string sound_input_flags(const Footage& footage, int descriptor);
// Puts each of its tracks in the output, copied where the format can hold it. It must be input 1.
std::string sound_output_flags(const Footage& footage, const VideoFormat& format);

}  // namespace wm
