#include "effects/vapor/drips.hpp"

#include "core/random.hpp"

namespace wm::vapor {
namespace {

constexpr float swell_time = 0.55F;  // seconds
constexpr float turn = 2.0F * std::numbers::pi_v<float>;
constexpr int trail_pieces = (most_runs - 4) / 2;

// One of the drip's own random numbers, 0 to 1.
float trait(const Drip& drip, int which) { return unit_interval(scramble(drip.key + static_cast<std::uint32_t>(which))); }

}  // namespace

float Drip::life() const { return swell_time + run_time + trail_time; }

float Drip::fallen(float age) const {
    const float part = std::clamp((age - swell_time) / run_time, 0.0F, 1.0F);
    // A whole number of surges, so that it starts and ends at rest.
    const float surges = turn * std::floor(1.0F + run_time * (0.5F + 0.6F * trait(*this, 0)));
    const float uneven = part * (1.0F + 0.5F * (1.0F - part) * (2.0F * trait(*this, 1) - 1.0F));
    return reach * (uneven - 0.9F * std::sin(surges * uneven) / surges);
}

Vec2 Drip::place_after(float distance) const {
    const float radii = distance / radius;
    const float sway = 0.7F * std::sin(0.11F * radii + turn * trait(*this, 2)) +
                       0.3F * std::sin(0.31F * radii + turn * trait(*this, 3)) +
                       0.14F * std::sin(0.83F * radii + turn * trait(*this, 4));
    return from + Vec2{radius * sway * smoothstep(0.0F, 9.0F, radii), distance};
}

void trace(const Drip& drip, double time, std::vector<Run>& water, std::vector<Run>& trail) {
    const float age = seconds_since(drip.born, time);
    if (age <= 0.0F || age >= drip.life()) return;
    const float fallen = drip.fallen(age);
    // 1 where it has just passed, and 0 where the frost has closed again.
    const auto freshness = [&](float part) {
        return smoothstep(drip.trail_time, 0.25F * drip.trail_time, age - swell_time - part * drip.run_time);
    };
    const auto radius_at = [&](float part) { return drip.radius * (1.0F - 0.15F * part); };

    for (int piece = 0; piece < trail_pieces; ++piece) {
        const float part = static_cast<float>(piece) / trail_pieces;
        const float start = part * drip.reach;
        if (start >= fallen) break;
        const float end = std::min(start + drip.reach / trail_pieces, fallen);
        const float fresh = freshness(part);
        const float radius = radius_at(part) * (0.86F + 0.14F * std::sin(0.45F * start / drip.radius + turn * trait(drip, 5)));
        trail.push_back({drip.place_after(start), drip.place_after(end),
                         radius * (0.55F + 0.3F * trait(drip, 10 + piece) + 0.35F * fresh), fresh});
        // The thread of water behind it thins, and breaks into beads.
        const float bead = trait(drip, 50 + piece);
        const float left = smoothstep(0.0F, radius, fallen - start);
        const float thread = radius * mix(0.42F, 0.62F, bead) * smoothstep(0.6F - 0.5F * bead * bead, 1.0F, fresh);
        water.push_back({drip.place_after(start), drip.place_after(mix(start, end, fresh * fresh)), thread, 0.56F});
        const Vec2 at = drip.place_after(start) + Vec2{0.4F * radius * (trait(drip, 90 + piece) - 0.5F), 0.0F};
        const float size = bead < 0.72F ? 0.0F : 0.55F * bead * bead * radius * std::sqrt(fresh) * left;
        water.push_back({at - Vec2{0.0F, 0.3F * size}, at, size, 0.75F});
    }

    // A pear: the faster it goes, the longer its neck.
    const float radius = radius_at(fallen / drip.reach) * std::sqrt(smoothstep(0.0F, swell_time, age) * freshness(1.0F));
    const float neck = std::min(0.35F * radius + 0.3F * (fallen - drip.fallen(age - 0.12F)), 1.1F * radius);
    float behind = 0.0F;
    for (const float share : {1.0F, 0.78F, 0.56F, 0.38F}) {
        const Vec2 at = drip.place_after(fallen - behind);
        water.push_back({at, at, share * radius, 0.86F});
        behind += neck * (0.4F + 0.6F * share);
    }
}

}  // namespace wm::vapor
