// The field of heat, and all that changes it.
#include "effects/thermal/thermal.hpp"

namespace wm::thermal {
namespace {

// The scheme is stable up to 1/4. This lower value makes the finest ripple die out instead of flickering.
constexpr float safe_spread = 0.22F;
constexpr float along_brushing = 0.2F;  // the share by which heat spreads faster along the lines, and slower across
constexpr float most_sub_steps = 256.0F;
constexpr float beat_dose = 0.24F;
constexpr float beat_limit = 0.7F;  // the heat that beats approach
constexpr float exit_rise = 0.1F;   // how far the air lifts a title's heat as it leaves

PlateEdge edge_of(const Step& s) { return {s.text_box, s.is_timed ? s.per_margin : 0.0F}; }

}  // namespace

float scale_of(const Text& text) {
    // A headline is scaled by its font size. Small print is scaled by its block, or the pointer could never cover it.
    return std::clamp(std::max(text.em / 0.28F, std::sqrt(text.ink.width * text.ink.height) / 0.7F), 0.15F, 1.25F);
}

const Thermal::Maps& Thermal::maps(const Moment& m) const {
    const Placement plate = heat.placement();
    const float seams = m.on_own_backdrop ? plating : 0.0F;
    return maps_.get({m.text.id, unevenness, brushing, seams, tilt, depth, m.keeps_shape, plate}, [&] {
        const float scale = scale_of(m.text);
        const float per_unit = plate.cells_per_unit().y;
        Field& conductivity = m.scratch(plate, 1, Format::float32);
        Field& uptake = m.scratch(plate, 1, Format::float32);
        m.device.shade({&conductivity, &uptake}, CastMetal{plate_view(m), scale, unevenness, brushing, seams,
                                                           1.0F / per_unit, m.key(metal_stream)});
        Field& seen = m.shade(plate, LettersInView{m.text.coverage(m.device, plate), to_float4(plate.area),
                                                   letters_view(m), depth_of(m.text)});
        const Field& halo = m.blurred(seen, std::clamp(0.04F * m.text.em * per_unit, 0.8F, 8.0F));
        const Field& haze = m.blurred(m.halved(m.halved(seen)), std::max(0.05F * scale * per_unit / 4.0F, 0.7F));
        Field& densest = m.reduced(halo, Reduction::maximum);
        Field& shapes = m.shade(plate, MapShapes{seen, halo, haze, densest, m.reduced(haze, Reduction::maximum), uptake,
                                                 conductivity, to_float4(m.text.ink.grown(1e-3F)), unevenness});
        return Maps{std::move(conductivity), std::move(uptake), std::move(seen), std::move(shapes), std::move(densest)};
    });
}

const Field& Thermal::patches(const Step& s) const {
    const Wander wander{scale_of(s.text), s.loop.scrolled(s.time, {-0.3F, 0.25F}), unevenness, s.key(patches_stream)};
    return s.shade(heat.placement().coarser(4), wander, Format::float32);
}

void Thermal::advance(const Step& s, float fill_rate, float chill) {
    if (s.pointer) touch(s, s.stroke, 1.0F);
    if (s.beat() > 0.0F) heat.update(Strike{heat, maps(s).shapes, beat_dose * s.beat(), beat_limit});
    if (fill_rate > 0.0F) fill(s, fill_rate);
    if (!s.is_first) flow(s, chill);
    if (s.is_timed) brand(s);
    if (has_air()) air.step(s, *this, heat, letters(s));
}

void Thermal::touch(const Step& s, float4 stroke, float strength) {
    const float sigma = heat_radius * scale_of(s.text);
    const float dose = strength * heat_rate * tick_seconds;
    heat.update(Touch{heat, maps(s).uptake, stroke, sigma, dose, heat_limit, edge_of(s)});
}

void Thermal::fill(const Step& s, float rate) {
    // Aim above the level by what leaks away meanwhile, so that it is reached whatever the half-life.
    const float leak = 1.0F - kept_per_tick(std::numbers::ln2_v<float> / half_life);
    const float share = 1.0F - kept_per_tick(rate * (1.0F + 20.0F * leak + 4.0F * updraught));
    const float level = develop_heat * (1.0F + leak / (share + leak));
    heat.update(Fill{heat, maps(s).shapes, patches(s), level, share});
}

void Thermal::announce(const Step& s, float share) {
    const float reach = std::max(length(s.text.ink.extent()) / 2.0F, 1e-3F);
    const Field& front = s.shade(heat.placement().coarser(2), Ring{s.text.ink.centre(), reach, 1.6F * share - 0.35F});
    heat.update(Fill{heat, maps(s).shapes, front, 1.5F * develop_heat, 0.25F});
}

void Thermal::flow(const Step& s, float chill) {
    const float scale = scale_of(s.text);
    const float exit_time = std::max(static_cast<float>(s.progress.out), 0.1F);
    if (const float draught = updraught + (s.progress.left() > 0.0F ? exit_rise / exit_time : 0.0F); draught > 0.0F) {
        const float travel = draught * scale * tick_seconds;
        const Vec2 scroll = s.loop.scrolled(s.time, {0.2F, 3.6F * draught});
        heat.update(CarryUpward{heat, scale, travel, to_float4(heat.area()), scroll, s.key(wind_stream), edge_of(s)});
    }

    const Vec2 per_unit = heat.placement().cells_per_unit();
    const Vec2 spread = per_unit * per_unit * Vec2{1.0F + along_brushing * brushing, 1.0F - along_brushing * brushing} *
                        (diffusivity * scale * scale * tick_seconds);
    const float needed = (1.0F + unevenness) * std::max(spread.x, spread.y) / safe_spread;
    const float steps = std::clamp(std::ceil(needed), 1.0F, most_sub_steps);
    const float keep = kept_per_tick((std::numbers::ln2_v<float> / half_life + chill) / steps);
    heat.update(HeatStep{heat, maps(s).conductivity, spread / std::max(steps, needed), keep}, static_cast<int>(steps));
}

void Thermal::brand(const Step& s) {
    // During the hold the thermostat only warms, so heat that the pointer adds fades naturally.
    Thermostat thermostat{.level = develop_heat, .warming = std::min(0.2F + 0.1F / half_life + updraught, 1.0F)};
    if (const bool is_leaving = s.progress.left() > 0.0F; is_leaving || s.progress.is_arriving()) {
        const double seconds = is_leaving ? s.progress.out : s.progress.in;
        thermostat.warming = share_per_tick(30.0F, seconds);
        thermostat.cooling = share_per_tick(is_leaving ? 3.0F : 6.0F, seconds);
    }
    const Maps& map = maps(s);
    heat.update(Brand{heat, map.uptake, map.shapes, patches(s), s.progress.field(s), thermostat, edge_of(s)});
}

void Thermal::read(const Moment& m, Value& readings) const {
    readings["probe_celsius"] = m.pointer ? Value(celsius(m.measure(heat, Reduction::probe, *m.pointer).x)) : Value();
    // The mean is over the whole canvas, which is cold outside the clip's area.
    const Field& seen = m.shade(heat.placement(), Sensed{heat}, Format::float32);
    readings["heat"] = m.measure(seen, Reduction::sum).x / static_cast<float>(m.grid(cells).area());
    readings["peak"] = m.measure(seen, Reduction::maximum).x;
}

}  // namespace wm::thermal
