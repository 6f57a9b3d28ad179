#include "hosts/export/soundtrack.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>

#include "hosts/common/console.hpp"
#include "hosts/common/mixer.hpp"
#include "hosts/common/sound_file.hpp"

namespace wm {
namespace {

using Pair = std::array<std::int16_t, 2>;

Error cannot_write() { return system_failure("a temporary file for the sound", "write", errno); }

struct Onset {
    Sound sound;
    std::int64_t start;  // in samples
};

// In order, up to `end` at least. A loop begins with the tails of the laps before it.
std::vector<Onset> listen(Stage& stage, bool loops, double end) {
    std::vector<Onset> onsets;
    if (!stage.effect().has_sound) return onsets;
    const std::int64_t lap = samples_in(stage.length());
    stage.play_to(loops ? stage.length() : end);
    for (const Signal& signal : stage.signals()) {
        if (!signal.sound) continue;
        const std::int64_t start = samples_in(signal.time);
        onsets.push_back({signal.sound, start});
        for (std::int64_t earlier = start - lap; loops && earlier + std::ssize(*signal.sound) > 0; earlier -= lap) {
            onsets.push_back({signal.sound, earlier});
        }
    }
    std::ranges::stable_sort(onsets, {}, &Onset::start);
    return onsets;
}

std::int16_t mixed(std::int16_t track, float own) {
    return static_cast<std::int16_t>(std::clamp<long>(track + std::lrint(own * INT16_MAX), INT16_MIN, INT16_MAX));
}

}  // namespace

Result<Soundtrack> Soundtrack::open() {
    Soundtrack track;
    track.file_.reset(std::tmpfile());
    if (!track.file_) return cannot_write();
    return track;
}

Status Soundtrack::append(const Scene& scene, Stage& stage, double from, double to) {
    // A part is cut from the track as it decodes from its start, so parts meet to the sample.
    Owned<std::FILE, std::fclose> audio;
    if (!scene.audio.empty()) {
        auto decoded = decode_for_playing(scene.audio, to + 1.0);
        if (!decoded) return decoded.error();
        audio = std::move(*decoded);
        std::fseek(audio.get(), samples_in(from) * std::int64_t{sizeof(Pair)}, SEEK_SET);
    }

    const std::vector<Onset> onsets = listen(stage, scene.loop, to);
    auto next = onsets.begin();
    Mixer mixer;
    std::vector<float> own;
    std::vector<Pair> pairs;
    for (std::int64_t first = samples_in(from); first < samples_in(to); first += sample_rate) {
        own.resize(std::min<std::int64_t>(sample_rate, samples_in(to) - first));
        for (; next != onsets.end() && next->start < first + std::ssize(own); ++next) {
            mixer.add(next->sound, next->start - samples_in(from));
        }
        mixer.mix(own);
        pairs.assign(own.size(), {});
        // Past its end, the track is silence.
        if (audio && std::fread(pairs.data(), sizeof(Pair), pairs.size(), audio.get()) < pairs.size()) audio.reset();
        for (std::size_t at = 0; at < own.size(); ++at) {
            pairs[at] = {mixed(pairs[at][0], own[at]), mixed(pairs[at][1], own[at])};
        }
        if (std::fwrite(pairs.data(), sizeof(Pair), pairs.size(), file_.get()) != pairs.size()) return cannot_write();
    }
    if (std::fflush(file_.get()) != 0) return cannot_write();
    return {};
}

int Soundtrack::descriptor() {
    std::rewind(file_.get());
    return fileno(file_.get());
}

}  // namespace wm
