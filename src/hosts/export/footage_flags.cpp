#include "hosts/export/footage_flags.hpp"

#include <fmt/format.h>

#include <cmath>

#include "hosts/common/media_file.hpp"

namespace wm {
namespace {

// A run of evenly spaced frames. Its times are in ticks of the output's clock.
struct Stretch {
    std::size_t first;
    std::int64_t start;
    std::int64_t step;
};

std::int64_t ticks_in(double seconds, FrameRate clock) { return std::llround(seconds / clock.time_of(1)); }

// The expression is a binary search over the stretches, since ffmpeg limits how deeply an expression nests.
std::string expression_for(std::span<const Stretch> stretches) {
    const Stretch& one = stretches.front();
    if (stretches.size() == 1)
        return fmt::format("{}+N*{}", one.start - one.step * static_cast<std::int64_t>(one.first), one.step);
    const std::size_t half = stretches.size() / 2;
    return fmt::format("if(lt(N,{}),{},{})", stretches[half].first, expression_for(stretches.first(half)),
                       expression_for(stretches.subspan(half)));
}

}  // namespace

FrameRate clock_for(const Footage& footage, const VideoFormat& format) {
    if (format.counts_milliseconds) return {1000, 1};
    // MP4 and MOV take any rate, but ffmpeg doubles one that is under this.
    constexpr std::int64_t least_rate = 10'000;
    FrameRate clock{footage.time_base.frames, 1};
    while (clock.frames < least_rate) clock.frames *= 2;
    return clock;
}

std::string stamping_filters(std::span<const double> times, FrameRate clock) {
    std::vector<Stretch> stretches;
    for (std::size_t frame = 0; frame + 1 < times.size(); ++frame) {
        const std::int64_t start = ticks_in(times[frame], clock);
        const Stretch* const last = stretches.empty() ? nullptr : &stretches.back();
        if (last == nullptr || last->start + last->step * static_cast<std::int64_t>(frame - last->first) != start)
            stretches.push_back({frame, start, ticks_in(times[frame + 1], clock) - start});
    }
    return fmt::format("settb={}/{},setpts='{}'", clock.seconds, clock.frames, expression_for(stretches));
}

std::string stamping_flags(std::span<const double> times, FrameRate clock) {
    const double last = times[times.size() - 2];
    return fmt::format(
        R"(-fps_mode passthrough -enc_time_base:v {}/{} -bsf:v setts=pts=PTS:dts=DTS:duration=if(gte(PTS*TB\,{:f})\,round({:f}/TB)\,DURATION))",
        clock.seconds, clock.frames, last - 0.0005, times.back() - last);
}

std::string sound_input_flags(const Footage& footage, int descriptor) {
    return fmt::format("{} -itsoffset {:f} -i file:/proc/self/fd/{}", fmt::join(plain_input_flags(), " "),
                       footage.first_stamp - footage.zero, descriptor);
}

std::string sound_output_flags(const Footage& footage, const VideoFormat& format) {
    std::string flags(format.sound_flags);
    for (int track = 0; const Footage::Sound& sound : footage.sounds) {
        flags += fmt::format(" -map 1:{}", sound.stream);
        if (format.copied_sound.find(" " + sound.codec + " ") != std::string_view::npos)
            flags += fmt::format(" -c:a:{} copy", track);
        ++track;
    }
    return flags;
}

}  // namespace wm
