#include "effects/vortex/look.hpp"

#include <numeric>

#include "core/utf8.hpp"
#include "effects/toolkit/notices.hpp"
#include "effects/toolkit/shades.hpp"
#include "effects/vortex/kernels.hpp"

namespace wm::vortex {
namespace {

constexpr std::size_t most_glyphs = 256;
constexpr float accent_place = 0.3F;  // from the centre to the rim
constexpr float rim_place = 0.85F;    // from the centre to a corner
constexpr float overlay_gain = 1.3F;  // faint glyphs are lost on footage
constexpr float glow_sigma = 0.03F;   // canvas units

// The sum of its coverage.
int density_of(const Shape& shape, int cluster) {
    const Vec2 centre = shape.clusters[cluster].ink.centre();
    const Rect square = Rect{centre.x, centre.y, 0.0F, 0.0F}.grown(0.75F * shape.em);
    const Coverage drawn = shape.draw(square, {24, 24}, cluster);
    return std::accumulate(drawn.pixels.begin(), drawn.pixels.end(), 0);
}

// Faint glyphs and thin letters show on a dark background alone.
bool needs_body(const Context& context) { return context.ground && context.ground->lightest > 0.05F; }

struct Clearing {
    Rect box;
    float depth = 0.0F;
};

// A label cannot be read among other glyphs. Its size is a guess, since only the stage sets it.
Clearing clearing_for(std::span<const Label> labels, std::size_t index) {
    if (index >= labels.size()) return {};
    const Label& label = labels[index];
    const float run = figure_advance * label.em * static_cast<float>(count_characters(label.text));
    const float lines = label.face == Label::Face::words ? std::ceil(run / label.width) : 1.0F;
    const Vec2 size{lines > 1.0F ? label.width : run, (1.35F * lines - 0.5F) * label.em};
    const Vec2 corner =
        label.at - size * Vec2{static_cast<float>(label.align), static_cast<float>(label.valign)} * 0.5F;
    return {Rect{corner.x, corner.y, size.x, size.y}.grown(0.7F * label.em), label.colour.alpha};
}

}  // namespace

Result<GlyphSet> choose_glyphs(Context& context, const Params& params) {
    // Tracking keeps neighbours from forming ligatures.
    const auto shape = context.typesetter.set({params.glyphs, {context.font, context.font_weight, 0.1F}, {0, 0, 1, 1}});
    if (!shape) return shape.error();
    context.warn_of_missing(**shape);

    GlyphSet set{.font = context.font, .glyphs = {}, .sizes = {}};
    std::vector<int> densities;
    for (int index = -1; const Cluster& cluster : (*shape)->clusters) {
        ++index;
        if (cluster.ink.width <= 0.0F || std::ranges::count(set.glyphs, cluster.text) > 0) continue;
        if (set.glyphs.size() == most_glyphs) return bad_input("vortex.glyphs: there are too many; use up to 256");
        const int density = density_of(**shape, index);
        const auto place = std::ranges::upper_bound(densities, density);
        set.glyphs.insert(set.glyphs.begin() + (place - densities.begin()), cluster.text);
        densities.insert(place, density);
    }
    if (set.glyphs.empty())
        return bad_input("vortex.glyphs: there is nothing to draw; give some characters, like .:+#");

    // A font of the user's own keeps its weight. look.glsl counts on five sizes, of which the last is the words'.
    const auto weight = [&](int usual) { return context.font_weight ? std::optional(usual) : std::nullopt; };
    set.sizes = {
        {0.68F, weight(600)}, {0.8F, weight(600)}, {0.93F, weight(600)}, {1.05F, weight(800)}, {1.1F, weight(800)}};
    return set;
}

Colour drifted(Colour colour, float drift) {
    if (drift == 0.0F) return colour;
    Oklch turned = to_oklch(colour);
    turned.hue += drift;
    return faded(from_oklch(turned), colour.alpha);
}

// A radial gradient that goes by way of hues, since a straight mix of distant ones passes through grey.
void Look::mix_tints(float drift) {
    const Oklch accent = to_oklch(params_.accent);
    const float spread =
        params_.hue_spread.value_or(params_.accent == usual_accent ? 85.0F : 0.4F * turn_to_shadow(accent.hue));
    const Oklch core = params_.core_colour ? to_oklch(*params_.core_colour)
                                           : Oklch{mix(accent.lightness, to_oklch(params_.ink).lightness, 0.5F),
                                                   accent.chroma, accent.hue - 0.4F * spread};
    const Oklch rim =
        params_.rim_colour
            ? to_oklch(*params_.rim_colour)
            : Oklch{mix(accent.lightness, to_oklch(params_.backdrop).lightness, needs_body(context_) ? 0.0F : 0.22F),
                    1.5F * accent.chroma, accent.hue + spread};
    std::array<float, 4 * tint_count> values{};
    for (std::size_t index = 0; index < tint_count; ++index) {
        const float place = static_cast<float>(index) / (tint_count - 1) - accent_place;
        const bool inside = place < 0.0F;
        const Oklch& end = inside ? core : rim;
        const float part = place / (inside ? -accent_place : 1.0F - accent_place);
        const bool is_given = (inside ? params_.core_colour : params_.rim_colour).has_value();
        const float turn = is_given ? std::remainder(end.hue - accent.hue, 360.0F) : end.hue - accent.hue;
        palette_[index] = from_oklch({mix(accent.lightness, end.lightness, part), mix(accent.chroma, end.chroma, part),
                                      accent.hue + drift + turn * part});
        const float4 colour = premultiplied(faded(palette_[index], params_.accent.alpha));
        std::ranges::copy(std::array{colour.x, colour.y, colour.z, colour.w}, &values[4 * index]);
    }
    tints_.fit(context_.cpu, {{tint_count, 1}, 4});
    tints_.write(values);
}

Colour Look::tint_at(Vec2 place) const {
    const Vec2 canvas = context_.canvas();
    const float out = length(place - centre_of(params_, context_) * canvas) / (0.5F * rim_place * length(canvas));
    return palette_[static_cast<std::size_t>(std::min(out, 1.0F) * (tint_count - 1))];
}

GlyphGrid Look::dress(Grid& grid, const Mood& mood) {
    Device& cpu = context_.cpu;
    const Size size = grid.cells.size();
    mix_tints(mood.drift);
    glyphs_.fit(cpu, {size, 2});
    quiet_.fit(cpu, {size, 2});
    for (Field* field : {&colours_, &shine_, &ground_}) field->fit(cpu, {size, 4, Format::float16});
    const Clearing first = clearing_for(mood.labels, 0);
    const Clearing second = clearing_for(mood.labels, 1);
    const std::optional<Colour> panel = context_.ground ? context_.ground->panel_under(params_.ink) : std::nullopt;
    const Colour scrim = faded(panel.value_or(Colour{}), panel && !mood.is_overlay ? 0.6F : 0.0F);
    // Labels that need a scrim get the stage's panel, so their clearings stay too shallow for a second one.
    const float deepest = panel ? 0.5F : 1.0F;
    const float corner = 0.5F * length(context_.canvas()) / (params_.zoom * pattern_radius(context_.aspect));
    cpu.shade({&glyphs_, &colours_, &shine_, &quiet_},
              DressCells{.cells = grid.cells,
                         .aura = grid.aura,
                         .seen = grid.polar(mood.kaleidoscope),
                         .tints = tints_,
                         .canvas = context_.canvas(),
                         .first_box = to_float4(first.box),
                         .second_box = to_float4(second.box),
                         .notices = {deepest * first.depth, deepest * second.depth},
                         .ink = premultiplied(params_.ink),
                         .glyph_count = static_cast<float>(set.glyphs.size()),
                         .breath = {params_.breath, mood.breath},
                         .brightness = params_.brightness * (mood.is_overlay ? overlay_gain : 1.0F),
                         .ambient = params_.ambient,
                         .blank_below = params_.blank_below,
                         .ripple_light = params_.ripple_light * (1.0F + context_.pulse),
                         .word_glow = 0.75F - 0.6F * mood.coarseness,
                         .rim = rim_place * corner,
                         .home = to_float4(mood.home),
                         .thinning = mood.thinning,
                         .sweep = mood.sweep,
                         .fronts = context_.fronts(),
                         .pulse = 0.8F * context_.pulse});

    // On square cells, so that the glow is round.
    const int columns = static_cast<int>(size.extent().x * params_.cell_aspect) + 1;
    haze_.fit(cpu, {{columns, size.height}, 4, Format::float16});
    resample(haze_, shine_);
    blur_.apply(haze_, haze_, glow_sigma * 2.0F * pattern_radius(context_.aspect) * size.extent().y);
    // A terminal's cells have hard edges, which bind the glyphs well enough.
    const float binding = context_.screen() != nullptr ? 0.4F : 1.8F;
    const float inked = mood.is_branded ? 1.0F : (context_.title ? 0.75F : 0.2F);
    const float coats = (context_.title || needs_body(context_) ? 1.7F : 1.0F) + binding * mood.coarseness;
    const Colour fill = faded(mix(drifted(params_.accent, mood.drift), params_.ink, inked),
                              1.0F - std::pow(1.0F - params_.letter_fill, coats));
    const bool opaque = mood.on_own_backdrop && params_.backdrop.alpha == 1.0F;
    cpu.shade(ground_, GroundCells{.shine = haze_,
                                   .quiet = quiet_,
                                   .glow = params_.glow,
                                   .faintest = mood.on_own_backdrop ? 0.01F : 0.25F,
                                   .fill = premultiplied(fill),
                                   .scrim = premultiplied(scrim),
                                   .backdrop = opaque ? premultiplied(params_.backdrop) : float4{}});
    return {&set, &glyphs_, &colours_, &ground_, opaque};
}

}  // namespace wm::vortex
