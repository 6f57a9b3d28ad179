// The sound of the kick.
#pragma once

#include "effects/sidechain/params.hpp"

namespace wm::sidechain {

class Drum {
  public:
    // The kick's samples, which are cached until a parameter of the sound changes. Below a strength of 1 the usual kick
    // is quieter.
    const Sound& sound(const Params& params, bool is_heavy, float strength = 1.0F) const {
        constexpr double usual_share = 0.75;  // of the heavy kick's peak
        const int level = is_heavy ? 0 : static_cast<int>(std::clamp(strength * levels + 0.5F, 1.0F, float{levels}));
        const float peak = is_heavy ? params.volume : static_cast<float>(usual_share * params.volume * level / levels);
        const float length = is_heavy ? params.click_ring_time : params.ring_time;
        return sounds_[level].get(
            {peak, length, params.start_pitch, params.end_pitch, params.sweep_time, params.burst_time},
            [&] { return synthesise(params, peak, length); });
    }

  private:
    // From 1 at the start of a sound to exactly 0 at its end, so that it stops without a pop.
    static double decay(double part) { return part < 1.0 ? std::exp(-2.5 * part) * (1.0 - part * part * part) : 0.0; }

    // A sine whose pitch falls, and a burst of noise that has been through two high-pass filters.
    static Sound synthesise(const Params& params, float peak, float length) {
        constexpr double turn = 2.0 * std::numbers::pi;
        constexpr double burst_cutoff = 2000.0;  // Hz
        constexpr double burst_level = 0.35;
        constexpr std::uint32_t burst_stream = 1;
        std::vector<float> samples(static_cast<std::size_t>(std::lround(length * sample_rate)));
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
            const double burst = time < params.burst_time ? burst_level * noise * decay(time / params.burst_time) : 0.0;
            samples[index] = static_cast<float>((std::sin(angle) + burst) * decay(time / length));
            loudest = std::max(loudest, std::abs(samples[index]));

            const double swept = std::min(time / params.sweep_time, 1.0);
            angle += turn * params.start_pitch * std::pow(params.end_pitch / params.start_pitch, swept) / sample_rate;
        }
        for (float& sample : samples) sample = sample / loudest * peak;
        return std::make_shared<const std::vector<float>>(std::move(samples));
    }

    static constexpr int levels = 8;
    std::array<Cached<Sound>, levels + 1> sounds_;  // the heavy kick, and then each level of the usual one
};

}  // namespace wm::sidechain
