// The palette, and the glyph grid that the frame is given.
#include "core/utf8.hpp"
#include "effects/toolkit/readout.hpp"
#include "effects/toolkit/shades.hpp"
#include "effects/vortex/kernels.hpp"
#include "effects/vortex/vortex.hpp"

namespace wm::vortex {
namespace {

constexpr Colour usual_accent = rgb(0x1FD8E8);
constexpr float accent_place = 0.3F;  // where the accent lies in the palette, from 0 at the centre to 1 at the rim
constexpr float overlay_gain = 1.3F;  // faint glyphs are lost on footage
constexpr float close_glow = 0.014F;  // sigma, in canvas units
constexpr float wide_glow = 0.06F;
constexpr float hint_opacity = 0.9F;  // a hint's opacity when it is fully shown
constexpr double scrambles_per_second = 14.0;
constexpr std::size_t tint_count = 24;

using Palette = std::array<Colour, tint_count>;  // from the centre to the rim

// The area to clear for a label, which could not be read among other glyphs. Its size is an estimate, since only the
// compositor lays labels out.
Clearing clearing_for(std::span<const Label> labels, std::size_t index, float deepest) {
    if (index >= labels.size()) return {};
    const Label& label = labels[index];
    const float run = figure_advance * label.em * static_cast<float>(count_characters(label.text));
    const float lines = label.face == Label::Face::words ? std::ceil(run / label.width) : 1.0F;
    const Vec2 size{lines > 1.0F ? label.width : run, (1.35F * lines - 0.5F) * label.em};
    const Vec2 corner =
        label.at - size * Vec2{static_cast<float>(label.align), static_cast<float>(label.valign)} * 0.5F;
    return {to_float4(Rect{corner.x, corner.y, size.x, size.y}.grown(0.7F * label.em)),
            deepest * std::min(label.colour.alpha / hint_opacity, 1.0F)};
}

// A radial gradient that is interpolated in Oklch, since a straight mix of distant hues would pass through grey.
Palette mix_palette(const Params& params, const Context& context, float drift) {
    const Oklch accent = to_oklch(params.accent);
    const float spread =
        params.hue_spread.value_or(params.accent == usual_accent ? 85.0F : 0.4F * turn_to_shadow(accent.hue));
    const Oklch core = params.core_colour ? to_oklch(*params.core_colour)
                                          : Oklch{mix(accent.lightness, to_oklch(params.ink).lightness, 0.5F),
                                                  accent.chroma, accent.hue - 0.15F * spread};
    const Oklch rim =
        params.rim_colour
            ? to_oklch(*params.rim_colour)
            : Oklch{mix(accent.lightness, to_oklch(params.backdrop).lightness, needs_body(context) ? 0.0F : 0.22F),
                    1.5F * accent.chroma, accent.hue + spread};
    Palette palette;
    for (std::size_t index = 0; index < tint_count; ++index) {
        const float place = static_cast<float>(index) / (tint_count - 1) - accent_place;
        const bool inside = place < 0.0F;
        const Oklch& end = inside ? core : rim;
        const float part = place / (inside ? -accent_place : 1.0F - accent_place);
        const bool is_given = (inside ? params.core_colour : params.rim_colour).has_value();
        const float turn = is_given ? std::remainder(end.hue - accent.hue, 360.0F) : end.hue - accent.hue;
        // A core that is opposite the accent reaches it through white, as light does, and not through a third hue.
        const float whiteness =
            inside ? smoothstep(120.0F, 150.0F, std::abs(turn)) * std::pow(4.0F * part * (1.0F - part), 2.0F) : 0.0F;
        palette[index] =
            from_oklch({mix(mix(accent.lightness, end.lightness, part), 0.9F, whiteness),
                        mix(accent.chroma, end.chroma, part) * (1.0F - whiteness), accent.hue + drift + turn * part});
    }
    return palette;
}

// The reverse of deepened().
Colour paled(Colour colour) {
    return {std::sqrt(colour.red), std::sqrt(colour.green), std::sqrt(colour.blue), colour.alpha};
}

// One over the distance from the words at which an overlay's field ends.
float thinning(const Context& context) {
    const float side = std::min(context.text_box.z, context.text_box.w);
    return context.is_overlay ? 1.0F / (context.is_timed ? std::min(side / 1.6F, 0.2F) : side / 2.2F) : 0.0F;
}

}  // namespace

Inscription inscribe(const VortexShowing& showing, Colour ink, Colour tint, const Progress* title,
                     std::vector<Inscription::Letter>& letters) {
    const Shape& shape = showing.text->shape();
    const auto glyph_count = static_cast<int>(showing.text->glyph_set->glyphs.size());
    letters.assign(shape.clusters.size(), {faded(ink, 0.0F)});
    // A title's letters are far larger than glyphs, so lit cells stand in for them until they have settled.
    for (std::size_t index = 0; title != nullptr && index < showing.text->glyphs.size(); ++index) {
        const Glyph& glyph = showing.text->glyphs[index];
        const float late = 0.25F * unit_interval(hash(showing.key, 0, 0, glyph.cluster));
        const Vec2 own = title->of(index);
        if (own.x >= 0.7F + late && own.y <= 0.15F + late) letters[glyph.cluster] = {glyph.colour_or(ink)};
    }
    for (std::uint32_t index = 0; title == nullptr && index < letters.size(); ++index) {
        const Cluster& cluster = shape.clusters[index];
        const TextLine& row = shape.lines[cluster.line];
        const float across =
            std::clamp((cluster.cell.centre().x - row.ink.x) / std::max(row.ink.width, 1e-6F), 0.0F, 1.0F);
        const float read = (static_cast<float>(cluster.line) + (row.right_to_left ? 1.0F - across : across)) /
                           static_cast<float>(shape.lines.size());
        const float luck = unit_interval(hash(showing.key, 0, 0, index));

        // Each letter's own progress in forming or in dissolving: under 0 before its turn, and past 1 after it.
        const auto own = [&](float front) { return (front - 0.4F * std::min(read, 1.0F) - 0.15F * luck) / 0.44F; };
        const float forming = own(showing.progress.x);
        const float dissolving = own(showing.progress.y);
        Inscription::Letter& letter = letters[index];
        if (forming >= 1.0F && dissolving <= 0.0F) {
            letter = {cluster.colour.value_or(ink)};
            continue;
        }
        const auto draw = static_cast<TickIndex>(showing.age * scrambles_per_second + luck);
        const float opacity = smoothstep(0.0F, 0.4F, forming) * smoothstep(1.0F, 0.3F, dissolving);
        // Stand-ins are picked from the denser glyphs, which are about as heavy as letters.
        const float lot = 0.4F + 0.6F * unit_interval(hash(showing.key, 1, draw, index));
        letter = {faded(tint, cluster.ink.width > 0.0F ? opacity : 0.0F),
                  std::min(static_cast<int>(lot * static_cast<float>(glyph_count)), glyph_count - 1)};
    }
    return {showing.text->blocks.front(), showing.text->shift, letters};
}

Colour Vortex::drifted_accent() const {
    if (now.drift == 0.0F) return accent;
    Oklch turned = to_oklch(accent);
    turned.hue += now.drift;
    return faded(from_oklch(turned), accent.alpha);
}

void Vortex::draw(const Canvas& c) const {
    if (hud) {
        Readout line;
        line.add(name_of(now.motion.pattern)).add("  ").add(static_cast<double>(grid_size(c).area()));
        line.add(" cells  ripples ").add(ripples());
        c.figures(line, c.ground ? ink : mix(drifted_accent(), ink, 0.5F));
    }
    const Palette palette = mix_palette(*this, c, now.drift);
    const float rim = rim_distance(c.extent);
    std::size_t count = 0;
    for (const VortexShowing& showing : {previous(c), latest(c, c.time)}) {
        if (showing.text == nullptr || !showing.text->is_line || showing.progress.y >= 1.0F) continue;
        const float out = length(showing.text->ink.centre() - centre(c) * c.extent) / rim;
        const Colour tint = palette[static_cast<std::size_t>(std::min(out, 1.0F) * (tint_count - 1))];
        const Colour settled = c.is_timed || c.is_branded(ink, usual_ink) ? ink : mix(tint, ink, 0.7F);
        inscriptions_[count] = inscribe(showing, settled, tint, c.is_timed ? &c.progress : nullptr, letters_[count]);
        ++count;
    }

    std::array<float4, tint_count> tints;
    std::ranges::transform(palette, tints.begin(),
                           [&](Colour tint) { return premultiplied(faded(tint, accent.alpha)); });
    // In an untimed layer the field is always wholly present, so one cell of progress is enough and far cheaper.
    dressed_ = {.tints = &c.cpu.upload(tints, {tint_count, 1}),
                .progress = c.is_timed ? &c.progress.field(c.cpu) : &c.cpu.upload(std::array{float4{1.0F}}, {1, 1}),
                .core = palette.front(),
                .rim = palette.back()};
    c.frame.grid = dress(c);
    c.frame.grid->paint = [this](const Canvas& canvas, const GlyphAtlas& atlas) { paint(canvas, atlas); };
    c.frame.grid->inscriptions = std::span(inscriptions_).first(count);
}

GlyphGrid Vortex::dress(const Canvas& c) const {
    const VortexText& text = vortex_text(c.text);
    const Workspace& cpu = c.cpu;
    const Placement placement = c.whole(grid_size(c));
    const float radius = zoom * pattern_radius(c.extent);
    const std::optional<Colour> panel = c.ground ? c.ground->panel_under(ink) : std::nullopt;
    // Labels that need a scrim get the compositor's panel, so their clearings stay too shallow for a second one.
    const float deepest = panel ? 0.5F : 1.0F;
    // When letters with sides break into cells, those keep the letters' hot colour.
    const float molten = c.character_cells ? 0.0F : relief_of(depth);
    const float opening = opening_of(c);
    const Tints own = text.tints(cpu.device);
    const float4 tinted_area = to_float4(text.placed({own.area.x, own.area.y, own.area.z, own.area.w}));
    Field& picks = cpu.zeros(placement, 2);
    Field& colours = cpu.zeros(placement, 4);
    Field& shine = cpu.zeros(placement, 4);
    Field& light = cpu.zeros(placement, 4);
    dressed_.light = &light;
    cpu.device.shade(
        {&picks, &colours, &shine, &light},
        DressCells{.cells = grid,
                   .aura = aura,
                   .progress = *dressed_.progress,
                   .tints = *dressed_.tints,
                   .ink = premultiplied(ink),
                   .glyph_count = static_cast<float>(text.glyph_set->glyphs.size()),
                   .tone = {.brightness = brightness * (c.is_overlay ? overlay_gain : 1.0F),
                            .ambient = ambient,
                            .blank_below = blank_below,
                            .ripple_light = ripple_light * (1.0F + c.pulse),
                            .glints = glints,
                            .breath = breath,
                            .breath_phase = now.breath,
                            .pulse = 0.8F * c.pulse,
                            .word_glow = (c.character_cells ? 0.35F : 0.9F) * (1.0F - 0.8F * text.coarseness),
                            .on_grid = c.character_cells ? 1.0F : 1.0F - 0.9F * strands,
                            .opened = opening < 1.0F ? 0.35F + 2.4F * opening * std::sqrt(opening) *
                                                                   rim_distance(c.extent) / (1.7F * radius)
                                                     : 1e3F},
                   .first = clearing_for(c.frame.labels(), 0, deepest),
                   .second = clearing_for(c.frame.labels(), 1, deepest),
                   .centre = centre(c) * c.extent,
                   .radius = radius,
                   .rim = rim_distance(c.extent) * (1.0F + 0.5F * camera(c).squash) / radius,
                   .home = c.is_timed ? to_float4(text.ink) : c.text_box,
                   .thinning = thinning(c),
                   .letter_tints = own.table,
                   .tinted_area = tinted_area,
                   .camera = camera(c),
                   .loose_ink = premultiplied(mix(ink, paled(dressed_.core), keeps_to_ink(c) ? 0.0F : 0.7F * molten))},
        {.region = placement.cells_under(c.area)});

    // The glow is blurred on square cells, so that it is round.
    const Size square{static_cast<int>(placement.size.extent().x * cell_aspect) + 1, placement.size.height};
    const float per_sigma = 2.0F * pattern_radius(c.extent) * square.extent().y;
    const Field& close = cpu.blurred(cpu.resampled(shine, c.within_area(square)), close_glow * per_sigma);
    const Field& wide = cpu.blurred(cpu.halved(close), 0.5F * wide_glow * per_sigma);
    // In a terminal this fill is the only body that letters have. Elsewhere it lies only under cells with no body yet.
    const float inked = keeps_to_ink(c) ? 1.0F : (c.character_cells && c.is_timed ? 0.75F : 0.0F);
    const float coats = 0.6F * (c.is_timed || needs_body(c) ? 1.5F : 1.0F) + 0.15F * text.coarseness;
    const Colour loose = mix(c.character_cells ? drifted_accent() : deepened(drifted_accent()), dressed_.core, molten);
    const Colour fill = faded(mix(loose, ink, inked), 1.0F - std::pow(1.0F - 0.85F * letter_fill, coats));
    // Where it can, the ground includes the backdrop, since replacing the frame's pixels is quicker than blending.
    const bool is_opaque = c.on_own_backdrop && backdrop.alpha == 1.0F && c.frame.is_untouched();
    const Field& ground = cpu.shade(
        placement, GroundCells{.close = close,
                               .wide = wide,
                               .quiet = light,
                               .glow = glow,
                               .faintest = c.on_own_backdrop ? 0.01F : 0.25F,
                               .fill = premultiplied(fill),
                               .scrim = panel && !c.is_overlay ? premultiplied(faded(*panel, 0.6F)) : float4{},
                               .backdrop = is_opaque ? premultiplied(backdrop) : float4{},
                               .letter_tints = own.table,
                               .tinted_area = tinted_area});
    return {text.glyph_set.get(), &picks, &colours, &ground, is_opaque};
}

}  // namespace wm::vortex
