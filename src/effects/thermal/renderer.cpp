// Draws the plate as a thermal camera would see it.
#include "effects/thermal/thermal.hpp"

namespace wm::thermal {
namespace {

constexpr double sensor_rate = 30.0;  // new grain this many times a second

Vec2 nearest_pixel(const Canvas& c, Vec2 place) {
    const Vec2 pixels = place * c.pixels().cells_per_unit();
    return {std::round(pixels.x), std::round(pixels.y)};
}

// The value of Sensor::plate_gain. In a title that is an overlay or is tinted, the plate dims once the entrance has
// passed, until a beat or the exit. An overlay keeps a warm rim round each letter.
Vec2 plate_gain(const Canvas& c, const ThermalPalette& colours) {
    const float usual = mix(1.0F, colours.is_flame ? 1.7F : 0.8F, colours.tint);
    if (!c.is_timed || (!c.is_overlay && colours.tint == 0.0F)) return {usual, 0.0F};
    const Progress& title = c.progress;
    const float passed = title.in == 0.0 ? 1.0F : smoothstep(0.5F, 1.25F, static_cast<float>(title.age / title.in));
    const float lasting = (c.is_overlay ? 0.65F : 0.9F) * (colours.is_flame ? 0.75F : 1.0F);
    return mix(Vec2{std::min(usual, 1.2F), 0.0F}, {lasting, c.is_overlay ? 0.9F : 0.0F},
               passed * smoothstep(0.25F, 0.0F, title.left()) * (1.0F - c.pulse));
}

}  // namespace

void Thermal::paint_scenery(const Context& context, Field& pixels) const {
    const float4 cool = premultiplied(stops_of(*this, context)[1].colour);
    // A cold plate is too dark to need its surface at full size.
    const Field surface = baked_plate(context, context.whole(pixels.size()).coarser(2));
    const ColdPlate plate{
        surface, premultiplied(backdrop), cool, unevenness, grain, hash(context.seed, grain_stream, -1)};
    context.device.shade(pixels, plate, {.dither = true});
}

Thermal::Exposures Thermal::expose(const Canvas& c, const Sensor& sensor, const Field& plume, const Field& spot,
                                   const HiddenSpot& hidden) const {
    const float scale = scale_of(c.text);
    const Field& coarse = c.halved(c.halved(heat));
    const Field& coarsest = c.halved(coarse);
    // A wall of sheets is lit from edge to edge. A bare plate soon falls back into the dark, and sooner at low detail,
    // since the cost of a frame follows its warm area.
    const float reach = mix(c.fineness < 1.0F ? 0.04F : 0.08F, 0.24F, finish_of(c, c.pixel()).plating) * scale;
    const Field& radiation = c.blurred(coarsest, std::max(reach * placement_of(coarsest).cells_per_unit().y, 0.6F));
    const Shimmer wavering{scale, shimmer, risen(c, 1.2F), risen(c, 0.8F), risen(c, 3.6F), c.key(shimmer_stream)};
    // An overlay has no plate for the radiation to fall on, so little of it shows.
    const float radiated = c.is_overlay ? 0.25F * glow : glow;
    const Field& around =
        c.shade(heat.placement().coarser(3),
                Surround{coarse, radiation, to_float4(heat.area()), wavering, radiated, {c.text_box, c.per_margin}});
    const Maps& map = maps(c);
    const Exposures made{c.scratch(heat.placement(), 1), c.scratch(heat.placement(), 2)};
    c.device.shade({&made.plate, &made.letters}, Expose{heat, map.uptake, map.conductivity, map.shapes, around, plume,
                                                        map.densest, spot, hidden, sensor, wavering});
    return made;
}

const Field& Thermal::hidden_surface(const Canvas& c, const Text& line) const {
    return hidden_surface_.get({line.id, c.pixel()}, [&] {
        const float fringe = std::max(0.13F * line.em / c.pixel(), 0.5F);  // pixels
        const Rect own = line.ink.grown((2.0F + 2.5F * fringe) * c.pixel());
        const Size size{static_cast<int>(own.width / c.pixel()) + 1, static_cast<int>(own.height / c.pixel()) + 1};
        const Vec2 extent = size.extent() * c.pixel();
        const Placement pixels{size, {own.x, own.y, extent.x, extent.y}};
        const Field& strokes = line.coverage(c.device, pixels);
        return std::move(c.shade(pixels, WithFringe{strokes, c.blurred(strokes, fringe)}));
    });
}

void Thermal::draw_plate(const Canvas& c, const Field& places, const Field* plume, const Field& colours) const {
    const Field& surface = plate_surface(c);
    if (plume == nullptr && isotherms == 0.0F) return c.over(BarePlate{places, surface, colours});

    const Field& none = c.zeros(heat.placement().coarser(8), 2);
    const float half_width = std::max(0.0014F, 1.3F * c.pixel());  // of an isotherm
    c.over(PlateInAir{.place = places,
                      .air = plume != nullptr ? *plume : none,
                      .contours = isotherms > 0.0F
                                      ? c.shade(heat.placement(), WithSteepness{c.blurred(places, 1.5F * c.fineness)})
                                      : none,
                      .surface = surface,
                      .surfaces = surface,
                      .colours = colours,
                      .refraction = c.is_overlay || c.fineness < 1.0F ? 0.0F : 0.005F * scale_of(c.text) / c.pixel(),
                      .isotherms = 0.24F * isotherms * 0.0014F / half_width,
                      .line_scale = 1.0F / (half_width * heat.placement().cells_per_unit().y)});
    if (plume != nullptr && sparks > 0.0F) c.over(SparkColour{air.spark_layer(c), colours});
}

void Thermal::render(const Canvas& c, const ThermalPalette& colours, float presence, HiddenLine hidden) const {
    const Field& raised = letter_surface(c);
    const Tints tints = c.tints();
    const Vec2 reach = hidden.text != nullptr ? hidden.text->ink.extent() / 2.0F : Vec2{};
    const HiddenSpot white{hidden.at, reach, to_float4(c.text.ink), hidden_heat};
    const Sensor sensor{.gain = 1.0F + 0.35F * c.pulse,
                        .reveal_from = reveal_from,
                        .reveal_to = std::max(reveal_to, reveal_from + 0.01F),
                        .boost = letter_boost * presence,
                        // Raised letters keep their heat further from the plate.
                        .bleed = 0.9F * glow / (1.0F + 45.0F * depth),
                        .plate_gain = plate_gain(c, colours),
                        // The difference of two uniform random numbers has a sigma of 1 / 2.45. Larger cells need less
                        // noise.
                        .grain = 2.45F * grain * std::min(c.fineness, 1.0F),
                        .key = hash(c.seed, grain_stream, c.loop.beat(c.time, sensor_rate))};
    const Field& spot = c.reduced(heat, Reduction::probe, hidden.at);
    const Field* plume = has_air() && air.warmth ? &air.seen(c, *this) : nullptr;
    const Exposures exposure = expose(c, sensor, plume != nullptr ? *plume : c.zeros(c.whole({1, 1}), 1), spot, white);

    draw_plate(c, exposure.plate, plume, colours.table);
    const Paint paint{.ink = premultiplied(ink),
                      .tint = colours.tint,
                      // In an exit the ink burns off, and the letters cool through the whole ramp.
                      .warm_from = mix(0.25F, 0.9F, smoothstep(0.0F, 0.4F, c.progress.left())),
                      .is_dark = smoothstep(0.08F, 0.03F, luminance(ink)),
                      .tinted_area = tints.area};
    const Vec2 corner = nearest_pixel(c, raised.area().corner());
    c.over(WarmLetters{exposure.letters, raised, static_cast<int>(corner.x), static_cast<int>(corner.y), colours.table,
                       tints.table, paint, letters_view(c)},
           raised.area().grown(-0.25F * c.pixel()));
    if (white.reach.x == 0.0F) return;
    // The line moves by whole pixels, so that it is baked only once and stays sharp.
    const Field& line = hidden_surface(c, *hidden.text);
    const Vec2 start = hidden.at + line.area().corner();
    c.over(HiddenStrokes{exposure.plate, plate_surface(c), line, nearest_pixel(c, start) * -1.0F, spot, white,
                         colours.table},
           Rect{start.x, start.y, line.area().width, line.area().height});
}

}  // namespace wm::thermal
