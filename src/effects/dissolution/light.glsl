// The look. Light is two sums, its amount and its amount times its warmth, so layers of it simply add.
#include "effects/dissolution/motion.glsl"

// A particle's place on the ramp: 0 at rest, 1/2 at the accent and 1 at the peak. It passes quickly through the first
// half, where the mixture of two colours is dull.
KERNEL real warmth_of(real heat, float limit) {
    return 0.5f * smoothstep(0.02f, 0.2f, heat) + 0.5f * smoothstep(0.25f * limit, 0.95f * limit, heat);
}

// The share of a particle that is alight in a title: each kindles on its way in, and burns out, at a time of its own.
KERNEL real vigour_of(real2 home, real4 nature, float4 sweep, float2 fronts) {
    real2 own = fronts_at(home, nature, sweep, fronts);
    real life = fract(29.0f * nature.x + 5.0f * nature.w);
    return smoothstep(0.0f, 0.12f, own.x - 0.3f * life * life) *
           smoothstep(0.0f, 0.22f, 1.0f - 0.45f * life * life - own.y);
}

// `alphas` are for settled, displaced and hottest, and then the whole swarm's.
// `sizes` are the radius, its growth with heat, and the distance that counts as displaced.
// `flush` is the warmth that a beat lends.
SCATTER Disc draw_particle(Cell cell, real4 motion, real heat, real2 home, float4 site, float4 alphas, float3 sizes,
                           float limit, float lag, float twinkle, float flush, float4 sweep, float2 fronts,
                           float4 fence, float per_margin, uint key) {
    real4 nature = nature_of(cell, key);
    real hot = heat * (1.0f / limit);
    real away = smoothstep(0.3f * sizes.z, 2.0f * sizes.z, length(xy(motion) - home));
    real alpha = alphas.w * mix(real(alphas.x), real(alphas.y), away) * mix(real(1.0f), real(alphas.z), hot * hot);

    // Most particles in flight are fine dust and a few are bright sparks, which gives the plume depth.
    real lustre = nature.w * nature.w * nature.w * nature.w;
    real shimmer = sin(twinkle + 40.0f * nature.z);
    alpha *= mix(0.85f + 1.5f * lustre + 0.25f * shimmer, 1.15f + lustre * lustre * (5.0f + 3.0f * shimmer), away);
    // The highest are ghostly, and those that have cooled fall as dim ash.
    real room = headroom(xy(motion), site);
    alpha *= mix(real(1.0f), room * room * (0.6f + 0.55f * smoothstep(0.02f, 0.3f, heat)), away);
    if (fronts.x < 1.0f || fronts.y > 0.0f) alpha *= vigour_of(home, nature, sweep, fronts);
    if (per_margin > 0.0f) alpha *= fenced(xy(motion), fence, per_margin);

    Disc disc;
    disc.centre = xy(motion) - zw(motion) * (lag * dt);
    disc.radius = sizes.x * (1.0f + sizes.y * hot) * mix(real(1.0f), 0.62f + 0.4f * lustre * lustre, away);
    disc.colour = real4(alpha, alpha * max(warmth_of(heat, limit), flush * nature.z), 0.0f, 0.0f);
    return disc;
}

// Every `stride`-th particle of a row stands for them all. The channels are cold matter, hot matter and its warmth.
SCATTER Disc draw_presence(Cell cell, Table motion, Table heat, Table home, int count, float stride, float radius,
                           float amount, float limit, float4 sweep, float2 fronts, uint key) {
    real2 index = real2(cell.index.x * stride, cell.index.y);
    real own_heat = fetch(heat, index).x;
    real hot = smoothstep(0.02f, 0.3f, own_heat);
    real exists = step(index.y * extent(heat).x + index.x + 0.5f, float(count));
    exists *= vigour_of(xy(fetch(home, index)), nature_of(cell, key), sweep, fronts);
    Disc disc;
    disc.centre = xy(fetch(motion, index));
    disc.radius = radius;
    disc.colour = real4(1.0f - hot, hot, hot * warmth_of(own_heat, limit), 0.0f) * (amount * exists);
    return disc;
}

// How the air moves, as a step across the canvas in one tick. It is smooth, so a coarse grid serves.
SHADE real2 blow(Cell cell, float2 canvas, float4 site, float4 threads, float fineness, float2 eddy_scroll,
                 float2 stream_scroll, float haste, uint key) {
    real2 local = from_word(cell.uv * canvas, site);
    Noise psi = stream(local, threads.y, fineness, stream_scroll, key + 2u);
    real2 eddy = eddies(local, 2.0f * fineness, eddy_scroll, key + 3u);
    real2 wind = thread_flow(psi, threads.z, 0.9f * threads.z) + eddy * (0.3f * threads.z);
    return to_canvas(wind, site) * (dt * haste) / canvas;
}

// Each cell takes the smoke from where its air was a tick ago, and what hot particles shed there.
SHADE real drift_smoke(Cell cell, Table smoke, real2 wind, real3 presence, float keep, float haste) {
    real next = keep * lookup(smoke, cell.uv - wind).x +
                (dt * haste) * presence.y * (0.4f + presence.y) / (0.7f + presence.y * presence.y);
    return select(next < 2e-4f, real(0.0f), next);
}

// Glow and smoke as light, which ends at exactly zero so that empty air costs nothing to draw.
SHADE real2 light_air(Cell cell, real3 near, real3 far, real smoke, float2 canvas, float4 site, float glow, float haze,
                      float4 fence, float per_margin) {
    real room = headroom(cell.uv * canvas, site);
    real3 shed = glow * (near + 1.2f * far) * real3(1.0f, room, room);
    real veil = haze * smoke / (1.0f + 1.5f * smoke) * room;
    real2 light = real2(0.075f * shed.x + 0.1f * glow * near.x * near.x + 0.22f * shed.y + veil,
                        0.055f * shed.y + 0.11f * shed.z + 0.5f * veil);
    light = light * fenced(cell.uv * canvas, fence, per_margin);
    return light * max(1.0f - 0.002f / (light.x + 1e-6f), 0.0f);
}

// Added light covers more and more of what is behind it, and where it is crowded it burns toward white.
// `warming` and `peaking` are the slopes of the ramp's halves, and `glares` the glare at zero warmth and its slope.
SHADE real4 develop(SPARSE real2 particles, SPARSE real2 air, float3 cold, float3 warming, float3 peaking,
                    float2 glares) {
    real2 light = particles + air;
    real warmth = light.y / (light.x + 1e-6f);
    real clear = 1.0f / (1.0f + light.x + light.x * light.x * (0.5f + 0.35f * light.x));
    real cover = 1.0f - clear;
    real warmed = min(warmth, 0.5f);
    real3 colour = real3(cold) + real3(warming) * warmed + real3(peaking) * (warmth - warmed);

    // As on film: faint light keeps only its strongest colour, and an ember whitens by way of yellow.
    real glare = glares.x + glares.y * warmed;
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

// The backdrop is a little lighter behind the words than in the corners.
SHADE real4 dim_room(Cell cell, float3 middle, float3 corners) {
    real2 offset = cell.uv - real2(0.5f, 0.52f);
    return real4(mix(real3(middle), real3(corners), smoothstep(0.0f, 0.75f, length(offset))), 1.0f);
}
