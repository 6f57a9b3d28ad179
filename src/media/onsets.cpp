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

// In samples of the bass. Lags run from 21 to 56 ms, which holds a whole number of periods of any note above 29 Hz.
constexpr int shortest_lag = 50;
constexpr int attack_length = 72;
constexpr int tail_lag = 165;  // by when a kick has begun to die

// Hops.
constexpr int look_ahead = 24;
constexpr int least_gap = 20;
constexpr int phrase = 2 * hops_per_second;
constexpr int passage = 8 * hops_per_second;

constexpr float silence = 4e-4F;      // an amplitude: -68 dB
constexpr float kick_share = 0.16F;   // of all that sounds with it
constexpr float drum_share = 0.42F;   // likewise, which few bass notes reach
constexpr float onset_share = 0.25F;  // likewise
// Of the usual size near it.
constexpr float sure_kick = 0.58F;
constexpr float likely_kick = 0.35F;  // enough for one that is clear, or keeps the pulse
constexpr float main_onset = 0.3F;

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

OnsetFinder::OnsetFinder(int channels) : channels_(channels) {
    for (Channel& channel : channels_) {
        channel.low_pass[0].tune(200.0F, 0.54F);
        channel.low_pass[1].tune(200.0F, 1.31F);
        float hertz = 90.0F;
        for (Filter& filter : channel.band_pass) filter.tune(std::exchange(hertz, 1.55F * hertz), 2.5F);
    }
}

void OnsetFinder::feed(std::span<const float> samples) {
    for (const float sample : samples) {
        take_sample(channels_[next_channel_], sample);
        if (++next_channel_ < channels_.size()) continue;
        next_channel_ = 0;
        for (int index = 0; index < bands; ++index) {
            float power = 0.0F;
            for (const Channel& channel : channels_) {
                const float passed = channel.band_pass[index].band * channel.band_pass[index].damping;
                power += passed * passed;
            }
            power_[index] += 0.01F * (power - power_[index]);  // over 8 ms
        }
        ++fed_;
        if (fed_ % bass_step == 0) take_bass();
        if (fed_ % hop_samples == 0) end_hop();
    }
}

void OnsetFinder::take_sample(Channel& channel, float given) {
    // A float file may hold anything. The faint buzz keeps the filters out of denormals, which are slow.
    const float sample = (std::abs(given) < 1e6F ? given : 0.0F) + (fed_ % 97 == 0 ? 1e-7F : 0.0F);
    channel.low_pass[0].step(sample);
    channel.low_pass[1].step(channel.low_pass[0].low);
    for (Filter& filter : channel.band_pass) filter.step(sample);
}

