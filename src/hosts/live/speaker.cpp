#include "hosts/live/speaker.hpp"

#include <SDL.h>
#include <fcntl.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "hosts/common/descriptor.hpp"

namespace wm {
namespace {

constexpr int block_length = 256;  // 5 ms, which is the most that a sound can be delayed

// If the track and the picture drift further apart than this many seconds, the track jumps. Sound servers ask for
// samples in bursts, so a much lower limit would make it stutter.
constexpr double most_drift = 0.06;

}  // namespace

Speaker::~Speaker() {
    if (device_.value_or(0) != 0) SDL_CloseAudioDevice(*device_);
}

void Speaker::play(std::span<const OutputEvent> events, double since) {
    for (const OutputEvent& event : events) {
        if (!event.sound || track_ || muted || !has_device()) continue;
        SDL_LockAudioDevice(*device_);
        mixer_.add(event.sound, mixer_.position() + samples_in(std::max(event.time - since, 0.0)));
        SDL_UnlockAudioDevice(*device_);
    }
}

Status Speaker::load_track(const LoadedScene& loaded) {
    if (loaded.sound_file().empty()) return {};
    // A loop may be a little longer than its duration, through rounding, so for a loop the whole track is decoded.
    auto decoded = decode_for_playing(loaded.sound_file(), loaded.scene.loop ? std::nullopt : loaded.duration());
    own_lap_ = loaded.sound_lap();
    if (!decoded) return decoded.error();
    track_ = std::move(*decoded);
    return {};
}

void Speaker::follow(std::optional<double> time, std::optional<double> lap) {
    if (!track_ || (muted && !device_) || !has_device()) return;
    if (!lap) lap = own_lap_;
    SDL_LockAudioDevice(*device_);
    lap_ = lap ? std::max<std::int64_t>(samples_in(*lap), 1) : INT64_MAX;
    if (!time || muted) {
        position_.reset();
    } else if (!position_ || std::abs(*position_ - samples_in(*time)) > samples_in(most_drift)) {
        position_ = samples_in(*time);
    }
    SDL_UnlockAudioDevice(*device_);
}

// Runs on the audio device's thread. A track is played in stereo, and the player's own sounds in mono.
void Speaker::fill(std::span<float> samples) {
    if (!track_) return mixer_.mix(samples);
    while (!samples.empty()) {
        const std::int64_t in_lap = position_.value_or(0) % lap_;
        const auto count = std::min<std::size_t>({block_length, samples.size() / 2, std::size_t(lap_ - in_lap)});
        std::array<SamplePair, block_length> track{};
        if (position_) {
            // What lies past the track's end stays silent.
            std::ignore =
                pread(fileno(track_.get()), track.data(), count * sizeof(SamplePair), in_lap * sizeof(SamplePair));
            *position_ += count;
        }
        for (std::size_t at = 0; at < 2 * count; ++at) {
            samples[at] = static_cast<float>(track[at / 2][at % 2]) / 32768.0F;
        }
        samples = samples.subspan(2 * count);
    }
}

bool Speaker::has_device() {
    if (!device_) device_ = open_device();
    return *device_ != 0;
}

std::uint32_t Speaker::open_device() {
    SDL_AudioSpec wanted{};
    wanted.freq = sample_rate;
    wanted.format = AUDIO_F32SYS;
    wanted.channels = track_ ? 2 : 1;
    wanted.samples = block_length;
    wanted.userdata = this;
    wanted.callback = [](void* speaker, Uint8* bytes, int count) {
        static_cast<Speaker*>(speaker)->fill({reinterpret_cast<float*>(bytes), count / sizeof(float)});
    };

    // ALSA prints a page of complaints on a machine with no sound card.
    const Descriptor errors(dup(STDERR_FILENO));
    dup2(Descriptor(open("/dev/null", O_WRONLY)).number(), STDERR_FILENO);
    const SDL_AudioDeviceID device =
        SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0) : 0;
    dup2(errors.number(), STDERR_FILENO);
    if (device != 0) SDL_PauseAudioDevice(device, 0);
    return device;
}

}  // namespace wm
