#include "hosts/common/sound_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <array>
#include <filesystem>
#include <fstream>

#include "core/limits.hpp"
#include "core/signal.hpp"
#include "hosts/common/child.hpp"
#include "hosts/common/console.hpp"
#include "media/onsets.hpp"
#include "platform/file_error.hpp"

namespace wm {
namespace {

// Those that hold their own sound, unlike hls, dash and concat.
constexpr const char* formats = "aac,ac3,aiff,ape,asf,au,avi,caf,eac3,flac,flv,matroska,mov,mp3,mpegts,ogg,w64,wav,wv";

constexpr double longest_song = 600.0;  // seconds; a shorter track is spared the check of its length

// It is read again for playing and for the video, so a pipe will not do.
Status check_readable(const std::string& file) {
    if (file.find('\0') != std::string::npos) return file_error(file, "is not a file name");
    std::error_code error;
    const bool is_plain = std::filesystem::is_regular_file(file, error);
    if (!error && !is_plain) return file_error(file, "is not a plain file; save the sound to one first");
    if (!error && !std::ifstream(file)) error.assign(errno, std::generic_category());
    if (error) return file_error(file, "cannot be read: " + error.message());
    return {};
}

struct Decoding {
    const char* format = "f32le";
    int channels = 1;
    int rate = OnsetFinder::rate;
    double from = 0.0;
    double seconds = limits::seconds + 1.0;
    int output = ChildOptions::piped;
};

Result<Child> start_decoding(const std::string& file, const Decoding& how) {
    std::vector<std::string> words{"ffmpeg", "-nostdin", "-loglevel", "level+warning"};
    if (how.from > 0.0) words.insert(words.end(), {"-ss", fmt::format("{:f}", how.from)});
    for (std::string& word : sound_input(file)) words.push_back(std::move(word));
    words.insert(words.end(),
                 {"-map", "0:a:0", "-t", fmt::format("{:f}", how.seconds), "-ac", std::to_string(how.channels), "-ar",
                  std::to_string(how.rate), "-f", how.format, "pipe:1"});
    auto ffmpeg = Child::start(words, {.output = how.output});
    if (!ffmpeg) return about_file(file, ffmpeg.error());
    return ffmpeg;
}

// By seeking, which is far quicker than listening for a day.
bool goes_past_limit(const std::string& file) {
    const auto ffmpeg = start_decoding(file, {.from = limits::seconds + 1.0, .seconds = 1.0});
    char byte = 0;
    return ffmpeg && read(ffmpeg->output.number(), &byte, 1) == 1;
}

// The words of ffmpeg's first error, or nothing.
std::string first_error(const std::string& said) {
    const std::size_t tag = std::min(said.find("[error] "), said.find("[fatal] "));
    if (tag == std::string::npos) return {};
    const std::size_t start = said.find(' ', tag) + 1;
    return said.substr(start, said.find('\n', start) - start);
}

Error undecodable(const std::string& file, const std::string& said, const Error& ending) {
    const std::string cause = first_error(said);
    if (cause.empty()) return about_file(file, ending);
    if (cause.find("matches no streams") != std::string::npos) return file_error(file, "has no sound in it");
    return file_error(file, "is damaged, or is not a sound file such as WAV, MP3, FLAC, Ogg or M4A");
}

// A WAV that was written to a pipe states no length, so it always seems to be cut short.
bool tells_of_damage(const std::string& said) {
    const auto has = [&](const char* words) { return said.find(words) != std::string::npos; };
    return has("[error] ") || (has("corrupt") && !has("maximum wav data size"));
}

}  // namespace

std::vector<std::string> sound_input(const std::string& file) {
    return {"-protocol_whitelist", "file", "-format_whitelist", formats, "-i", "file:" + file};
}

Result<Rhythm> read_rhythm(const std::string& file) {
    if (Status readable = check_readable(file); !readable) return readable.error();
    auto ffmpeg = start_decoding(file, {});
    if (!ffmpeg) return ffmpeg.error();

    // Through a stream, which never stops in the middle of a sample.
    const Owned<std::FILE, std::fclose> samples(fdopen(fcntl(ffmpeg->output.number(), F_DUPFD_CLOEXEC, 0), "rb"));
    if (!samples) return system_failure(file, "decode", errno);
    const Error too_long = file_error(file, "is longer than the limit of 24 hours");
    OnsetFinder finder;
    std::array<float, 8192> block{};
    while (const std::size_t count = std::fread(block.data(), sizeof(float), block.size(), samples.get())) {
        const bool was_a_song = finder.seconds() < longest_song;
        finder.feed({block.data(), count});
        if (was_a_song && finder.seconds() >= longest_song && goes_past_limit(file)) return too_long;
    }

    if (const Status ended = ffmpeg->finish(); !ended) return undecodable(file, ffmpeg->said(), ended.error());
    if (finder.seconds() == 0.0) return file_error(file, "is damaged, or has no sound in it");
    if (finder.seconds() > limits::seconds) return too_long;
    Rhythm rhythm{finder.beats(), finder.seconds()};
    if (tells_of_damage(ffmpeg->said())) {
        rhythm.warning = fmt::format("{}: is damaged or cut short; the {:.1f} s that could be decoded are used", file,
                                     rhythm.seconds);
    }
    return rhythm;
}

Result<Owned<std::FILE, std::fclose>> decode_for_playing(const std::string& file, std::optional<double> seconds) {
    Owned<std::FILE, std::fclose> decoded(std::tmpfile());
    if (!decoded) return system_failure("a temporary file for the sound", "write", errno);
    auto ffmpeg =
        start_decoding(file, {"s16le", 2, sample_rate, 0.0, seconds.value_or(limits::seconds), fileno(decoded.get())});
    if (!ffmpeg) return ffmpeg.error();
    if (const Status ended = ffmpeg->finish(); !ended) {
        const std::string cause = first_error(ffmpeg->said());
        return about_file(file, cause.empty() ? ended.error() : failure("ffmpeg failed: " + cause));
    }
    return decoded;
}

}  // namespace wm
