#include "effects/fire/fire.hpp"

namespace wm::fire {
namespace {

constexpr Size ember_slots{64, 16};

}  // namespace

void Fire::step(const Step& s) {
    recent.update(s);
    const Surroundings& round = surveyor.of(s);
    air.fit(s, round.cells);
    Surroundings::fit(s, heat, round.cells, fluid_slices);
    Surroundings::fit(s, fuel, placement_of(round.map), fluid_slices);
    embers.fit(s.device, {ember_slots, 4});
    lives.fit(s.device, {ember_slots, 2});
    if (recent.begins) {
        for (Buffer* buffer : {&air.u, &air.v, &heat, &fuel, &lives}) buffer->clear();
    }
    // If the letters are already whole in the first step, some earlier steps are run so that the flames are in full
    // flow. Letters that are taken over from another effect skip that, and are seen to catch fire. A caption's word,
    // which starts with a beat, is too brief for that, so it gets a shorter run.
    if (!s.is_first) {
        advance(s, tick_seconds);
    } else if (s.progress.arrived() == 1.0F && (!s.keeps_shape || s.pulse > 0.0F)) {
        lead_up_to(s, s.keeps_shape ? 12 : 30, 2.0F * tick_seconds,
                   [&](const Step& earlier, float seconds) { advance(earlier, seconds); });
    }
}

void Fire::advance(const Step& s, float seconds) {
    const Surroundings& round = surveyor.of(s);
    const float height = round.height;
    const float burst = std::exp(-9.0F * recent.since_click);
    const Burning rates{.seconds = seconds,
                        .height = height,
                        .per_height = 1.0F / height,
                        .turbulence = turbulence,
                        .wind = wind / capital_height,
                        .updraught = 1.15F * std::sqrt(flame_height) * (1.0F + 0.5F * s.pulse),
                        .decay = 1.15F / std::sqrt(flame_height) / std::min(flame_height + 0.25F, 1.0F),
                        .pulse = s.pulse,
                        .thin = smoothstep(0.16F, 0.03F, round.stroke)};
    const Torch hand{.stroke = s.stroke,
                     .radius = s.pointer ? 0.7F * torch / capital_height * height : 0.0F,
                     .burst_at = recent.click,
                     .burst_radius = height * (0.12F + 0.2F * (1.0F - burst)),
                     .burst = recent.since_click < 0.25F ? 1.0F : 0.0F};

    const Field& coarse_fuel = s.resampled(fuel, round.cells);
    advect(s, heat.next(), heat, air.u, air.v, seconds);
    heat.flip();
    heat.update(Heated{heat, coarse_fuel, seconds});
    air.u.update_with(air.v, Lifted{air.u, air.v, heat, rates, risen(s, 1.77F), risen(s, 4.7F),
                                    s.loop.angle(s.time, 0.21), s.key(1)});
    air.step(s, {.seconds = seconds,
                 .drag = 1.2F,
                 .confinement = 3.0F * turbulence,
                 .stroke = s.stroke,
                 .hand_radius = s.pointer ? 0.22F * height : 0.0F,
                 .swelling_at = recent.click,
                 .swelling_radius = hand.burst_radius,
                 .swelling = hand.burst * 45.0F * burst});

    const Field& near = within_reach(s, coarse_fuel, static_cast<int>(280.0F * seconds));
    Field& u = s.scratch(round.cells, fluid_slices);
    Field& v = s.scratch(round.cells, fluid_slices);
    s.device.shade({&u, &v}, FuelFlow{near, air.u, air.v, rates, risen(s, 7.1F), risen(s, 6.8F), s.key(2)});
    Field& carried = s.scratch(placement_of(fuel), fluid_slices, Format::float32);
    advect(s, carried, fuel, u, v, seconds, &near);
    const Field& source = s.shade(placement_of(fuel), Source{round.map, s.progress.field(s), rates, hand});
    const float cells_to_height = height * placement_of(fuel).cells_per_unit().y;
    s.device.shade(fuel, Burnt{carried, source, rates, cells_to_height, risen(s, 0.62F), risen(s, 2.5F), s.key(3)});

    // Each idle ember tries one place in a step, and so the chance is in proportion to the area.
    const Rect area = fuel.area();
    const float chance = 230.0F * sparks * (1.0F + 4.0F * s.pulse) * seconds * area.width * area.height /
                         (height * height * static_cast<float>(ember_slots.area()));
    embers.update_with(lives, FlyEmber{embers, lives, source, air.u, air.v, to_float4(area), rates, chance,
                                       s.loop.scrolled(s.time, {0.0F, 0.6F}), s.tick_key(4), s.key(5)});
}

float Fire::burning_area(const Moment& m) const {
    const float4 sums = m.measure(fuel, Reduction::sum);
    const float cells_to_em = m.text.em * placement_of(fuel).cells_per_unit().y;
    return (sums.x + sums.y + sums.z) / (3.0F * cells_to_em * cells_to_em);
}

void Fire::read(const Moment& m, Value& readings) const { readings["fuel"] = burning_area(m); }

// clang-format off
constexpr Preset presets[]{
    {"inferno", "Tall, wild flames in a storm of embers.",
     {{"flame_height", 1.7}, {"turbulence", 1.4}, {"sparks", 5}, {"wind", 0.7}, {"brightness", 1.3}, {"glow", 2},
      {"accent", "#ff5a12"}, {"backdrop", "#0d0302"}}},
    {"gas", "Low, steady blue flames round pale letters.",
     {{"flame_height", 0.5}, {"turbulence", 0.45}, {"sparks", 0}, {"coal", 0}, {"ink", "#e6f3ff"},
      {"accent", "#1f6bff"}, {"backdrop", "#02040c"}}},
    {"witchfire", "Green flames.", {{"accent", "#4dff3a"}, {"brightness", 0.6}, {"backdrop", "#020603"}}},
    {"smoulder", "Coals with hardly a flame, which shed embers.",
     {{"flame_height", 0.2}, {"brightness", 0.5}, {"sparks", 3}, {"accent", "#ff5a12"}}},
    {"paper", "Black letters that burn on a light page.",
     {{"coal", 0}, {"glow", 0.1}, {"flame_height", 0.8}, {"brightness", 0.8}, {"ink", "#1c1210"}, {"backdrop", "#f3ede2"}}},
};
// clang-format on

EffectInfo info() {
    return described_by<Fire>({.name = "fire",
                               .summary = "Letters catch, burn as glowing coal under licking flames, and char away.",
                               .font = "Manrope",
                               .font_weight = 800,
                               .sample = {{"EMBER", "IGNITE"}, {}},
                               .presets = presets,
                               .readings = {{"fuel", "How much is burning, in square ems."}},
                               .hint = {"Carry a torch through the words, or click", "Drag a torch through the words"},
                               .usual_in = 1.6,
                               .usual_out = 1.8,
                               .reach = 1.0F,
                               .seen_on_background = {"ink", "glow"}});
}

}  // namespace wm::fire
