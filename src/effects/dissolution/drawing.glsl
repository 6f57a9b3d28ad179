// The look. Light is two sums, its amount and its amount times its warmth, so layers of it simply add.
#include "effects/dissolution/motion.glsl"

// A particle's place on the ramp: 0 at rest, 1/2 at the accent and 1 at the peak. It passes quickly through the first
// half, where the mixture of two colours is dull.
KERNEL real warmth_of(real heat, float limit) {
    return 0.5f * smoothstep(0.02f, 0.2f, heat) + 0.5f * smoothstep(0.25f * limit, 0.95f * limit, heat);
}

struct ParticleStyle {
    float strength;  // of all of them
    float settled_alpha;
    float displaced_alpha;
    float hot_alpha;
    float radius;
    float hot_growth;
    float displaced_distance;
    float heat_limit;
    float twinkle;  // an angle
    float flush;    // the warmth that a beat lends
};

KERNEL Disc particle(Cell cell, real4 motion, real heat, real2 home, real3 progress, Flow flow, ParticleStyle style,
                     float lag, float4 box, float per_margin) {
    real4 traits = traits_of(cell, flow.key);
    real hot = heat * (1.0f / style.heat_limit);
    real away = smoothstep(0.3f * style.displaced_distance, 2.0f * style.displaced_distance, length(xy(motion) - home));
    real alpha = style.strength * mix(real(style.settled_alpha), real(style.displaced_alpha), away) *
                 mix(real(1.0f), real(style.hot_alpha), hot * hot);

    // Most particles in flight are fine dust and a few are bright sparks, which gives the plume depth.
    real lustre = traits.w * traits.w * traits.w * traits.w;
    real shimmer = sin(style.twinkle + 40.0f * traits.z);
    alpha *= mix(0.85f + 1.5f * lustre + 0.25f * shimmer, 1.15f + lustre * lustre * (5.0f + 3.0f * shimmer), away);
    // The highest are ghostly, and those that have cooled fall as dim ash.
    real room = headroom(xy(motion), flow);
    alpha *= mix(real(1.0f), room * room * (0.6f + 0.55f * smoothstep(0.02f, 0.3f, heat)), away) * progress.z;
    if (per_margin > 0.0f) alpha *= near_box(xy(motion), box, per_margin);

    Disc disc;
    disc.centre = xy(motion) - zw(motion) * (lag * flow.speedup * dt);
    disc.radius =
        style.radius * (1.0f + style.hot_growth * hot) * mix(real(1.0f), 0.62f + 0.4f * lustre * lustre, away);
    disc.colour = real4(alpha, alpha * max(warmth_of(heat, style.heat_limit), style.flush * traits.z), 0.0f, 0.0f);
    return disc;
}

SCATTER Disc draw_particle(Cell cell, real4 motion, real heat, real2 home, real3 progress, Flow flow,
                           ParticleStyle style, float lag, float4 box, float per_margin) {
    return particle(cell, motion, heat, home, progress, flow, style, lag, box, per_margin);
}

// The same again, in the colour that its letter has of its own.
SCATTER Disc draw_tint(Cell cell, real4 motion, real heat, real2 home, real3 progress, Flow flow, ParticleStyle style,
                       float lag, float4 box, float per_margin, Table tints, float4 tinted_area) {
    Disc disc = particle(cell, motion, heat, home, progress, flow, style, lag, box, per_margin);
    disc.colour = tint_at(tints, tinted_area, home) * disc.colour.x;
    return disc;
}

// The channels are cold matter, hot matter and its warmth, and 1 is as dense as in the word. Every `stride`-th particle
// of a row stands for them all.
SCATTER Disc draw_density(Cell cell, Table motion, Table heat, Table progress, int count, int stride, float radius,
                          float amount, float limit) {
    real2 index = real2(cell.index.x * float(stride), cell.index.y);
    real own_heat = fetch(heat, index).x;
    real hot = smoothstep(0.02f, 0.3f, own_heat);
    real alight = step(index.y * extent(heat).x + index.x + 0.5f, float(count)) * fetch(progress, index).z;
    Disc disc;
    disc.centre = xy(fetch(motion, index));
    disc.radius = radius;
    disc.colour = real4(1.0f - hot, hot, hot * warmth_of(own_heat, limit), 0.0f) * (amount * alight);
    return disc;
}

