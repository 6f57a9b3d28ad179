// Instruments for making music whose every onset is known.
#pragma once

#include <cmath>
#include <numbers>
#include <random>
#include <vector>

#include "media/onsets.hpp"

namespace wm {

// Its pitch falls from `high` to `low` hertz. Times are those in which a thing falls to 1/e.
struct KickDrum {
    double high, low, glide, decay, click, drive;
};

class Band {
  public:
    static constexpr double turn = 2.0 * std::numbers::pi;
    static constexpr double rate = OnsetFinder::rate;

    explicit Band(double seconds, unsigned seed = 1)
        : samples(static_cast<std::size_t>(seconds * rate)), random_(seed) {}

    void kick(double at, const KickDrum& drum, double gain) {
        add(at, 5.0 * drum.decay, [&](double t) {
            const double cycles =
                drum.low * t + (drum.high - drum.low) * drum.glide * (1.0 - std::exp(-t / drum.glide));
            const double body = std::tanh(drum.drive * std::sin(turn * cycles) * std::exp(-t / drum.decay));
            return gain * (body / std::tanh(drum.drive) + drum.click * noise() * std::exp(-t / 0.004));
        });
    }

    // A sawtooth through a filter that closes, as in a synthesiser's bass or a plucked string.
    void note(double at, double length, double hertz, double gain, double decay, int harmonics, double attack = 0.004) {
        add(at, length, [&](double t) {
            double sum = 0.0;
            for (int n = 1; n <= harmonics; ++n) {
                sum += std::sin(turn * hertz * n * t) / n * std::exp(-t * (0.6 + 0.4 * n) / decay);
            }
            return gain * sum * std::min({t / attack, (length - t) / std::max(attack, 0.01), 1.0});
        });
    }

    // Detuned pairs, which beat.
    void pad(double at, double length, double root, double gain) {
        for (const double ratio : {1.0, 1.189, 1.498}) {
            for (const double detune : {0.996, 1.004}) note(at, length, root * ratio * detune, gain, 100.0, 2, 0.25);
        }
    }

    void hat(double at, double gain, double decay) {
        double before = 0.0;
        add(at, 5.0 * decay, [&](double t) {
            const double now = noise();
            return gain * (now - std::exchange(before, now)) * std::exp(-t / decay);
        });
    }

    void snare(double at, double gain) {
        add(at, 0.3, [&](double t) {
            return gain * (0.6 * std::sin(turn * 195.0 * t) * std::exp(-t / 0.04) + noise() * std::exp(-t / 0.06));
        });
    }

    // Turns down all that there is so far, as a compressor keyed by a kick does.
    void duck(double at, double length) {
        for (int n = 0; n < length * rate && at * rate + n < static_cast<double>(samples.size()); ++n) {
            const double t = n / rate;
            samples[static_cast<std::size_t>(at * rate) + n] *= 1.0 - 0.9 * std::min(t / 0.003, 1.0 - t / length);
        }
    }

    template <typename Voice>
    void add(double at, double length, Voice voice) {
        const auto first = static_cast<std::size_t>(at * rate);
        for (int n = 0; n < length * rate && first + n < samples.size(); ++n) samples[first + n] += voice(n / rate);
    }

    double noise() { return static_cast<double>(random_()) / std::mt19937::max() * 2.0 - 1.0; }

    std::vector<float> samples;

  private:
    std::mt19937 random_;
};

}  // namespace wm
