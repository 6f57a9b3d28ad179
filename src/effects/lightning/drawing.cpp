// Draws the light on the clouds and the ground, the letters, and the discharges in front of them.
#include "effects/lightning/lightning.hpp"
#include "effects/toolkit/kernels.hpp"
#include "effects/toolkit/readout.hpp"

namespace wm::lightning {
namespace {

// Bakes the clouds: their brightness, and the slope of their surface in x and y.
Field clouds_of(const Context& context, Size pixels) {
    const Placement whole = context.whole(pixels);
    const Placement cells =
        pixels_under(whole, whole.area, 500.0F * context.fineness / std::min(std::sqrt(context.extent.x), 1.0F));
    Field height(context.device, {cells.size, 1});
    height.cover(cells.area);
    context.device.shade(height, CloudHeight{context.key(5)});
    Field made(context.device, {cells.size, 3, Format::float16});
    made.cover(cells.area);
    context.device.shade(made, CloudRelief{context.blurred(height, 0.005F * cells.cells_per_unit().y + 0.3F), height,
                                           cells.cells_per_unit().y, context.key(6)});
    return made;
}

}  // namespace

void Lightning::paint_scenery(const Context& context, Field& pixels) const {
    const Field clouds = clouds_of(context, pixels.size());
    context.device.shade(pixels, Sky{clouds, to_float3(backdrop), std::min(1.5F * luminance(backdrop), 1.0F)},
                         {.dither = true});
}

Field Lightning::bake_metal(const Canvas& c, Placement letters) const {
    const Surroundings& round = surveyor.of(c);
    // Baking needs large fields only once, so it uses its own pool and not the frame's.
    ScratchPool pool;
    const Workspace work{c.device, pool};
    Instances list;
    list.upload(c.device, prepared(c).letters.scars);
    Field& scars = work.zeros(letters, 2);
    c.device.scatter(scars, DrawLine{list[0], list[1], round.map, to_float4(round.map.area()), 1.0F}, list.marks());
    const float softness = std::clamp(0.007F * round.height / c.pixel(), 0.6F, 5.0F);
    const Field& depth = work.blurred(c.text.distance(c.device, letters), softness);
    const Field& height =
        work.shade(letters, MetalHeight{depth, 1.0F / round.height, round.stroke, c.key(7)}, Format::float32);
    Field made(c.device, {letters.size, 4, Format::unorm8});
    made.cover(letters.area);
    c.device.shade(made, MetalSurface{height, scars, work.blurred(work.halved(scars), 1.5F * softness),
                                      1.0F / round.height, c.pixel(), c.key(8)});
    c.device.flush();
    return made;
}

void Lightning::draw(const Canvas& c) const {
    const Surroundings& round = surveyor.of(c);
    const Placement letters = pixels_under(c.pixels(), c.text.ink.grown(2.0F * c.pixel()));
    const Field& metal = metal_.get({c.text.id, letters, round.cells, c.seed}, [&] { return bake_metal(c, letters); });
    const Field& coverage = c.text.coverage(c.device, letters, true);
    const Field* const clouds = c.on_own_backdrop ? &clouds_.get({c.pixels(), c.seed, c.fineness},
                                                                 [&] { return clouds_of(c, c.pixels().size); })
                                                  : nullptr;
    const float4 flash = list_discharges(c);
    table_.upload(c.device, lines_);

    const Tints own = c.tints();
    const float lasting = presence_of(c.progress);
    const float lightness = c.ground ? c.ground->median : (c.on_own_backdrop ? luminance(backdrop) : 0.0F);
    // On its own backdrop a brand's ink only tints the metal.
    const float plain = plain_share(c, round, ink, usual_ink, 17.0F);
    const float needed = std::max(
        {c.on_own_backdrop && !c.ground && !c.text.has_pictures && round.boldness() > 0.35F ? std::min(plain, 0.4F)
                                                                                            : plain,
         c.is_overlay ? 0.55F : 0.0F, 0.7F * smoothstep(0.2F, 0.5F, lightness), 0.78F * smallness_of(c)});
    const Paint paint{.ink = premultiplied(ink),
                      .plasma = to_float3(accent),
                      .scar = to_float3(scar_colour.value_or(accent == usual_accent ? rgb(0xFF6A1E) : accent)),
                      .tinted_area = own.area,
                      .flash = flash,
                      .solid = solid.value_or(needed),
                      .daylight = smoothstep(0.2F, 0.5F, lightness),
                      .lasting = lasting,
                      .veins = (c.ground && lightness > 0.03F) || c.keeps_shape || (plain >= 1.0F && c.is_overlay)
                                   ? 0.15F
                                   : 1.0F - 0.6F * needed};
    const Field& state = c.shade(placement_of(round.map),
                                 LetterState{round.map, prepared(c).births, c.progress.field(c), heat, c.pulse});

    const float cell =
        std::max(std::min(round.height, 0.26F) / 36.0F, 0.004F * std::min(c.extent.x, 1.0F)) / c.fineness;
    const Placement coarse = pixels_under(c.pixels(), c.area, std::min(1.0F / cell, 0.5F / c.pixel()));
    Field& emitted = c.shade(coarse, ScarLight{state, round.map, paint.veins});
    const float freedom = c.is_overlay ? 0.0F : 1.0F;
    const DrawLine lines{table_[0], table_[1], round.map, to_float4(round.map.area()), freedom};
    c.device.scatter(emitted, lines, table_.marks());
    const Field& tight = c.blurred(emitted, 1.1F);
    const Field& near = c.blurred(c.halved(tight), 2.0F);
    const Field& far = c.blurred(c.halved(c.halved(near)), 2.4F);
    const Field& air =
        c.shade(coarse, Glow{tight, near, far, round.map, glow * lasting * mix(0.45F, 1.0F, strength_of(c)), freedom});

    if (clouds != nullptr) {
        const Field& reach = c.blurred(c.halved(far), 2.2F);
        const Placement soft = placement_of(*clouds);
        // Letters stand on their baseline, unless something hangs well below it.
        const float baseline = c.text.glyphs.empty() ? 0.0F : c.text.glyphs.back().baseline;
        const float ground = c.text.ink.bottom() - baseline < 0.1F * round.height
                                 ? std::min(baseline, c.text.ink.bottom())
                                 : c.text.ink.bottom();
        const Field& image = c.shade(
            pixels_under(c.pixels(), letters.area.grown(0.1F * round.height), 0.5F * soft.cells_per_unit().y),
            MirroredLetters{c.text.coverage(c.device, letters.coarser(4)), metal, state, air, own.table, paint});
        const Weather weather_now{.area = to_float4(image.area()),
                                  .ground = ground,
                                  .per_height = 1.0F / round.height,
                                  .mirror = c.character_cells ? 0.0F : floor * lasting,
                                  .glow = glow * lasting,
                                  .distant = c.loop.angle(c.time, 0.23),
                                  .drift = c.loop.scrolled(c.time, {0.3F, -0.9F}),
                                  .key = c.key(9)};
        c.over(toolkit::Laid{c.shade(soft, LitScenery{*clouds, far, reach, image, weather_now, paint})});
    }
    c.over(ShowLetters{coverage, metal, state, air, own.table, paint}, letters.area);
    Field& channels = c.layer(2);
    c.device.scatter(channels, lines, table_.marks());
    c.over(ShowDischarges{channels, air, coverage, own.table, paint});
    if (hud) c.figures(Readout().add("STRIKES ").add(static_cast<float>(storm.count), 0), ink);
}

}  // namespace wm::lightning
