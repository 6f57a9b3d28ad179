// Draws the particles, with their glow and the smoke that they leave.
#include "effects/dissolution/dissolution.hpp"
#include "effects/toolkit/shades.hpp"

namespace wm::dissolution {
namespace {

constexpr Colour usual_ink = rgb(0xC7D9D9);
constexpr Colour usual_accent = rgb(0xFF6B36);
constexpr float radius_in_spacings = 0.95F;
constexpr float word_light = 1.75F;    // the mean within a word, before its alpha
constexpr float title_density = 1.7F;  // so that little of the footage shows through a held letter
constexpr double twinkles_a_second = 0.45;

float3 slope_over_half(Colour from, Colour to) {
    return {2.0F * (to.red - from.red), 2.0F * (to.green - from.green), 2.0F * (to.blue - from.blue)};
}

Colour peak_of(const Params& params, const Context& context) {
    if (params.peak_colour) return *params.peak_colour;
    if (context.one_hue) return mix(params.accent, params.ink, 0.6F);
    if (params.accent == usual_accent) return rgb(0xFFAB00);
    const float paling = context.ground && context.ground->is_light() ? 0.1F : 0.4F;
    return shade_of(params.accent, mix(to_oklch(params.accent).lightness, 1.0F, paling));
}

}  // namespace

void Dissolution::paint_scenery(const Context& context, Field& pixels) const {
    const Oklch usual = to_oklch(backdrop);
    const Colour middle = from_oklch({std::min(usual.lightness + 0.012F, 1.0F), usual.chroma * 1.1F, usual.hue});
    const Colour corners = from_oklch({std::max(usual.lightness - 0.045F, 0.0F), usual.chroma * 0.85F, usual.hue});
    context.device.shade(pixels, Vignette{to_float3(middle), to_float3(corners)}, {.dither = true});
}

const Field& Dissolution::glow_and_smoke(const Canvas& c, const Flow& flow) const {
    const float cells = flow.scale * density.placement().cells_per_unit().y;  // to the word's unit
    const Field& near = c.blurred(c.halved(density), std::max(0.008F * cells / 2.0F, 0.8F));
    const Field& far = c.blurred(c.halved(near), std::max(0.05F * cells / 4.0F, 1.0F));
    const float thinned = c.is_timed ? 0.55F : 1.0F;  // a title keeps a clean edge
    const float glowing = thinned * glow * (1.0F + 1.5F * c.pulse);
    const float veil = 0.85F * thinned * smoke * smoothstep(1.0F, 0.65F, c.progress.left()) *
                       smoothstep(0.0F, 0.1F, c.progress.arrived());
    return c.shade(haze.placement(), LightAir{near, far, haze, flow, glowing, veil, c.text_box, c.per_margin});
}

void Dissolution::draw(const Canvas& c) const {
    const Flow flow = flow_at(c);
    const Field& progress = progress_of_particles(c);
    const Field& air = glow_and_smoke(c, flow);
    const bool is_branded = c.is_branded(ink, usual_ink);
    // A title is bolder, so that it stands up to footage and to compression.
    const ParticleStyle style{.strength = word_light / (disc_area * radius_in_spacings * radius_in_spacings),
                              .settled_alpha = settled_alpha * (is_branded || c.is_timed ? title_density : 1.0F),
                              .displaced_alpha = displaced_alpha * (c.is_timed ? 1.6F : 1.0F),
                              .hot_alpha = hot_alpha,
                              .radius = radius_in_spacings * particle_size * state.spacing * (c.is_timed ? 1.2F : 1.0F),
                              .hot_growth = hot_growth,
                              .displaced_distance = displaced_distance * flow.scale,
                              .heat_limit = heat_limit,
                              .twinkle = c.loop.angle(c.time, twinkles_a_second),
                              .flush = 0.5F * c.pulse};
    const Tints tints = c.tints();
    Field& light = c.layer(2);
    c.device.scatter(
        light, DrawParticle{swarm.motion, heat, swarm.home, progress, flow, style, c.lag, c.text_box, c.per_margin},
        swarm.marks());

    const float cold_glare = is_branded ? 0.0F : glare;
    const Ramp ramp{.cold = to_float3(ink),
                    .warming = slope_over_half(ink, accent),
                    .peaking = slope_over_half(accent, peak_of(*this, c)),
                    .cold_glare = cold_glare,
                    .glare_slope = 2.0F * (glare - cold_glare)};
    if (!c.text.has_colours) return c.over(ToneMap{light, air, ramp});

    Field& colours = c.layer(4);
    c.device.scatter(colours,
                     DrawTint{swarm.motion, heat, swarm.home, progress, flow, style, c.lag, c.text_box, c.per_margin,
                              tints.table, tints.area},
                     swarm.marks());
    c.over(ToneMapTinted{light, air, colours, ramp, tints.table, tints.area});
}

}  // namespace wm::dissolution
