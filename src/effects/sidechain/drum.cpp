#include "effects/sidechain/drum.hpp"

#include <numbers>

#include "core/random.hpp"

namespace wm::sidechain {
namespace {

constexpr double turn = 2.0 * std::numbers::pi;
constexpr double usual_share = 0.75;     // of a click's peak
constexpr double burst_cutoff = 2000.0;  // Hz
constexpr double burst_level = 0.35;
constexpr std::uint32_t burst_stream = 1;

// From 1 at the start of a sound to exactly 0 at its end, so that it stops without a pop.
double dying(double part) { return part < 1.0 ? std::exp(-2.5 * part) * (1.0 - part * part * part) : 0.0; }

std::vector<float> synthesise(const Tuning& tuning) {
    std::vector<float> samples(static_cast<std::size_t>(std::lround(tuning.ring_time * sample_rate)));
    const double smoothing = 1.0 - std::exp(-turn * burst_cutoff / sample_rate);
    double angle = 0.0;
    std::array<double, 2> lows{};
    float loudest = 0.0F;
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const double time = static_cast<double>(index) / sample_rate;
        double noise = 2.0 * unit_interval(hash(0, burst_stream, static_cast<TickIndex>(index))) - 1.0;
        for (double& low : lows) {
            low += smoothing * (noise - low);
            noise -= low;
        }
        const double burst = time < tuning.burst_time ? burst_level * noise * dying(time / tuning.burst_time) : 0.0;
        samples[index] = static_cast<float>((std::sin(angle) + burst) * dying(time / tuning.ring_time));
        loudest = std::max(loudest, std::abs(samples[index]));

        const double swept = std::min(time / tuning.sweep_time, 1.0);
        angle += turn * tuning.start_pitch * std::pow(tuning.end_pitch / tuning.start_pitch, swept) / sample_rate;
    }
    for (float& sample : samples) sample = sample / loudest * tuning.peak;
    return samples;
}

}  // namespace

const Sound& Drum::sound(const Params& params, Weight weight, float strength) {
    const bool heavy = weight == Weight::heavy;
    const int level = heavy ? 0 : static_cast<int>(std::clamp(strength * levels + 0.5F, 1.0F, float{levels}));
    const Tuning wanted{
        .peak = heavy ? params.volume : static_cast<float>(usual_share * params.volume * level / levels),
        .start_pitch = params.start_pitch,
        .end_pitch = params.end_pitch,
        .sweep_time = params.sweep_time,
        .burst_time = params.burst_time,
        .ring_time = heavy ? params.click_ring_time : params.ring_time};
    auto& [tuning, sound] = made_[level];
    if (tuning != wanted) sound = std::make_shared<const std::vector<float>>(synthesise(wanted));
    tuning = wanted;
    return sound;
}

}  // namespace wm::sidechain
