// A bass note repeats itself from one period to the next, and a kick does not: it falls in pitch and dies. So a kick is
// the part of the bass range that neither the sound just before it nor the sound just after it can explain. Sizes are
// judged against their neighbours, so the volume does not matter.
#include "media/onsets.hpp"

#include <numbers>
#include <utility>

namespace wm {
namespace {

constexpr int hops_per_second = 240;
constexpr int hop_samples = OnsetFinder::rate / hops_per_second;
constexpr int bass_step = 5;  // the bass range is kept at 2,400 samples a second
constexpr int bass_per_hop = hop_samples / bass_step;

// In samples of the bass. Lags run from 25 to 60 ms, which holds a whole number of periods of any note above 29 Hz.
constexpr int shortest_lag = 60;
constexpr int attack_length = 72;

// Hops.
constexpr int look_ahead = 24;
constexpr int kick_delay = 1;   // from a kick's start to its surge
constexpr int onset_delay = 3;  // from an onset to the top of its rise
constexpr int least_gap = 20;
constexpr int phrase = 2 * hops_per_second;
constexpr int passage = 8 * hops_per_second;

constexpr float silence = 4e-4F;      // an amplitude: -68 dB
constexpr float kick_share = 0.2F;    // of all that sounds with it
constexpr float onset_share = 0.25F;  // likewise
constexpr float weakest_kick = 0.5F;  // of the largest near it
constexpr float weakest_onset = 0.25F;
constexpr int fewest_kicks = 3;  // in a passage, for other onsets to be left out

template <typename Series>
bool peaks_at(Series& series, int hop) {
    for (int away = 1; away <= 5; ++away) {
        if (series[hop - away] >= series[hop] || series[hop + away] > series[hop]) return false;
    }
    return true;
}

}  // namespace

void OnsetFinder::Filter::tune(float hertz, float quality) {
    const float angle = std::numbers::pi_v<float> * hertz / rate;
    gain = std::sin(angle) / std::cos(angle);
    damping = 1.0F / quality;
    scale = 1.0F / (1.0F + gain * (gain + damping));
}

void OnsetFinder::Filter::step(float sample) {
    band = scale * (first + gain * (sample - second));
    low = second + gain * band;
    first = 2.0F * band - first;
    second = 2.0F * low - second;
}

OnsetFinder::OnsetFinder() {
    low_pass_[0].tune(150.0F, 0.54F);
    low_pass_[1].tune(150.0F, 1.31F);
    float hertz = 90.0F;
    for (Filter& filter : band_pass_) filter.tune(std::exchange(hertz, 1.55F * hertz), 2.5F);
}

void OnsetFinder::feed(std::span<const float> samples) {
    for (const float given : samples) {
        // A float file may hold anything. The faint buzz keeps the filters out of denormals, which are slow.
        const float sample = (std::abs(given) < 1e6F ? given : 0.0F) + (fed_ % 97 == 0 ? 1e-7F : 0.0F);
        low_pass_[0].step(sample);
        low_pass_[1].step(low_pass_[0].low);
        for (int index = 0; index < bands; ++index) {
            Filter& filter = band_pass_[index];
            filter.step(sample);
            const float passed = filter.band * filter.damping;
            power_[index] += 0.01F * (passed * passed - power_[index]);  // over 8 ms
        }
        ++fed_;
        if (fed_ % bass_step == 0) take_bass(low_pass_[1].low);
        if (fed_ % hop_samples == 0) end_hop();
    }
}

void OnsetFinder::take_bass(float sample) {
    const std::int64_t now = fed_ / bass_step - 1;
    bass_[now] = sample;
    for (int lag = 0; lag <= lags; ++lag) {
        const float error = sample - (lag < lags ? bass_[now - shortest_lag - lag] : 0.0F);
        mismatch_[lag] += 0.04F * (error * error + 1e-20F - mismatch_[lag]);  // over 10 ms
    }
}

void OnsetFinder::end_hop() {
    const auto hop = static_cast<int>(fed_ / hop_samples) - 1;
    float least = mismatch_[0];
    for (const float mismatch : mismatch_) least = std::min(least, mismatch);
    novelty_[hop] = std::sqrt(least);
    surge_[hop - 1] = novelty_[hop] - novelty_[hop - 3];

    float power = 0.0F;
    float rise = 0.0F;
    for (int index = 0; index < bands; ++index) {
        History& amplitude = amplitude_[index];
        amplitude[hop] = std::sqrt(power_[index]);
        // The most over some time, since a low note's power ripples.
        float before = 0.0F;
        for (int ago = 4; ago <= 12; ++ago) before = std::max(before, amplitude[hop - ago]);
        const float gained = std::max(amplitude[hop] - before, 0.0F);
        rise += gained * gained;
        power += power_[index];
    }
    level_[hop] = std::sqrt(power);
    rise_[hop] = std::sqrt(rise);

    look_for_kick(hop - look_ahead);
    look_for_onset(hop - look_ahead);
}

// The power that is left in an attack when the best match, earlier (-1) or later (1), is taken from it.
float OnsetFinder::unexplained(std::int64_t start, int direction) {
    float least = 1e30F;
    for (int lag = 0; lag <= lags; ++lag) {
        float sum = 0.0F;
        for (std::int64_t at = start; at < start + attack_length; ++at) {
            const float error = bass_[at] - (lag < lags ? bass_[at + direction * (shortest_lag + lag)] : 0.0F);
            sum += error * error;
        }
        least = std::min(least, sum);
    }
    return least / attack_length;
}

void OnsetFinder::look_for_kick(int hop) {
    if (surge_[hop] < silence || !peaks_at(surge_, hop)) return;
    const float before = novelty_[hop - 3];
    if (surge_[hop] < 0.4F * before) return;
    const std::int64_t start = std::int64_t{hop + 1} * bass_per_hop;
    const float power = std::min(unexplained(start, -1), unexplained(start, 1)) - before * before;
    const float least = kick_share * level_[hop + 4];
    if (power > least * least) onsets_.push_back({hop, std::sqrt(power), true});
}

void OnsetFinder::look_for_onset(int hop) {
    const float rise = rise_[hop];
    if (rise > 3.0F * silence && rise > onset_share * level_[hop] && peaks_at(rise_, hop)) {
        onsets_.push_back({hop, rise, false});
    }
}

// Of the kicks, or of the other onsets, within so many hops of this one.
float OnsetFinder::largest_near(std::size_t index, int hops, bool kicks, int* count) const {
    const int hop = onsets_[index].hop;
    while (index > 0 && onsets_[index - 1].hop >= hop - hops) --index;
    float largest = 0.0F;
    for (; index < onsets_.size() && onsets_[index].hop <= hop + hops; ++index) {
        if (onsets_[index].is_kick != kicks) continue;
        largest = std::max(largest, onsets_[index].size);
        if (count != nullptr) ++*count;
    }
    return largest;
}

std::vector<Event> OnsetFinder::beats() const {
    std::vector<Event> beats;
    int last = -least_gap;
    for (std::size_t index = 0; index < onsets_.size(); ++index) {
        const auto [hop, size, is_kick] = onsets_[index];
        int kicks = 0;
        const float largest_kick = largest_near(index, passage, true, &kicks);
        const float largest = is_kick ? largest_kick : largest_near(index, phrase, false);
        if (!is_kick && kicks >= fewest_kicks) continue;
        if (size < (is_kick ? weakest_kick : weakest_onset) * largest) continue;
        if (size < largest_near(index, least_gap, is_kick) || hop - last < least_gap) continue;
        last = hop;
        const double start = static_cast<double>(hop - (is_kick ? kick_delay : onset_delay)) / hops_per_second;
        Event& beat = beats.emplace_back();
        beat.tick = std::max<TickIndex>(ticks_until(start - 0.5 * tick_seconds) - 1, 0);
        beat.what = Beat{std::sqrt(size / largest)};
    }
    return beats;
}

}  // namespace wm