// How far the air moves in one tick, in fractions of the smoke's area. It is smooth, so a coarse grid serves.
SHADE real2 blow(Cell cell, Flow flow, float2 area_extent) {
    real2 local = from_word(cell.place, flow);
    real2 eddy = curl(simplex(local * (2.0f * flow.fineness) + flow.eddy_scroll, flow.key + 3u).gradient);
    real2 wind = along_thread(stream(local, flow), flow.speed, 0.9f * flow.speed) + eddy * (0.3f * flow.speed);
    return to_canvas(wind, flow) * (dt * flow.speedup) / area_extent;
}

// Each cell takes the smoke from where its air was a tick ago, and what hot particles shed there.
SHADE real drift_smoke(Cell cell, Table smoke, real2 wind, real3 density, float keep, float speedup) {
    real next = keep * lookup(smoke, cell.uv - wind).x +
                (dt * speedup) * density.y * (0.4f + density.y) / (0.7f + density.y * density.y);
    return select(next < 2e-4f, real(0.0f), next);
}

// Glow and smoke as light, which ends at exactly zero so that empty air costs nothing to draw.
SHADE real2 light_air(Cell cell, real3 near, real3 far, real smoke, Flow flow, float glow, float haze, float4 box,
                      float per_margin) {
    real room = headroom(cell.place, flow);
    real3 shed = glow * (near + 1.2f * far) * real3(1.0f, room, room);
    real veil = haze * smoke / (1.0f + 1.5f * smoke) * room;
    real2 light = real2(0.075f * shed.x + 0.1f * glow * near.x * near.x + 0.22f * shed.y + veil,
                        0.055f * shed.y + 0.11f * shed.z + 0.5f * veil) *
                  near_box(cell.place, box, per_margin);
    return light * max(1.0f - 0.002f / (light.x + 1e-6f), 0.0f);
}

// `warming` and `peaking` are the slopes of its halves.
struct Ramp {
    float3 cold;
    float3 warming;
    float3 peaking;
    float cold_glare;
    float glare_slope;
};

// Added light covers more and more of what is behind it, and where it is crowded it burns toward white.
KERNEL real4 exposed(real2 light, Ramp hues) {
    real warmth = light.y / (light.x + 1e-6f);
    real clear = 1.0f / (1.0f + light.x + light.x * light.x * (0.5f + 0.35f * light.x));
    real cover = 1.0f - clear;
    real warmed = min(warmth, 0.5f);
    real3 colour = real3(hues.cold) + real3(hues.warming) * warmed + real3(hues.peaking) * (warmth - warmed);

    // As on film: faint light keeps only its strongest colour, and an ember whitens by way of yellow.
    real glare = hues.cold_glare + hues.glare_slope * warmed;
    real deepening = min(1.5f * glare, 1.0f) * clear;
    colour = colour * (1.0f - deepening + colour * deepening);
    // Haze would burn by under a tenth of a level, and its powers would be the slow denormals.
    mask dense = light.x > 0.3f;
    if (anywhere(dense)) {
        real squared = select(dense, cover * cover, real(0.0f));
        real crowded = squared * squared;
        real burn = glare * crowded;
        real3 burnt = colour * (1.0f + 0.35f * burn) + burn * (crowded * (0.25f + warmed));
        colour = select(dense, min(burnt, 1.0f), colour);
    }
    return real4(colour * cover, cover);
}

SHADE real4 tone_map(SPARSE real2 particles, SPARSE real2 air, Ramp hues) { return exposed(particles + air, hues); }

// Matter with a colour of its own keeps it, and only pales as it heats. The air takes that of the nearest letter.
SHADE real4 tone_map_tinted(Cell cell, SPARSE real2 particles, SPARSE real2 air, real4 particle_tints, Ramp hues,
                            Table tints, float4 tinted_area) {
    real2 light = particles + air;
    real4 usual = exposed(light, hues);
    real4 tint = (particle_tints + tint_at(tints, tinted_area, cell.place) * air.x) * (1.0f / (light.x + 1e-6f));
    real pale = 0.4f * usual.w * light.y / (light.x + 1e-6f);
    return real4(mix(xyz(tint), real3(tint.w), pale) * usual.w + xyz(usual) * (1.0f - tint.w), usual.w);
}

// The backdrop is a little lighter behind the words than in the corners.
SHADE real4 vignette(Cell cell, float3 middle, float3 corners) {
    real2 offset = cell.uv - real2(0.5f, 0.52f);
    return real4(mix(real3(middle), real3(corners), smoothstep(0.0f, 0.75f, length(offset))), 1.0f);
}
