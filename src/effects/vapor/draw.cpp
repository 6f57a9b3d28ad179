// Draws the mist and the water over the dry pane.
#include "effects/toolkit/readout.hpp"
#include "effects/vapor/kernels.hpp"
#include "effects/vapor/layout.hpp"
#include "effects/vapor/optics.hpp"
#include "effects/vapor/pool.hpp"
#include "effects/vapor/street.hpp"
#include "effects/vapor/vapor.hpp"

namespace wm::vapor {
namespace {

// The most that an overlay's mist covers. Dark letters need it to stand out from dark footage.
constexpr float overlay_veil = 0.66F;
constexpr float title_veil = 0.24F;
constexpr float overlay_spread = 0.065F;  // sigma of the mist round the text, at a scale of 1
constexpr float flattest_pool = 16.0F;
constexpr float ripple_speed = 0.35F;  // ripples a second

}  // namespace

void Vapor::draw(const Canvas& c) const {
    const Beading& beads = beading(c);
    const WetPane& pane = pane_.wet(c, beads);
    const Field& wet = wetness(c);
    if (hud) {
        Readout line;
        line.add("WET ").add(100.0F * mean_of(c, wet), 1, 5).add("%   FOG ").add(100.0F * now.fog, 0, 3);
        c.figures(line.add("%"), ink);
    }
    const Tints tints = c.tints();
    upload_drips(c);
    const Field& condensed = condensation(c, wet);
    // The trails are also drawn into a small field, in which the beads can look them up.
    Field& swept = c.zeros({{2 * wet.size().width, 2 * wet.size().height}, wet.area()}, 1);
    c.device.scatter(swept, DripTrail{pieces_[0], pieces_[1]}, pieces_.marks(Blend::over));
    const Field* dry = pane_.dry_over_background(c);

    const Field& levels = this->levels(c);
    const Pooling pooling{merging, patch_frequency(beads), c.key(pool_stream)};

    if (c.on_own_backdrop) draw_traffic(c, *this);

    Field& trails = c.layer(1);
    c.device.scatter(trails, DripTrail{pieces_[0], pieces_[1]}, pieces_.marks(Blend::over));
    Field& water = c.layer(3);
    c.device.scatter(water,
                     GrowBeads{.form = beads.instances[0],
                               .fate = beads.instances[1],
                               .condensation = condensed,
                               .trails = swept,
                               .area = to_float4(wet.area()),
                               .letter_count = static_cast<float>(beads.letter_count),
                               .pooling = pooling,
                               .pixel = c.pixel(),
                               .swell = 0.25F * merging + 0.6F * c.pulse,
                               .per_size = 4.0F / std::min(beads.stroke, 0.03F),
                               .mist = mist * (1.0F + 0.9F * c.pulse),
                               .residue = c.is_overlay || c.is_timed ? -1.0F : 1.0F},
                     beads.instances.marks());
    c.device.scatter(water, DripWater{pieces_[0], pieces_[1], c.pixel()}, pieces_.marks());

    if (dry != nullptr) c.device.copy(c.frame.target_to_cover(), *dry);
    const Vec2 corner = pane.misted.area().corner() * c.pixels().cells_per_unit();
    const Colour steam =
        mix(mix(frost_colour, rgb(0xF4FAFF), 0.7F), cool_colour_of(*this), 0.6F * std::min(glow_of(c, *this), 1.0F));
    c.over(WetOver{.condensation = condensed,
                   .water = water,
                   .trail = trails,
                   .sums = water,
                   .misted_pane = pane.misted,
                   .clear_pane = pane.clear,
                   .levels = levels,
                   .left = static_cast<int>(std::lround(corner.x)),
                   .top = static_cast<int>(std::lround(corner.y)),
                   .lens = pane.lens,
                   .optics = letter_optics(c, *this, beads),
                   .mist = {.per_wetness = c.is_overlay ? 1.3F : (is_coarse(c) ? 2.7F : 1.55F),
                            .veil = c.is_overlay ? (c.is_timed ? title_veil : overlay_veil) : 1.0F,
                            .speckle = c.is_overlay && c.is_timed ? 0.15F : 1.0F,
                            .fringe = fringe,
                            .steam = to_float3(steam)},
                   .pool = pool(c),
                   .pooling = pooling,
                   .tints = tints.table,
                   .tinted_area = tints.area});
}

Pool Vapor::pool(const Canvas& c) const {
    const float depth = pool_depth(beading(c));
    // Thin strokes, and letters that must show the user's colours, keep no patches of frost. Their water also lies
    // flatter.
    const float roomy = is_branded(c, *this) ? 0.0F : smoothstep(3.0F, 28.0F, 2.0F * depth / c.pixel());
    // A rim that was narrower than two pixels would be jagged.
    const float flatness = std::min(std::pow(flattest_pool, 1.0F - plumpness), 1.0F + 0.28F * depth / c.pixel());
    return {.clearing = mix(1.0F, clearing, roomy * (is_crisp(c) ? 0.5F : 1.0F)),
            .pixel = c.pixel(),
            .depth = depth / c.pixel(),
            .flatness = is_branded(c, *this) ? 2.0F * flatness : flatness,
            .bend = is_coarse(c) ? 0.0F : 7.0F * plumpness * refraction * depth / c.pixel(),
            .ripple = (is_coarse(c) ? 0.0F : 0.06F) * (1.0F + 1.5F * c.pulse),
            .flow = c.loop.scrolled(c.time, {0.0F, ripple_speed})};
}

const Field& Vapor::levels(const Canvas& c) const {
    const Placement pixels = c.within_area(c.pixels().size);
    // The water keeps closer to the letters' outline where something else is drawn to fit them, such as a logo's
    // artwork. It also does in an overlay, where there is little mist to disguise a loose outline.
    const float freedom = c.keeps_shape || c.text.has_logo ? 0.3F : (c.is_overlay ? 0.6F : 1.0F);
    return levels_.get({c.text.id, pixels, c.fineness, drop_size, freedom},
                       [&] { return pool_levels(c, beading(c), pixels, freedom); });
}

const Field& Vapor::cloud(const Canvas& c) const {
    return cloud_.get({c.text.id, moisture.placement(), c.is_overlay}, [&] {
        const Field& near_letters = c.here(coarse_letters(c));
        const float sigma = overlay_spread * scale_of(c.text) * (c.is_timed ? 1.25F : 1.0F);
        const Field& haze = c.blurred(near_letters, sigma * coarse_cells(c).cells_per_unit().y);
        return std::move(c.shade(coarse_cells(c), CloudRound{.letters = near_letters,
                                                             .haze = haze,
                                                             .densest = c.reduced(haze, Reduction::maximum),
                                                             .window = c.is_overlay ? 0.0F : 1.0F,
                                                             .frequency = c.is_overlay ? 0.2F / sigma : 1.7F,
                                                             .box = c.text_box,
                                                             .per_margin = c.is_timed ? c.per_margin : 0.0F,
                                                             .key = c.key(air_stream)}));
    });
}

const Field& Vapor::condensation(const Canvas& c, const Field& wet) const {
    // The halo of steam surrounds the pointer, or the middle of a title while that arrives.
    const float arriving = smoothstep(0.0F, 0.2F, c.progress.arrived()) * smoothstep(0.9F, 0.3F, c.progress.arrived());
    const Vec2 mouth = arriving > now.halo_strength ? c.text.ink.centre() : now.last_pointer.value_or(Vec2{});
    const float sigma = breath_radius * scale_of(c.text);
    const Breath breath{.mouth = mouth,
                        .sigma = sigma,
                        .halo = halo * std::max(arriving, now.halo_strength),
                        .steam = c.is_overlay || is_coarse(c) ? 0.0F : 0.6F * halo,
                        .puff = 0.9F * halo * c.pulse,
                        .glow = 0.14F * glow_of(c, *this),
                        .drift = c.loop.scrolled(c.time, {0.02F, 0.09F}),
                        .key = c.key(air_stream)};
    return c.shade(placement_of(wet), GatherCondensation{c.here(wet), cloud(c), breath});
}

void Vapor::upload_drips(const Canvas& c) const {
    traced_.reserve(most_drips * most_pieces);
    traced_.clear();
    for (const Drip& drip : running) {
        if (!c.is_overlay || block_at(c.text, drip.from())) trace(drip, c.lag, traced_);
    }
    pieces_.upload(c.device, traced_);
}

}  // namespace wm::vapor
