#include "hosts/page/packed_track.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <cerrno>

#include "core/limits.hpp"
#include "hosts/common/child.hpp"
#include "hosts/common/console.hpp"
#include "hosts/page/data_url.hpp"
#include "platform/base64.hpp"
#include "platform/file_error.hpp"
#include "platform/json.hpp"
#include "platform/read_file.hpp"

namespace wm {
namespace {

// Bits a second. A long track gets fewer, so that it fits.
constexpr double usual_bit_rate = 192'000.0;
constexpr double least_bit_rate = 32'000.0;
// Base64 adds a third, and the pictures need some room too.
constexpr double most_bits = 8.0 * 0.625 * limits::file_bytes;

// MP3 is the one compressed format that every browser decodes.
Result<std::string> as_mp3(const std::string& file, double seconds) {
    const double bit_rate = std::min(most_bits / seconds, usual_bit_rate);
    if (bit_rate < least_bit_rate) {
        return file_error(file, fmt::format("a page has room for {:.0f} minutes of sound; use --duration or --mute",
                                            most_bits / least_bit_rate / 60.0));
    }
    const auto samples = decode_for_playing(file, seconds);
    if (!samples) return samples.error();
    std::rewind(samples->get());

    // Not a pipe, since ffmpeg goes back to write the header that lets a browser skip the encoder's delay.
    const Descriptor mp3(memfd_create("sound", MFD_CLOEXEC));
    if (!mp3) return system_failure(file, "encode", errno);
    std::vector<std::string> words{"ffmpeg", "-nostdin", "-loglevel", "error", "-y"};
    words.insert(words.end(), {"-f", "s16le", "-ar", std::to_string(sample_rate), "-ac", "2", "-i", "pipe:0"});
    words.insert(words.end(), {"-c:a", "libmp3lame", "-abr", "1", "-b:a", fmt::format("{:.0f}", bit_rate)});
    words.insert(words.end(), {"-id3v2_version", "0", "-bitexact", "-f", "mp3", "file:/dev/stdout"});
    auto ffmpeg = Child::start(words, {.input = fileno(samples->get()), .output = mp3.number()});
    if (!ffmpeg) return about_file(file, ffmpeg.error());
    if (const Status ended = ffmpeg->finish(); !ended) return about_file(file, ended.error());
    return read_file(fmt::format("/proc/self/fd/{}", mp3.number()));
}

}  // namespace

Result<std::string> packed_track(const LoadedScene& loaded, double end) {
    const double seconds = std::min(loaded.track->seconds, end);
    Value::Array beats;
    for (const Event& beat : loaded.track->beats) {
        if (beat.tick >= ticks_until(seconds)) break;
        beats.emplace_back(Value::Array{static_cast<double>(beat.tick), std::get<Beat>(beat.what).strength});
    }
    Value track = Value::Object{{"seconds", seconds}, {"beats", std::move(beats)}};
    const auto follows = [](const SceneLayer& layer) {
        return std::ranges::any_of(layer.curves, [](const Curve& one) { return one.follows.has_value(); });
    };
    if (follows(loaded.scene) || std::ranges::any_of(loaded.scene.layers, follows)) {
        const std::vector<std::uint8_t>& levels = loaded.track->levels.bytes;
        const std::size_t count =
            std::min(levels.size(), band_names.size() * static_cast<std::size_t>(ticks_until(seconds)));
        track["levels"] = in_base64(std::span(levels.data(), count));
    }
    if (!loaded.scene.mute) {
        const Result<std::string> mp3 = as_mp3(loaded.scene.audio, seconds);
        if (!mp3) return mp3.error();
        track["sound"] = data_url("audio/mpeg", *mp3);
    }
    return json_url(to_json(track));
}

}  // namespace wm
