#include "hosts/common/sound_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/limits.hpp"
#include "core/output_event.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/media_file.hpp"
#include "media/level_meter.hpp"
#include "media/onsets.hpp"
#include "platform/file_error.hpp"

namespace wm {
namespace {

constexpr std::string_view any_sound = "a sound file such as WAV, MP3, FLAC, Ogg or M4A";
constexpr double longest_song = 600.0;  // seconds; a shorter track is spared the check of its length

// ffmpeg's filter that mixes a track to stereo, so that the beats come from just what is heard.
std::string downmix(const Value& stream) {
    const auto channels = static_cast<int>(number_in(&stream, "channels"));
    // ffmpeg's default mix leaves out the LFE channel, which may be the only one that holds the kick drum.
    if (channels <= 8) return "aresample=lfe_mix_level=1";
    // ffmpeg has no mix for more than eight channels, as a field recorder makes, so they go left and right in turn.
    std::array<std::string, 2> sides{"c0", "c1"};
    for (int channel = 2; channel < channels; ++channel) sides[channel % 2] += fmt::format("+c{}", channel);
    return fmt::format("pan=stereo|c0<{}|c1<{}", sides[0], sides[1]);
}

struct SoundTrack {
    std::string file;
    int index = 0;  // among all the file's streams
    std::string downmix;
    double delay = 0.0;  // seconds after the file's picture begins
};

Result<SoundTrack> choose_track(const std::string& file, std::optional<int> index = {}) {
    const Result<Value> found = probe(file, any_sound, "format=start_time:stream=channels,start_time");
    if (!found) return found.error();
    std::vector<const Value*> streams = streams_of(*found, "audio");
    if (index) std::erase_if(streams, [&](const Value* stream) { return number_in(stream, "index") != *index; });
    if (streams.empty()) return file_error(file, "has no sound in it");
    const Value& stream = *streams.front();
    return SoundTrack{file, static_cast<int>(number_in(&stream, "index")), downmix(stream),
                      number_in(&stream, "start_time") - number_in(found->find("format"), "start_time")};
}

struct Decoding {
    const char* format = "f32le";
    int rate = OnsetFinder::rate;
    double from = 0.0;
    double seconds = limits::seconds + 1.0;
    int output = ChildOptions::piped;
};

Result<Child> start_decoding(const SoundTrack& track, const Decoding& how) {
    std::vector<std::string> words{"ffmpeg", "-nostdin"};
    std::string filters = track.downmix;
    if (how.from > 0.0) {
        words.insert(words.end(), {"-ss", fmt::format("{:f}", how.from)});
    } else if (track.delay > 0.001) {
        filters = fmt::format("asetpts=PTS-STARTPTS,adelay={:.0f}:all=1,{}", 1000.0 * track.delay, filters);
    }
    return start_on(track.file, std::move(words),
                    {"-map", fmt::format("0:{}", track.index), "-t", fmt::format("{:f}", how.seconds), "-af", filters,
                     "-ac", "2", "-ar", std::to_string(how.rate), "-f", how.format, "pipe:1"},
                    {.output = how.output});
}

// Checks the track's length by seeking past the limit, which is far quicker than decoding a day of sound.
bool goes_past_limit(const SoundTrack& track) {
    const auto ffmpeg = start_decoding(track, {.from = limits::seconds + 1.0, .seconds = 1.0});
    char byte = 0;
    return ffmpeg && read(ffmpeg->output.number(), &byte, 1) == 1;
}

// A WAV that was written to a pipe states no length, so it always seems to be cut short.
bool tells_of_damage(const std::string& said) {
    const auto has = [&](const char* words) { return said.find(words) != std::string::npos; };
    return has("[error] ") || (has("corrupt") && !has("maximum wav data size"));
}

}  // namespace

Result<Rhythm> read_rhythm(const std::string& file) {
    if (Status readable = check_media_file(file); !readable) return readable.error();
    const Result<SoundTrack> track = choose_track(file);
    if (!track) return track.error();
    auto ffmpeg = start_decoding(*track, {});
    if (!ffmpeg) return ffmpeg.error();

    // A FILE is used because fread, unlike read, never stops in the middle of a sample.
    const Owned<std::FILE, std::fclose> samples(fdopen(fcntl(ffmpeg->output.number(), F_DUPFD_CLOEXEC, 0), "rb"));
    if (!samples) return system_failure(file, "decode", errno);
    const Error too_long = file_error(file, "is longer than the limit of 24 hours");
    OnsetFinder finder(2);
    LevelMeter meter;
    std::array<float, 8192> block{};
    while (const std::size_t count = std::fread(block.data(), sizeof(float), block.size(), samples.get())) {
        const bool was_a_song = finder.seconds() < longest_song;
        finder.feed({block.data(), count});
        meter.feed({block.data(), count});
        if (was_a_song && finder.seconds() >= longest_song && goes_past_limit(*track)) return too_long;
    }

    if (const Status ended = ffmpeg->finish(); !ended) return undecodable(file, any_sound, *ffmpeg, ended.error());
    if (finder.seconds() == 0.0) return file_error(file, "is damaged, or has no sound in it");
    if (finder.seconds() > limits::seconds) return too_long;
    Rhythm rhythm{finder.beats(), finder.seconds(), meter.levels()};
    if (tells_of_damage(ffmpeg->said())) {
        rhythm.warning = fmt::format("{}: is damaged or cut short; the {:.1f} s that could be decoded are used", file,
                                     rhythm.seconds);
    }
    return rhythm;
}

Result<Owned<std::FILE, std::fclose>> decode_for_playing(const std::string& file, std::optional<double> seconds,
                                                         std::optional<int> stream) {
    Owned<std::FILE, std::fclose> decoded(std::tmpfile());
    if (!decoded) return system_failure("a temporary file for the sound", "write", errno);
    const Result<SoundTrack> track = choose_track(file, stream);
    if (!track) return track.error();
    auto ffmpeg =
        start_decoding(*track, {"s16le", sample_rate, 0.0, seconds.value_or(limits::seconds), fileno(decoded.get())});
    if (!ffmpeg) return ffmpeg.error();
    if (const Status ended = ffmpeg->finish(); !ended) {
        const std::string cause = first_error(ffmpeg->said());
        return about_file(file, cause.empty() ? ended.error() : failure("ffmpeg failed: " + cause));
    }
    return decoded;
}

}  // namespace wm
