#include "media/level_meter.hpp"

#include <utility>

#include "media/onsets.hpp"

namespace wm {
namespace {

constexpr int samples_a_tick = 2 * OnsetFinder::rate / 60;
// 1 - exp(-2 pi f / rate), for corners at 180 Hz and 3 kHz.
constexpr float bass_share = 0.09F;
constexpr float treble_share = 0.79F;
// A level rises at once, and then keeps this share in each tick, which halves it in a tenth of a second.
constexpr float kept = 0.89F;
constexpr double loud_rank = 0.98;  // the share of ticks that stay under a band's full level
// A band that the sound lacks must not be raised to full level: its full level is at least this share of the whole's.
constexpr float least_band = 0.1F;
constexpr float silence = 1e-3F;

}  // namespace

float LevelMeter::LowPass::step(float sample, float share) {
    // The offset keeps a long silence out of the slow denormals.
    first += share * (sample + 1e-12F - first);
    return second += share * (first - second);
}

void LevelMeter::feed(std::span<const float> samples) {
    for (const float given : samples) {
        const float sample = std::isfinite(given) ? std::clamp(given, -4.0F, 4.0F) : 0.0F;
        const float bass = bass_[samples_ % 2].step(sample, bass_share);
        const float lower = below_treble_[samples_ % 2].step(sample, treble_share);
        const std::array parts{sample, bass, lower - bass, sample - lower};
        for (std::size_t band = 0; band < parts.size(); ++band) power_[band] += parts[band] * parts[band];
        if (++samples_ < samples_a_tick) continue;
        samples_ = 0;
        const auto last = amplitudes_.empty() ? decltype(power_){} : amplitudes_.back();
        for (std::size_t band = 0; band < parts.size(); ++band)
            power_[band] = std::max(std::sqrt(power_[band] / samples_a_tick), kept * last[band]);
        amplitudes_.push_back(std::exchange(power_, {}));
    }
}

SoundLevels LevelMeter::levels() const {
    SoundLevels found{std::vector<std::uint8_t>(amplitudes_.size() * band_names.size())};
    std::vector<float> sorted(amplitudes_.size());
    float least_full = silence;
    for (std::size_t band = 0; band < band_names.size() && !sorted.empty(); ++band) {
        std::ranges::transform(amplitudes_, sorted.begin(), [&](const auto& tick) { return tick[band]; });
        const auto loud = sorted.begin() + static_cast<std::ptrdiff_t>(loud_rank * static_cast<double>(sorted.size()));
        std::ranges::nth_element(sorted, loud);
        const float full = std::max(*loud, least_full);
        if (band == 0) least_full = least_band * full;
        for (std::size_t tick = 0; tick < amplitudes_.size(); ++tick) {
            found.bytes[tick * band_names.size() + band] =
                static_cast<std::uint8_t>(std::lround(255.0F * std::min(amplitudes_[tick][band] / full, 1.0F)));
        }
    }
    return found;
}

}  // namespace wm
