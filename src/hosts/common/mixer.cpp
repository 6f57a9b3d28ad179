#include "hosts/common/mixer.hpp"

#include <algorithm>
#include <cmath>

namespace wm {
namespace {

// Above this level, the sum of overlapping sounds is softly limited instead of clipped.
constexpr float knee = 0.8F;

float limited(float sample) {
    const float excess = std::abs(sample) - knee;
    return excess <= 0.0F ? sample : std::copysign(knee + (1.0F - knee) * std::tanh(excess / (1.0F - knee)), sample);
}

}  // namespace

std::int64_t samples_in(double seconds) { return std::llround(seconds * sample_rate); }

void Mixer::add(Sound sound, std::int64_t start) {
    std::erase_if(voices_, [&](const Voice& voice) { return voice.start + std::ssize(*voice.sound) <= position_; });
    voices_.push_back({std::move(sound), start});
}

void Mixer::mix(std::span<float> samples) {
    std::ranges::fill(samples, 0.0F);
    for (const Voice& voice : voices_) {
        const std::int64_t end = std::min(position_ + std::ssize(samples), voice.start + std::ssize(*voice.sound));
        for (std::int64_t at = std::max(position_, voice.start); at < end; ++at) {
            samples[at - position_] += (*voice.sound)[at - voice.start];
        }
    }
    std::ranges::transform(samples, samples.begin(), limited);
    position_ += std::ssize(samples);
}

}  // namespace wm
