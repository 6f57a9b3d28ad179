#include "effects/vapor/drips.hpp"

#include "effects/vapor/layout.hpp"

namespace wm::vapor {
namespace {

constexpr float swell_time = 0.55F;  // seconds
constexpr float turn = 2.0F * std::numbers::pi_v<float>;
constexpr float share_from_letters = 0.97F;
constexpr float shortest_run = 9.0F;  // radii
constexpr int trail_pieces = most_pieces - 3;

// One of the drip's own random numbers, 0 to 1.
float trait(const Drip& drip, int which) {
    return unit_interval(scramble(drip.key + static_cast<std::uint32_t>(which)));
}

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
    // It runs straight until it catches on the glass, and then jogs aside.
    const float stretch = std::max(0.17F * radii + 0.4F * std::sin(0.23F * radii + turn * trait(*this, 2)), 0.0F);
    const int kink = static_cast<int>(stretch);
    const float sway = 1.9F * (mix(trait(*this, 130 + kink), trait(*this, 131 + kink),
                                   smoothstep(0.55F, 1.0F, stretch - static_cast<float>(kink))) -
                               0.5F) +
                       0.7F * std::sin(0.09F * radii + turn * trait(*this, 3));
    return from + Vec2{radius * sway * smoothstep(0.0F, 5.0F, radii), distance};
}

Drip propose_drip(const Step& s, const Beading& beading, const Params& params, std::uint32_t key) {
    Drip drip{.born = s.tick, .trail_time = params.trail_time, .key = key};
    const bool from_letter = !beading.ledges.empty() && trait(drip, 6) < share_from_letters;
    drip.from = from_letter ? beading.ledges[key % beading.ledges.size()]
                            : s.area.corner() + Vec2{trait(drip, 7), trait(drip, 8)} * s.area.extent();

    // Heavier ones go faster and farther.
    const float weight = trait(drip, 9);
    const float speed = params.drip_speed * scale_of(s.text) * mix(0.75F, 1.4F, weight);
    const float wanted = scale_of(s.text) * mix(0.4F, 1.3F, weight) * std::sqrt(params.drip_speed);
    drip.radius = beading.drip_radius * mix(0.55F, 1.15F, weight);
    drip.reach = std::min(wanted, beading.room_below(drip.from));
    drip.run_time = drip.reach / speed;
    return drip;
}

bool can_run(const Step& s, const Drip& drip, std::span<const Drip> others) {
    // Those of an earlier lap are in no one's way, so that one lap of a loop cannot change the next.
    const auto is_in_the_way = [&](const Drip& other) {
        return other.born >= s.tick - s.loop.within(s.tick) &&
               seconds_since(other.born, s.time) < swell_time + 0.5F * other.run_time &&
               length(other.from - drip.from) < 4.0F * other.radius;
    };
    return others.size() < most_drips && drip.reach >= shortest_run * drip.radius &&
           std::ranges::none_of(others, is_in_the_way);
}

void trace(const Drip& drip, double time, std::vector<DripPiece>& pieces) {
    const float age = seconds_since(drip.born, time);
    if (age <= 0.0F || age >= drip.life() || drip.undried <= 0.0F) return;
    const float fallen = drip.fallen(age);
    // 1 where it has just passed, and 0 where the frost has closed again.
    const auto freshness = [&](float part) {
        return drip.undried *
               smoothstep(drip.trail_time, 0.25F * drip.trail_time, age - swell_time - part * drip.run_time);
    };
    const auto radius_at = [&](float part) { return drip.radius * (1.0F - 0.25F * part); };

    for (int piece = 0; piece < trail_pieces; ++piece) {
        const float part = static_cast<float>(piece) / trail_pieces;
        const float start = part * drip.reach;
        if (start >= fallen) break;
        const float end = std::min(start + drip.reach / trail_pieces, fallen);
        const float fresh = freshness(part);
        // The channel pinches, and beads are left where it is wide.
        const float radii = start / drip.radius;
        const float wide = 0.5F + 0.3F * std::sin(0.5F * radii + turn * trait(drip, 5)) + 0.2F * std::sin(1.3F * radii);
        const float radius = radius_at(part);
        const Vec2 at = drip.place_after(start);
        const float bead = trait(drip, 10 + piece);
        const float size = bead * wide < 0.36F ? 0.0F
                                               : 0.75F * bead * wide * radius * std::sqrt(fresh) *
                                                     smoothstep(radius, 3.0F * radius, fallen - start);
        pieces.push_back({at, drip.place_after(end), radius * mix(0.2F, 1.05F, wide), fresh * mix(0.3F, 0.7F, wide),
                          size, 0.4F * size});
    }

    // A pear: the faster it goes, the longer its neck.
    const float radius =
        radius_at(fallen / drip.reach) * std::sqrt(smoothstep(0.0F, swell_time, age) * freshness(1.0F));
    const float neck = std::min(0.2F * radius + 0.3F * (fallen - drip.fallen(age - 0.12F)), 0.7F * radius);
    float behind = 0.0F;
    for (const float share : {1.0F, 0.78F, 0.52F}) {
        const Vec2 at = drip.place_after(fallen - behind);
        pieces.push_back({.tail = at, .head = at, .water = share * radius});
        behind += neck * (0.4F + 0.6F * share);
    }
}

}  // namespace wm::vapor