void OnsetFinder::take_bass() {
    const std::int64_t now = fed_ / bass_step - 1;
    std::array<float, lags + 1> squares{};
    for (Channel& channel : channels_) {
        const float sample = channel.bass[now] = channel.low_pass[1].low;
        for (int lag = 0; lag <= lags; ++lag) {
            const float error = sample - (lag < lags ? channel.bass[now - shortest_lag - lag] : 0.0F);
            squares[lag] += error * error;
        }
    }
    for (int lag = 0; lag <= lags; ++lag) {
        mismatch_[lag] += 0.02F * (squares[lag] + 1e-20F - mismatch_[lag]);  // over 20 ms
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

// The power of an attack, less that of the sound so many samples later.
float OnsetFinder::difference(std::int64_t start, int lag) {
    float sum = 0.0F;
    for (Channel& channel : channels_) {
        for (std::int64_t at = start; at < start + attack_length; ++at) {
            const float error = channel.bass[at] - (lag != 0 ? channel.bass[at + lag] : 0.0F);
            sum += error * error;
        }
    }
    return sum / attack_length;
}

// Where the rise began that is steepest about here. A kick that starts high takes 30 ms to reach the bass range.
int OnsetFinder::start_of(int hop) {
    int top = hop;
    for (int at = hop - 7; at <= hop + 2; ++at) top = rise_[at] > rise_[top] ? at : top;
    int start = std::min(top, hop);
    while (start > hop - 9 && rise_[start - 1] > 0.45F * rise_[top]) --start;
    return start;
}

void OnsetFinder::look_for_kick(int hop) {
    const float before = novelty_[hop - 3];
    if (surge_[hop] < std::max(silence, 0.25F * before) || !peaks_at(surge_, hop)) return;
    const std::int64_t attack = std::int64_t{hop + 1} * bass_per_hop;
    const float whole = difference(attack, 0);
    float unexplained = whole;
    for (int lag = shortest_lag; lag < shortest_lag + lags; ++lag) {
        unexplained = std::min({unexplained, difference(attack, lag), difference(attack, -lag)});
    }
    const float after = difference(attack + tail_lag, 0) + 1e-12F;
    const float dying = std::pow(std::clamp(whole / after, 0.5F, 4.0F), 0.25F);
    const float size = std::sqrt(std::sqrt(unexplained) * surge_[hop] * dying);
    const float level = level_[hop + 4];
    if (size < kick_share * level) return;
    // One that comes out of quiet and goes back to it can only be a drum, however soft.
    const bool is_clear =
        whole > 5.0F * difference(attack - tail_lag, 0) && whole > 2.0F * after && unexplained > 0.1F * whole;
    onsets_.push_back(
        {hop, start_of(hop), size, true, is_clear, size > drum_share * std::max(level, std::sqrt(whole))});
}

void OnsetFinder::look_for_onset(int hop) {
    const float rise = rise_[hop];
    if (rise > 3.0F * silence && rise > onset_share * level_[hop] && peaks_at(rise_, hop)) {
        onsets_.push_back({hop, start_of(hop), rise});
    }
}

OnsetFinder::Company OnsetFinder::company_of(std::size_t index, int hops, bool kicks) const {
    const int hop = onsets_[index].hop;
    while (index > 0 && onsets_[index - 1].hop >= hop - hops) --index;
    Company company;
    double weights = 1e-60;
    double sum = 0.0;
    for (; index < onsets_.size() && onsets_[index].hop <= hop + hops; ++index) {
        if (onsets_[index].is_kick != kicks) continue;
        const double size = onsets_[index].size;
        company.drums += onsets_[index].is_drum ? 1 : 0;
        company.largest = std::max(company.largest, onsets_[index].size);
        const double weight = std::pow(size, 5.0);
        weights += weight;
        sum += weight * size;
    }
    company.usual = static_cast<float>(sum / weights);
    return company;
}

// A drum's body may swell for 80 ms after it is struck, so a kick dates from the first onset of its own size before it.
int OnsetFinder::stroke_of(std::size_t index) const {
    const Onset& kick = onsets_[index];
    int start = kick.start;
    while (index > 0 && onsets_[--index].hop >= kick.hop - 18) {
        const Onset& earlier = onsets_[index];
        if (!earlier.is_kick && earlier.size > 0.65F * kick.size) start = std::min(start, earlier.start);
    }
    return start;
}

std::vector<Event> OnsetFinder::beats() const {
    std::vector<Event> beats;
    // Where a passage has so many, its kicks are the beats. Elsewhere the other onsets are.
    const int fewest_drums = std::min(3, 1 + static_cast<int>(seconds() / 3.0));
    int last = -passage;
    int pulse = 0;  // hops between the latest two sure kicks that came one after the other
    bool last_was_sure = false;
    for (std::size_t index = 0; index < onsets_.size(); ++index) {
        const auto [hop, rise_start, size, is_kick, is_clear, is_drum] = onsets_[index];
        const int start = is_kick ? stroke_of(index) : rise_start;
        const int gap = start - last;
        if (gap < least_gap || size < company_of(index, least_gap, is_kick).largest) continue;
        const Company kicks = company_of(index, passage, true);
        if (is_kick != (kicks.drums >= fewest_drums)) continue;
        const float share = size / (is_kick ? kicks : company_of(index, phrase, false)).usual;
        const bool is_sure = is_kick && share >= sure_kick;
        const bool is_likely = share >= likely_kick && (is_clear || std::abs(gap - pulse) <= 5);
        if (is_kick ? !is_sure && !is_likely : share < main_onset) continue;

        if (is_sure && last_was_sure) pulse = gap;
        last_was_sure = is_sure;
        last = start;
        Event& beat = beats.emplace_back();
        beat.tick = std::max<TickIndex>(ticks_until(static_cast<double>(start - 2) / hops_per_second) - 1, 0);
        beat.what = Beat{std::sqrt(std::min(share, 1.0F))};
    }
    return beats;
}

}  // namespace wm
