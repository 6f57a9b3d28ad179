#include "effects/vapor/drips.hpp"

namespace wm::vapor {
namespace {

constexpr float swell_time = 0.45F;    // seconds for which a drip swells before it runs
constexpr float channel_pitch = 5.0F;  // radii from one channel to the next
constexpr float turn = 2.0F * std::numbers::pi_v<float>;

// A random number from 0 to 1.
float trait(std::uint32_t key, int which) { return unit_interval(scramble(key + static_cast<std::uint32_t>(which))); }

// A channel is a path down the glass that drips tend to follow. This gives its x at the height `down`, both in drip
// radii. It runs straight until it catches on the glass, and then steps aside.
float channel_at(std::uint32_t glass, int channel, float down) {
    const std::uint32_t key = hash(glass, static_cast<std::uint32_t>(channel));
    const float stretch = 0.13F * down + 0.4F * std::sin(0.19F * down + turn * trait(key, 0)) + 2.0F;
    const int kink = static_cast<int>(stretch);
    const float jog =
        mix(trait(key, kink), trait(key, kink + 1), smoothstep(0.3F, 1.0F, stretch - static_cast<float>(kink)));
    return channel_pitch * static_cast<float>(channel) + 1.7F * jog +
           2.2F * std::sin(0.045F * down + turn * trait(key, -1));
}

// The sideways offset to the nearest channel, in radii. Drips steer toward it, which makes them meet and merge.
float way_to_channel(const Drip& drip) {
    const Vec2 at = drip.at / drip.usual;
    const int first = static_cast<int>(std::floor(at.x / channel_pitch));
    const float left = channel_at(drip.glass, first, at.y) - at.x;
    const float right = channel_at(drip.glass, first + 1, at.y) - at.x;
    return std::abs(left) < std::abs(right) ? left : right;
}

float mark_spacing(const Drip& drip) {
    return std::max(1.1F * drip.usual, (drip.floor - drip.from().y) / (most_marks - 1));
}

}  // namespace

Drip release_drip(const Release& release) {
    const float volume = mix(0.5F, 1.5F, trait(release.key, 0));
    return {.key = release.key,
            .glass = release.glass,
            .at = release.from,
            .before = release.from,
            .usual = release.usual,
            .volume = volume,
            .speed = release.speed,
            .loss = (1.0F - pinned_volume) / release.run,
            .floor = std::min(release.floor, release.from.y + 3.5F * release.run),
            .trail_time = release.trail_time,
            .is_rain = release.is_rain,
            .marks = 1,
            .track = {{{release.from, release.usual * std::cbrt(volume), swell_time}}}};
}

void Drip::advance(float seconds) {
    before = at;
    age += seconds;
    rested += seconds;
    shown = mix(usual * std::cbrt(volume), shown, std::exp(-seconds * (age < swell_time ? 6.0F : 18.0F)));
    if (age < swell_time) rested = 0.0F;
    if (age < swell_time || volume <= pinned_volume || at.y >= floor) return;

    // The drip sticks and slips, which multiplies its speed by `surge`, whose mean is 1. A heavier drip is faster, and
    // any drip slows before its floor.
    const float beat = 0.5F - 0.5F * std::cos(turn * (age - swell_time) * mix(0.6F, 1.2F, trait(key, 1)) + 1.2F);
    // On a wet track it neither sticks nor loses water, and so it catches up with the drip that made that.
    const bool is_sliding = at.y < wet_until;
    const float surge =
        is_sliding ? std::min(0.3F + 4.0F * (age - swell_time), 2.2F) : 0.06F + 3.44F * beat * beat * beat * beat;
    const float braking = std::min(0.2F + (floor - at.y) / (4.0F * usual), 1.0F);
    const float fall = std::min(speed * (0.35F + 0.85F * volume) * surge * braking * seconds, floor - at.y);
    // It leaves its letter straight down.
    const float freedom = smoothstep(2.0F * usual, 9.0F * usual, at.y - from().y);
    at.x += std::clamp(0.25F * way_to_channel(*this), -0.22F, 0.22F) * freedom * fall;
    at.y += fall;
    if (!is_sliding) volume = std::max(volume - loss * fall, pinned_volume);
    rested = 0.0F;
    if (marks < most_marks && at.y - track.at(marks - 1).at.y >= mark_spacing(*this))
        track.at(marks++) = {at, shown, age};
}

bool merge(Drip& first, Drip& second) {
    // One that has rested for long has mostly dried.
    const auto has_water = [](const Drip& drip) { return drip.volume > 0.0F && drip.rested < 0.75F * drip.trail_time; };
    if (!has_water(first) || !has_water(second) || first.usual != second.usual) return false;
    // A quick drip moves more than its own size in a tick, so its whole stride counts.
    const bool is_first_lower = first.before.y > second.before.y;
    Drip& lower = is_first_lower ? first : second;
    Drip& upper = is_first_lower ? second : first;
    const Vec2 nearest{upper.at.x, std::clamp(lower.at.y, upper.before.y, upper.at.y)};
    if (length(nearest - lower.at) > 0.8F * (first.shown + second.shown)) return false;
    lower.volume += std::exchange(upper.volume, 0.0F);
    lower.rested = 0.0F;
    return true;
}

void trace(const Drip& drip, float lag, std::vector<DripPiece>& pieces) {
    const float age = drip.age - lag * tick_seconds;
    const Vec2 at = mix(drip.at, drip.before, lag);
    // Rain is no bolder than mist, so that only the letters' own water has their whole glow.
    const float boldness = drip.is_rain ? 0.88F : 1.0F;
    // 1 where it has just passed, and 0 where the frost has closed again.
    const auto freshness = [&](float since) {
        return drip.undried * smoothstep(drip.trail_time, 0.3F * drip.trail_time, since);
    };

    for (int number = 0; number < drip.marks && drip.track.at(number).at.y < at.y; ++number) {
        const Drip::Mark& mark = drip.track.at(number);
        const bool is_last = number + 1 == drip.marks || drip.track.at(number + 1).at.y > at.y;
        const Vec2 end = is_last ? at : drip.track.at(number + 1).at;
        const float since = is_last ? std::max(drip.rested, 0.0F) : age - drip.track.at(number + 1).age;
        const float fresh = freshness(since);
        if (fresh <= 0.0F) continue;
        // A thread of water follows the drip. It thins, and breaks into beads where the channel is wide.
        const float radii = mark.at.y / drip.usual;
        const float wide =
            0.5F + 0.3F * std::sin(0.5F * radii + turn * trait(drip.key, 2)) + 0.2F * std::sin(1.3F * radii);
        const float thread = smoothstep(mix(0.04F, 0.4F, wide) * drip.trail_time, 0.0F, since);
        // It leaves a letter through a funnel, and its channel is narrower than its head.
        const float run = (mark.at.y - drip.from().y) / drip.usual;
        const float width = mark.radius * mix(0.45F, 0.95F, wide) *
                            (drip.is_rain ? smoothstep(-4.0F, 14.0F, run) : 1.0F + 0.7F * smoothstep(3.5F, 0.0F, run));
        pieces.push_back({.tail = mark.at,
                          .head = end,
                          .radius = 1.25F * width * mix(0.7F, 1.0F, fresh),
                          .strength = (drip.is_rain ? 0.34F : 0.55F) * fresh,
                          .water = 0.62F * width * std::sqrt(std::sqrt(thread) * fresh),
                          .boldness = boldness});
        const float bead = trait(drip.key, 10 + number) * wide;
        if (bead > 0.4F) {
            const float size = 0.85F * bead * mark.radius * std::sqrt(fresh) * smoothstep(0.0F, 0.4F, since);
            pieces.push_back(
                {.tail = mark.at, .head = mark.at + Vec2{0.0F, 0.4F * size}, .water = size, .boldness = boldness});
        }
    }

    // The drip's head is three discs in the shape of a pear. The faster it goes, the longer its neck.
    const float radius = 1.1F * drip.shown * std::sqrt(freshness(drip.rested));
    const Vec2 stride = drip.at - drip.before;
    const Vec2 back = stride.y > 0.0F ? stride / -length(stride) : Vec2{0.0F, -1.0F};
    const float neck = std::min(0.5F * radius + 2.5F * stride.y, 0.85F * radius);
    float behind = 0.0F;
    for (const float share : {1.0F, 0.76F, 0.52F}) {
        pieces.push_back(
            {.tail = at + back * behind, .head = at + back * behind, .water = share * radius, .boldness = boldness});
        behind += neck * (0.4F + 0.6F * share);
    }
}

}  // namespace wm::vapor
