#include "effects/dissolution/light.hpp"

#include "effects/dissolution/kernels.hpp"
#include "effects/toolkit/shades.hpp"
#include "effects/toolkit/timing.hpp"

namespace wm::dissolution {
namespace {

constexpr float air_cells = 80.0F * 45.0F;  // on the coarsest grid; the smoke's has 4 × 4 to each
constexpr int sampled_particles = 6000;     // about this many stand for the swarm in the glow and the smoke
constexpr float disc_area = 0.785F;         // the sum of a disc's weights, over its radius squared
constexpr float smoke_fading = 1.3F;        // a second
constexpr float radius_in_spacings = 0.95F;
constexpr float word_light = 1.75F;    // the mean within a word, before its alpha
constexpr float title_density = 1.7F;  // so that little of the footage shows through a held letter
constexpr double twinkles_a_second = 0.45;

float3 slope_over_half(Colour from, Colour to) {
    return {2.0F * (to.red - from.red), 2.0F * (to.green - from.green), 2.0F * (to.blue - from.blue)};
}

Colour peak_colour(const Params& params, const Context& context) {
    if (params.peak_colour) return *params.peak_colour;
    if (context.one_hue) return mix(params.accent, params.ink, 0.6F);
    if (params.accent == usual_accent) return rgb(0xFFAB00);
    const float paling = context.ground && context.ground->is_light() ? 0.1F : 0.4F;
    return shade_of(params.accent, mix(to_oklch(params.accent).lightness, 1.0F, paling));
}

}  // namespace

Size Light::grid(int coarseness) const {
    const Size coarsest = grid_of(air_cells * context_.fineness() * context_.fineness(), context_.canvas());
    return {coarsest.width * 4 / coarseness, coarsest.height * 4 / coarseness};
}

void Light::clear_air() {
    smoke = Field(context_.device, {grid()});
    presence = Field(context_.device, {grid(), 3, Format::float16});
}

void Light::adapt() {
    resize(smoke, grid());
    resize(presence, grid());
}

void Light::step(const Swarm& swarm, const Air& air, float spacing) {
    Device& device = context_.device;
    const Size particles = swarm.heat.size();
    const auto sampled = static_cast<int>(sampled_particles * context_.fineness() * context_.fineness());
    const int columns = std::clamp(sampled / particles.height, 1, particles.width);
    const float stride = std::floor(particles.extent().x / static_cast<float>(columns));
    const Size samples{static_cast<int>(particles.extent().x / stride), particles.height};
    const float radius = 1.7F / grid().extent().y;
    device.clear(presence);
    device.scatter(presence,
                   DrawPresence{.motion = swarm.motion,
                                .heat = swarm.heat,
                                .home = swarm.home,
                                .count = params_.particles,
                                .stride = stride,
                                .radius = radius,
                                .amount = stride * spacing * spacing / (disc_area * radius * radius),
                                .limit = params_.heat_limit,
                                .sweep = air.sweep,
                                .fronts = air.fronts,
                                .key = air.key},
                   {.grid = samples, .extent = context_.canvas()});
    if (params_.smoke == 0.0F) return device.clear(smoke);

    wind_.fit(device, {grid(4), 2});
    device.shade(wind_, Blow{.canvas = context_.canvas(),
                             .site = air.site,
                             .threads = air.threads,
                             .fineness = params_.turbulence_scale,
                             .eddy_scroll = air.eddy_scroll,
                             .stream_scroll = air.stream_scroll,
                             .haste = air.haste,
                             .key = air.key});
    next_smoke_.fit(device, smoke.spec());
    device.shade(next_smoke_, DriftSmoke{.smoke = smoke,
                                         .wind = wind_,
                                         .presence = presence,
                                         .keep = kept_per_tick(smoke_fading * air.haste),
                                         .haste = air.haste});
    std::swap(smoke, next_smoke_);
}

void Light::paint_room(Field& backdrop) {
    const Oklch middle = to_oklch(params_.backdrop);
    const Colour corners = from_oklch({std::max(middle.lightness - 0.045F, 0.0F), middle.chroma * 0.85F, middle.hue});
    const Colour lit = from_oklch({std::min(middle.lightness + 0.012F, 1.0F), middle.chroma * 1.1F, middle.hue});
    context_.device.shade(backdrop, DimRoom{.middle = to_float3(lit), .corners = to_float3(corners)}, {.dither = true});
}

void Light::light_air(const Air& air, const Fence& fence) {
    Device& device = context_.device;
    const float cells = air.site.z * grid().extent().y;  // to the word's unit
    near_glow_.fit(device, {grid(2), 3, Format::float16});
    resample(near_glow_, presence);
    near_blur_.apply(near_glow_, near_glow_, std::max(0.008F * cells / 2.0F, 0.8F));
    far_glow_.fit(device, {grid(4), 3, Format::float16});
    resample(far_glow_, near_glow_);
    far_blur_.apply(far_glow_, far_glow_, std::max(0.05F * cells / 4.0F, 1.0F));

    const float thinned = context_.title ? 0.55F : 1.0F;  // a title keeps a clean edge
    air_light_.fit(device, {grid(), 2, Format::float16});
    device.shade(air_light_, LightAir{.near = near_glow_,
                                      .far = far_glow_,
                                      .smoke = smoke,
                                      .canvas = context_.canvas(),
                                      .site = air.site,
                                      .glow = thinned * params_.glow * (1.0F + 1.5F * context_.pulse),
                                      .haze = 0.85F * thinned * params_.smoke * smoothstep(1.0F, 0.65F, air.fronts.y) *
                                              smoothstep(0.0F, 0.1F, air.fronts.x),
                                      .fence = fence.box,
                                      .per_margin = fence.per_margin});
}

void Light::draw(Frame& frame, const Swarm& swarm, const Air& air, float spacing) {
    Device& device = context_.device;
    const Fence fence = fence_of(frame, context_, params_);
    light_air(air, fence);
    // A title is bolder, so that it stands up to footage and to compression.
    const float boldness = context_.title ? 1.0F : 0.0F;
    const bool branded = is_branded(frame, context_, params_.ink, usual_ink);

    particle_light_.fit(device, {frame.size(), 2, Format::float16, Lifetime::transient});
    device.clear(particle_light_);
    const float strength = word_light / (disc_area * radius_in_spacings * radius_in_spacings);
    device.scatter(
        particle_light_,
        DrawParticle{.motion = swarm.motion,
                     .heat = swarm.heat,
                     .home = swarm.home,
                     .site = air.site,
                     .alphas = {params_.settled_alpha * (branded || context_.title ? title_density : 1.0F),
                                params_.displaced_alpha * (1.0F + 0.6F * boldness), params_.hot_alpha, strength},
                     .sizes = {radius_in_spacings * params_.particle_size * spacing * (1.0F + 0.2F * boldness),
                               params_.hot_growth, params_.displaced_distance * air.site.z},
                     .limit = params_.heat_limit,
                     .lag = frame.lag * air.haste,
                     .twinkle = context_.lap.angle(frame.time, twinkles_a_second),
                     .flush = 0.5F * context_.pulse,
                     .sweep = air.sweep,
                     .fronts = air.fronts,
                     .fence = fence.box,
                     .per_margin = fence.per_margin,
                     .key = air.key},
        {.grid = swarm.heat.size(), .count = params_.particles, .extent = frame.canvas});

    const float cold_glare = branded ? 0.0F : params_.glare;
    frame.lay(Develop{.particles = particle_light_,
                      .air = air_light_,
                      .cold = to_float3(params_.ink),
                      .warming = slope_over_half(params_.ink, params_.accent),
                      .peaking = slope_over_half(params_.accent, peak_colour(params_, context_)),
                      .glares = {cold_glare, 2.0F * (params_.glare - cold_glare)}});
}

}  // namespace wm::dissolution
