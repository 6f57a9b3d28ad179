#include "effects/thermal/air.hpp"

#include "effects/thermal/thermal.hpp"

namespace wm::thermal {
namespace {

constexpr Size spark_slots{64, 8};
constexpr float cooling_rate = 1.0F;  // a second, in still air
constexpr float rising_speed = 0.3F;  // letter heights a second, of the air along a warm wall

}  // namespace

void Air::step(const Step& s, const Params& params, const Field& heat, const Field& letters) {
    recent_.update(s);
    const Surroundings& round = surveyor_.of(s);
    fluid_.fit(s, round.cells);
    Surroundings::fit(s, warmth, placement_of(round.map), fluid_slices);
    sparks_.fit(s.device, {spark_slots, 4});
    lives_.fit(s.device, {spark_slots, 2});
    if (!s.is_first) {
        advance(s, tick_seconds, params, heat, letters);
    } else if (s.is_timed && s.progress.arrived() == 1.0F && !s.keeps_shape) {
        // A title with no entrance must look as if it had been hot for a while, so the air is simulated in advance.
        lead_up_to(s, 18, 4.0F * tick_seconds,
                   [&](const Step& earlier, float seconds) { advance(earlier, seconds, params, heat, letters); });
    }
}

void Air::advance(const Step& s, float seconds, const Params& params, const Field& heat, const Field& letters) {
    const Surroundings& round = surveyor_.of(s);
    const float updraught = 4.0F * params.updraught;
    const Convection air{.seconds = seconds,
                         .height = round.height,
                         .per_height = 1.0F / round.height,
                         .updraught = updraught,
                         .kept = std::exp(-(cooling_rate + 1.2F * updraught) * seconds),
                         .slow = risen(s, 0.45F + 2.0F * updraught),
                         .quick = risen(s, 1.2F + 2.0F * updraught),
                         .key = s.key(air_stream)};
    const Field& coarse = s.halved(s.halved(warmth));
    fluid_.u.update_with(fluid_.v, LiftAir{fluid_.u, fluid_.v, coarse, air});
    const float burst = recent_.since_click < 0.3F ? std::exp(-9.0F * recent_.since_click) : 0.0F;
    fluid_.step(s, {.seconds = seconds,
                    .drag = 1.1F,
                    .confinement = 1.5F,
                    .stroke = s.stroke,
                    .hand_radius = s.pointer ? 0.14F * round.height : 0.0F,
                    .swelling_at = recent_.click,
                    .swelling_radius = 0.25F * round.height,
                    .swelling = 30.0F * burst});

    const Field& v = s.shade(round.cells, WithUpdraught{fluid_.v, (rising_speed + updraught) * round.height});
    Field& carried = s.scratch(placement_of(warmth), fluid_slices, Format::float32);
    advect(s, carried, warmth, fluid_.u, v, seconds, &within_reach(s, coarse, static_cast<int>(190.0F * seconds)));
    s.device.shade(warmth, WarmAir{carried, heat, letters, round.map, air});

    // Each idle spark tries one place in a step, and so the chance is in proportion to the area.
    const Rect area = warmth.area();
    const float chance = 75.0F * params.sparks * (1.0F + 4.0F * s.pulse + 20.0F * burst) * seconds * area.width *
                         area.height / (round.height * round.height * static_cast<float>(spark_slots.area()));
    sparks_.update_with(lives_, FlySpark{sparks_, lives_, heat, letters, to_float4(heat.area()), fluid_.u, fluid_.v,
                                         to_float4(area), air, chance, s.tick_key(spark_stream)});
}

const Field& Air::seen(const Canvas& c, const Params& params) const {
    const Placement cells = placement_of(warmth);
    const Surroundings& round = surveyor_.of(c);
    const float cells_to_height = round.height * cells.cells_per_unit().y;
    const float lasting = presence_of(c.progress) * smoothstep(1.0F, 0.6F, c.progress.left());
    return c.shade(cells, AirSeen{warmth, round.map, c.progress.field(c), cells_to_height, params.plumes * lasting,
                                  smoothstep(0.0F, 0.2F, params.updraught)});
}

const Field& Air::spark_layer(const Canvas& c) const {
    const Surroundings& round = surveyor_.of(c);
    Field& layer = c.layer(1);
    for (const float halo : {0.0F, 1.0F}) {
        c.device.scatter(layer,
                         DrawSpark{sparks_, lives_, round.map, to_float4(round.map.area()), round.height,
                                   c.lag * tick_seconds, presence_of(c.progress), halo, c.key(spark_stream)},
                         {.grid = spark_slots});
    }
    return layer;
}

}  // namespace wm::thermal
