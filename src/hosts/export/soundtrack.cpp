#include "hosts/export/soundtrack.hpp"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <functional>
#include <tuple>

#include "core/limits.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/mixer.hpp"
#include "hosts/common/sound_file.hpp"

namespace wm {
namespace {

Error cannot_write() { return system_failure("a temporary file for the sound", "write", errno); }

struct Onset {
    Sound sound;
    std::int64_t start;  // in samples
};

// Gives, in order, at least all the sounds that can be heard between `from` and `to`. A loop begins with the tails of
// sounds from its earlier passes.
std::vector<Onset> onsets_of(ScenePlayer& player, bool loops, double from, double to) {
    std::vector<Onset> onsets;
    if (!player.has_sound()) return onsets;
    const double length = player.length();
    const std::int64_t lap = samples_in(length);
    // Sounds are raised only by playing, which simulates every tick. So this seeks past the time whose sounds have died
    // away.
    const auto collect = [&](double first, double last) {
        if (first > player.time()) player.seek(first);
        player.play_to(last);
        for (const OutputEvent& event : player.output_events()) {
            if (!event.sound) continue;
            check(std::ssize(*event.sound) <= samples_in(limits::sound_seconds),
                  "an effect's sound is within the limit");
            const std::int64_t start = samples_in(event.time);
            onsets.push_back({event.sound, start});
            for (std::int64_t earlier = start - lap; loops && earlier + std::ssize(*event.sound) > 0; earlier -= lap) {
                onsets.push_back({event.sound, earlier});
            }
        }
    };
    collect(from - limits::sound_seconds, loops ? std::min(to, length) : to);
    if (loops && from < limits::sound_seconds) collect(length - limits::sound_seconds, length);
    std::ranges::stable_sort(onsets, {}, &Onset::start);
    return onsets;
}

// Writes the samples from `first` to `end`. `fill` is given a second of silence at a time, and adds the sound to it.
Status write_samples(std::FILE* file, std::int64_t first, std::int64_t end,
                     const std::function<void(std::span<SamplePair>)>& fill) {
    std::vector<SamplePair> pairs;
    for (; first < end; first += sample_rate) {
        pairs.assign(std::min<std::int64_t>(sample_rate, end - first), {});
        fill(pairs);
        if (std::fwrite(pairs.data(), sizeof(SamplePair), pairs.size(), file) != pairs.size()) return cannot_write();
    }
    return std::fflush(file) == 0 && std::fseek(file, 0, SEEK_SET) == 0 ? Status() : cannot_write();
}

// The track is always decoded from its start and then cut, so that separately rendered parts join exactly.
Status write_track(std::FILE* file, const LoadedScene& loaded, std::optional<int> stream, double from, double to) {
    const auto decoded = decode_for_playing(loaded.sound_file(), to + 1.0, stream);
    if (!decoded) return decoded.error();
    const std::int64_t lap = std::max<std::int64_t>(samples_in(loaded.sound_lap().value_or(2.0 * limits::seconds)), 1);
    std::int64_t position = samples_in(from);
    return write_samples(file, position, samples_in(to), [&](std::span<SamplePair> pairs) {
        for (std::size_t count = 0; !pairs.empty(); pairs = pairs.subspan(count), position += std::ptrdiff_t(count)) {
            count = std::min<std::size_t>(pairs.size(), lap - position % lap);
            std::ignore = pread(fileno(decoded->get()), pairs.data(), count * sizeof(SamplePair),
                                position % lap * std::int64_t{sizeof(SamplePair)});
        }
    });
}

Status write_own_sound(std::FILE* file, const std::vector<Onset>& onsets, double from, double to) {
    const std::int64_t first = samples_in(from);
    auto next = onsets.begin();
    Mixer mixer;
    std::vector<float> mixed;
    return write_samples(file, first, samples_in(to), [&](std::span<SamplePair> pairs) {
        for (; next != onsets.end() && next->start - first < mixer.position() + std::ssize(pairs); ++next) {
            mixer.add(next->sound, next->start - first);
        }
        mixed.resize(pairs.size());
        mixer.mix(mixed);
        for (std::size_t at = 0; at < pairs.size(); ++at) {
            pairs[at].fill(static_cast<std::int16_t>(std::lrint(mixed[at] * INT16_MAX)));
        }
    });
}

}  // namespace

Result<std::vector<Soundtrack>> record_soundtracks(const LoadedScene& loaded, ScenePlayer& player, double from,
                                                   double to) {
    const bool is_from_footage = loaded.scene.audio.empty() && !loaded.sound_file().empty();
    std::vector<Soundtrack> tracks(is_from_footage ? loaded.footage->sounds.size() : 1);
    for (std::size_t number = 0; Soundtrack & track : tracks) {
        track.file.reset(std::tmpfile());
        if (!track.file) return cannot_write();
        std::optional<int> stream;
        if (is_from_footage) {
            const Footage::Sound& sound = loaded.footage->sounds[number++];
            stream = sound.stream;
            track.language = sound.language;
        }
        const Status written =
            loaded.sound_file().empty()
                ? write_own_sound(track.file.get(), onsets_of(player, loaded.scene.loop, from, to), from, to)
                : write_track(track.file.get(), loaded, stream, from, to);
        if (!written) return written.error();
    }
    return tracks;
}

}  // namespace wm
