// Finds the beats in a sound: its kicks or, where it has none, its main onsets.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/events.hpp"

namespace wm {

// The finder keeps a fifth of a second of the sound and a few numbers for each onset, and takes time in proportion to
// the sound's length. The result does not depend on how the samples are divided among calls of `feed`.
class OnsetFinder {
  public:
    static constexpr int rate = 12'000;  // samples a second, which the host's decoder must give

    // The channels' powers are added and never their samples, so that what is out of phase does not cancel.
    explicit OnsetFinder(int channels = 1);

    // Takes the channels' samples interleaved, with full scale at ±1.
    void feed(std::span<const float> samples);
    double seconds() const { return static_cast<double>(fed_) / rate; }
    // Beat events for all that was fed, in order. Each is on the tick that ends nearest to its onset.
    std::vector<Event> beats() const;

  private:
    static constexpr int bands = 10;
    static constexpr int lags = 84;

    // A state-variable filter, by the trapezoidal rule.
    struct Filter {
        void tune(float hertz, float quality);
        void step(float sample);

        float gain = 0.0F, damping = 0.0F, scale = 0.0F;
        float first = 0.0F, second = 0.0F;  // its integrators
        float band = 0.0F, low = 0.0F;      // its outputs
    };

    // A ring buffer of the latest values of a series. Those before its start are zero.
    struct History {
        float& operator[](std::int64_t index) { return values[index & 511]; }
        std::array<float, 512> values{};
    };

    struct Channel {
        std::array<Filter, 2> low_pass;
        std::array<Filter, bands> band_pass;
        History bass;
    };

    struct Onset {
        int hop = 0;  // the hop (an analysis step of 1/240 s) in which it was detected
        int start = 0;
        float size = 0.0F;     // an amplitude
        bool is_kick = false;  // it was detected in the bass range, so it may be a kick drum
        bool is_clear = false;
        bool is_drum = false;
    };

    // A summary of the kicks, or of the other onsets, within some hops of a given onset.
    struct Company {
        int drums = 0;
        float largest = 0.0F;
        float usual = 0.0F;  // a mean in which the large ones count most
    };

    void take_sample(Channel& channel, float given);
    void take_bass();
    void end_hop();
    void look_for_kick(int hop);
    void look_for_onset(int hop);
    float difference(std::int64_t start, int lag);
    int start_of(int hop);
    int stroke_of(std::size_t index) const;
    Company company_of(std::size_t index, int hops, bool kicks) const;

    std::vector<Channel> channels_;
    std::size_t next_channel_ = 0;
    std::int64_t fed_ = 0;  // samples of each channel
    // The bass's mean squared difference from itself at each lag. The last entry is its difference from silence.
    std::array<float, lags + 1> mismatch_{};
    std::array<float, bands> power_{};
    // These histories are indexed by hop.
    std::array<History, bands> amplitude_;
    History novelty_;
    History surge_;
    History level_;
    History rise_;
    std::vector<Onset> onsets_;
};

}  // namespace wm
