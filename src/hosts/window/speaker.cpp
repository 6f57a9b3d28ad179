#include "hosts/window/speaker.hpp"

#include <SDL.h>
#include <fcntl.h>

#include "hosts/common/descriptor.hpp"

namespace wm {

Speaker::~Speaker() {
    if (device_.value_or(0) != 0) SDL_CloseAudioDevice(*device_);
}

void Speaker::play(std::span<const Signal> signals, double since) {
    for (const Signal& signal : signals) {
        if (!signal.sound || muted) continue;
        if (!device_) device_ = open_device();
        if (*device_ == 0) return;
        SDL_LockAudioDevice(*device_);
        mixer_.add(signal.sound, mixer_.position() + samples_in(std::max(signal.time - since, 0.0)));
        SDL_UnlockAudioDevice(*device_);
    }
}

std::uint32_t Speaker::open_device() {
    SDL_AudioSpec wanted{};
    wanted.freq = sample_rate;
    wanted.format = AUDIO_F32SYS;
    wanted.channels = 1;
    wanted.samples = 256;  // 5 ms, which is as late as a kick can be
    wanted.userdata = &mixer_;
    wanted.callback = [](void* mixer, Uint8* bytes, int count) {
        static_cast<Mixer*>(mixer)->mix({reinterpret_cast<float*>(bytes), count / sizeof(float)});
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
