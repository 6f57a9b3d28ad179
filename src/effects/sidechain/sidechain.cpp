#include "effects/sidechain/sidechain.hpp"

#include "effects/sidechain/kernels.hpp"
#include "effects/toolkit/shades.hpp"

namespace wm::sidechain {
namespace {

constexpr float breeze_rising_time = 1.5F;  // seconds
constexpr float title_gravity = 0.45F;  // so that a title hangs within its box; a strip such as a lower third has none
constexpr float strip_height = 0.25F;

// Past three kicks a second, letters that flatten would flash, so they are dimmed to the brightness of their clouds.
constexpr float dim_from = 2.8F;
constexpr float dim_by = 3.4F;
constexpr float counting_time = 0.6F;  // over which that rate is taken, in seconds
constexpr float dimming_time = 0.3F;

constexpr std::uint32_t cloud_stream = 3;
constexpr std::uint32_t grain_stream = 4;
constexpr double film_rate = 24.0;  // new grain this many times a second
constexpr float cloud_cells = 480.0F * 270.0F;
constexpr float smoke_cells = 96.0F * 54.0F;

Colour cool_of(const Params& params, const Context& context) {
    if (params.cool_colour) return *params.cool_colour;
    if (context.one_hue) return mix(params.ink, rgb(0xFFFFFF), 0.45F);
    // The usual red has blue for its opposite. A brand's colour has a shade of itself, well apart in lightness.
    const Oklch accent = to_oklch(params.accent);
    const bool is_usual_hue = std::abs(accent.hue - to_oklch(usual_accent).hue) < 1.0F;
    const float lightness = accent.lightness + (accent.lightness < 0.7F ? 0.22F : -0.25F);
    const Colour cool = is_usual_hue ? rgb(0x2F7BFF) : shade_of(params.accent, lightness);
    return context.ground ? context.ground->legible_accent(cool, params.ink) : cool;
}

Palette palette_of(const Params& params, const Context& context) {
    const Colour cool = cool_of(params, context);
    return {to_float3(params.ink), to_float3(params.accent), to_float3(cool), to_float3(mix(params.ink, cool, 0.22F))};
}

}  // namespace

void Sidechain::step(const Step& s) {
    Chain& chain = cache->chain_of(s.text, *this);
    if (s.is_first) {
        state.motion = chain.hanging;
        // A later title begins in the breeze that has risen by its time.
        state.breeze = std::clamp((static_cast<float>(s.time) - breeze_after) / breeze_rising_time, 0.0F, 1.0F);
        return;
    }
    // It rises over a few ticks, so that the chain does not jump.
    state.blow = std::max({state.blow * kept_per_tick(0.8F), s.beat(), static_cast<float>(is_clicked(s))});
    state.struck = state.blow > 0.01F ? mix(state.struck, state.blow, 0.4F) : 0.0F;
    if (state.struck == 0.0F) state.blow = 0.0F;
    if (is_clicked(s)) kick(s, click_strength, true);
    for (const InputEvent& input : s.inputs) {
        const auto* beat = std::get_if<Beat>(&input);
        if (beat != nullptr && beat->strength > 0.0F) kick(s, beat->strength, false);
    }
    state.kick_rate = std::max(state.kick_rate * kept_per_tick(1.0F / counting_time), 1e-3F);
    state.smooth_kick_rate = mix(state.kick_rate, state.smooth_kick_rate, kept_per_tick(1.0F / dimming_time));

    if (is_clicked(s) || s.stroke.x != s.stroke.z || s.stroke.y != s.stroke.w) state.touched = s.tick;
    state.breeze = faded_toward(seconds_since(state.touched, s.time) >= breeze_after, state.breeze, breeze_rising_time);
    chain.step(state.motion, {.gravity = appearance(s).gravity,
                              .pointer = s.pointer,
                              .breeze = smoothstep(0.0F, 1.0F, state.breeze),
                              .breeze_angle = s.loop.angle(s.time, breezes_a_second)});
}

void Sidechain::kick(const Step& /*s*/, float strength, bool /*is_heavy*/) {
    state.kick_rate += 1.0F / counting_time;
    state.motion.kick(strength);
}

ChainAppearance Sidechain::appearance(const Moment& m) const {
    const float dimmed = smoothstep(dim_from, dim_by, state.smooth_kick_rate);
    if (!m.is_timed) return {.dimmed = dimmed};
    return {.gravity = box.height > strip_height && !m.keeps_shape ? title_gravity : 0.0F,
            .held = 1.0F,
            .struck = state.struck * (1.0F - dimmed),
            .dimmed = dimmed};
}

void Sidechain::draw_with(const Canvas& c, const ChainFigure* other) const {
    const ChainAppearance look = appearance(c);
    const ChainFigure figure(c, *this, c.text, *cache, state.motion, look);
    const bool has_card = std::max(look.wipe_at(c.text.ink.x), look.wipe_at(c.text.ink.right())) > 0.0F;
    const Field* card = has_card ? &c.text.coverage(c.device, c.pixels()) : nullptr;

    // By the box and not by the passage, so that it does not jump when the passage changes.
    const float sigma = std::clamp(0.008F * std::sqrt(c.text_box.z * c.text_box.w), 0.003F, 0.02F);
    // A small title's glow is too faint to show a coarser grid, and would otherwise cost more than its letters.
    const Placement coarse = c.glow_placement(c.is_timed ? std::max(sigma, 0.005F) : sigma);
    Field& light = c.zeros(coarse, 2);
    if (other != nullptr) other->draw_glow(light);
    figure.draw_glow(light);
    // Dark letters would only smudge the footage round them.
    const float strength = glow * (c.is_timed ? smoothstep(0.0F, 0.5F, luminance(ink)) : 1.0F);
    const Field& halo = c.glow(light, sigma * coarse.cells_per_unit().y, 0.26F * strength, 0.17F * strength);
    const DriftSmoke drift{c.loop.scrolled(c.time, {-0.16F, 0.1F}), hash(c.seed, cloud_stream, 1)};
    const Field& smoke = c.shade(c.within_area(grid_of(smoke_cells, c.extent)), drift);
    const Field& clouded = c.shade(coarse, CloudGlow{halo, smoke, 0.7F * std::min(haze, 1.5F)});

    const Tints tints = c.tints();
    Field& sharp = c.layer(2);
    Field* const colours = c.text.has_colours ? &c.layer(4) : nullptr;
    if (card != nullptr) {
        const ShadeOptions on_text{.region = c.pixels().cells_under(c.text.ink.grown(c.pixel()))};
        c.device.shade(sharp, PrintCard{*card, look.wipe, 1.0F - look.burst}, on_text);
        if (colours != nullptr) c.device.shade(*colours, TintCard{sharp, tints.table, tints.area}, on_text);
    }
    if (other != nullptr) other->draw(sharp, colours);
    figure.draw(sharp, colours);
    const Grain film{8.0F * grain, hash(c.seed, grain_stream, c.loop.beat(c.time, film_rate))};
    if (colours == nullptr) return c.over(ToneMap{sharp, clouded, palette_of(*this, c), glare, film});
    c.over(ToneMapTinted{sharp, clouded, *colours, palette_of(*this, c), glare, film, tints.table, tints.area});
}

void Sidechain::paint_scenery(const Context& context, Field& pixels) const {
    const Placement coarse = context.whole(grid_of(cloud_cells, context.extent));
    const Field& clouds = context.shade(coarse, BankClouds{context.key(cloud_stream)});
    const Grain film{grain, hash(context.seed, grain_stream, -1)};
    const PaintRoom room{clouds, palette_of(*this, context), to_float3(backdrop), 0.17F * haze, vignette, film};
    context.device.shade(pixels, room, {.dither = true});
}

}  // namespace wm::sidechain
