// Joins the letters and the drops into one surface, and has it mirror the studio.
#include "effects/chrome/chrome.hpp"
#include "effects/toolkit/bounds.hpp"
#include "effects/toolkit/kernels.hpp"
#include "effects/toolkit/readout.hpp"

namespace wm::chrome {
namespace {

float3 linear(Colour colour) {
    const auto light = [](float level) { return std::pow(level, 2.2F); };
    return {light(colour.red), light(colour.green), light(colour.blue)};
}

}  // namespace

void Chrome::paint_scenery(const Context& context, Field& pixels) const {
    context.device.shade(pixels, Sweep{to_float3(backdrop), std::min(1.5F * luminance(backdrop), 1.0F)},
                         {.dither = true});
}

void Chrome::draw(const Canvas& c) const {
    const Surroundings& round = surveyor.of(c);
    const Liquid& made = body(c);
    list_blobs(c);
    const float lasting = presence_of(c.progress);
    const Field& progress = c.progress.field(c);
    const Motion motion{.drift = c.loop.scrolled(c.time, {0.13F, -0.21F}),
                        .height = round.height,
                        .unit = made.unit,
                        .wobble = c.keeps_shape ? 0.0F : wobble,
                        .pulse = c.pulse,
                        .peak = made.peak,
                        .foot = c.text.glyphs.empty() ? 0.0F : c.text.glyphs.back().baseline,
                        .key = c.key(2)};
    const Field& swaying = c.shade(round.cells, Swaying{progress, ripples, motion}, Format::float32);

    // The surface is computed only where there is liquid, on a grid with about twenty cells across a drop.
    Rect wet = made.inflation.area();
    wet.height += c.progress.left() > 0.0F ? 0.3F * round.height : 0.0F;
    Bounds reached;
    reached.add(wet);
    for (const Blob& blob : blobs_) {
        const float reach = blob.radius + 1.5F * made.unit;
        reached.add(blob.head - Vec2{reach, reach});
        reached.add(blob.head + Vec2{reach, reach});
    }
    const Placement cells = pixels_under(c.pixels(), c.is_overlay ? round.visible : c.area,
                                         c.fineness * std::max(9.0F / made.unit, 400.0F));
    const Rect bounds = reached.rect();
    const float freedom = c.is_overlay ? 0.0F : 1.0F;
    Field& loose = c.zeros(cells, 2);
    c.device.scatter(
        loose, DrawBlob{table_[0], table_[1], round.map, to_float4(round.map.area()), made.unit, freedom, lasting},
        table_.marks());
    Field& level = c.scratch(cells, 1, Format::float32);
    c.device.clear(level);
    c.device.shade(level, Level{loose, swaying, made.inflation, to_float4(made.inflation.area())},
                   {.region = cells.cells_under(bounds)});
    const Field& shape = c.shade(cells, Sloped{level, 0.5F * made.unit * cells.cells_per_unit().y}, Format::float32);

    const float lightness = c.ground ? c.ground->median : (c.on_own_backdrop ? luminance(backdrop) : 0.0F);
    const float smallness = smoothstep(7.0F, 1.2F, made.unit / c.pixel());
    const bool is_exact = c.has_given_ink && c.is_overlay && (c.keeps_shape || c.is_branded(ink, usual_ink));
    const float needed = is_exact ? 1.0F
                                  : std::max(c.has_given_ink && ink != usual_ink && !c.ground
                                                 ? 0.0F
                                                 : plain_share(c, round, ink, usual_ink, 17.0F),
                                             std::max(0.7F * smallness, 0.6F * smoothstep(0.2F, 0.5F, lightness)));
    // On a plain colour there is nothing to refract, and the letters would be lost. On a picture they need no dark ink.
    const bool has_view = !c.frame.backdrop.plain;
    const float clearness = clarity * (c.ground && !has_view ? 0.15F : 1.0F);
    const Colour body_colour = has_view && c.ground && !c.has_given_ink ? mix(ink, usual_ink, clarity) : ink;
    const float angle = 0.3F * std::sin(c.loop.angle(c.time, 0.11) - 0.7F);
    const Tints own = c.tints();
    const Paint paint{.ink = premultiplied(body_colour),
                      .tinted_area = own.area,
                      .pixel = c.pixel() / made.unit,
                      .unit = made.unit,
                      .roughness = roughness,
                      // Enamel is for letters at rest, and the drops of an entrance or an exit are bare metal.
                      .solid = solid.value_or(needed * (1.0F - clearness) * mix(0.15F, 1.0F, c.progress.settled())),
                      .clarity = clearness,
                      .lasting = lasting,
                      .sees_behind = has_view ? 1.0F : 0.0F,
                      .canvas = c.extent};
    const Studio studio{.turn = {std::cos(angle), std::sin(angle)},
                        .cool = linear(accent),
                        .warm = linear(accent == usual_accent && !c.is_overlay ? rgb(0xFFB25C) : accent),
                        .walls = 0.002F + 0.1F * lightness + (c.is_overlay ? 0.02F : 0.0F)};
    const ShowLiquid liquid_pixels{shape, level, c.frame.backdrop.pixels, own.table, to_float4(cells.area),
                                   paint, studio};
    const float shadow = c.on_own_backdrop ? 0.3F * smoothstep(0.0F, 0.4F, lightness) + 0.3F * clarity
                                           : (has_view ? 0.9F * clarity : 0.0F);
    if (shadow > 0.05F) {
        const Placement coarse = pixels_under(c.pixels(), cells.area, 2.2F / std::max(made.unit, 0.012F));
        const Vec2 shift = Vec2{-0.5F, -2.0F} * (c.on_own_backdrop ? made.unit : 0.3F * made.unit);
        const Field& soft = c.blurred(c.shade(coarse, Silhouette{level, to_float4(cells.area), shift}), 2.2F);
        c.over(ShowShadow{soft, lasting * shadow, c.on_own_backdrop ? clarity : 0.0F}, cells.area);
    }
    if (c.on_own_backdrop) {
        // A small picture of the liquid is used for its reflection in the floor and for its glow in the air.
        const Field& small =
            c.blurred(c.shade(pixels_under(c.pixels(), cells.area, 200.0F * c.fineness), liquid_pixels), 0.8F);
        const Field& haze = c.blurred(c.halved(c.halved(small)), 2.4F);
        const Room room{to_float4(cells.area),      c.text.ink.bottom() + 0.6F * made.unit,
                        1.0F / round.height,        to_float3(accent),
                        0.24F * (1.0F - lightness), 0.06F * std::sqrt(lasting)};
        c.over(toolkit::Laid{c.shade(placement_of(small), Surround{small, haze, room})}, cells.area);
    }
    c.over(liquid_pixels, cells.area);
    // A stroke that is thinner than a pixel falls between the cells of the surface.
    if (const float faint = smoothstep(1.0F, 0.4F, made.unit / c.pixel()); faint > 0.0F) {
        const Placement letters = pixels_under(c.pixels(), c.text.ink);
        c.over(ShowPlain{c.text.coverage(c.device, letters, true), progress, own.table, paint, faint}, letters.area);
    }
    if (hud) c.figures(Readout().add("PULLED ").add(pulled_share(c), 2), ink);
}

}  // namespace wm::chrome
