// Draws the plate as a thermal camera would see it.
#include "effects/thermal/thermal.hpp"

namespace wm::thermal {
namespace {

constexpr double sensor_rate = 30.0;  // new grain this many times a second

constexpr float plume_cells = 704.0F * 396.0F;

Vec2 nearest_pixel(const Canvas& c, Vec2 place) {
    const Vec2 pixels = place * c.pixels().cells_per_unit();
    return {std::round(pixels.x), std::round(pixels.y)};
}

// Over footage the heat of a title's entrance passes, and leaves a rim round each letter until a beat or the exit.
Vec2 plate_gain(const Canvas& c, const ThermalPalette& colours) {
    const float usual = mix(1.0F, colours.is_flame ? 1.7F : 0.8F, colours.tint);
    if (!c.is_timed || (!c.is_overlay && colours.tint == 0.0F)) return {usual, 0.0F};
    const Progress& title = c.progress;
    const float passed = title.in == 0.0 ? 1.0F : smoothstep(0.5F, 1.25F, static_cast<float>(title.age / title.in));
    return mix(Vec2{std::min(usual, 1.2F), 0.0F}, {colours.is_flame ? 0.36F : 0.5F, 0.8F},
               passed * smoothstep(0.25F, 0.0F, title.left()) * (1.0F - c.pulse));
}

}  // namespace

void Thermal::paint_scenery(const Context& context, Field& pixels) const {
    const float4 cool = premultiplied(stops_of(*this, context)[1].colour);
    Field surface(context.device, {pixels.size(), 1, Format::unorm8});
    surface.cover(context.whole(pixels.size()).area);
    bake_plate(context, surface);
    const ColdPlate plate{surface, premultiplied(backdrop), cool, unevenness, grain, hash(context.seed, grain_stream, -1)};
    context.device.shade(pixels, plate, {.dither = true});
}

const Field& Thermal::exposure(const Canvas& c, const Sensor& sensor, const Field& spot,
                               const HiddenSpot& hidden) const {
    const float scale = scale_of(c.text);
    const Field& coarse = c.halved(c.halved(heat));
    const Field& coarsest = c.halved(coarse);
    // A wall of sheets is lit from edge to edge. A bare plate soon falls back into the dark.
    const float reach = mix(0.085F, 0.2F, finish_of(c, c.pixel()).plating) * scale;
    const Field& radiation = c.blurred(coarsest, std::max(reach * placement_of(coarsest).cells_per_unit().y, 0.6F));
    // Over other pictures the warmth keeps close to the letters.
    const float share = c.is_overlay ? 0.5F : 1.0F;
    const Shimmer wavering{scale, share * shimmer, risen(c, 0.9F), risen(c, 1.1F), c.key(shimmer_stream)};
    const Field& around = c.shade(heat.placement().coarser(3),
                                  Surround{coarse, radiation, to_float4(heat.area()), wavering, share * share * glow,
                                           {c.text_box, c.per_margin}});
    return c.shade(heat.placement(), Expose{heat, maps(c).shapes, around, spot, hidden, sensor, wavering});
}

const Field& Thermal::hidden_surface(const Canvas& c, const Text& line) const {
    return hidden_surface_.get({line.id, c.pixel()}, [&] {
        const float fringe = std::max(0.1F * line.em / c.pixel(), 0.5F);  // pixels
        const Rect own = line.ink.grown((2.0F + 2.5F * fringe) * c.pixel());
        const Size size{static_cast<int>(own.width / c.pixel()) + 1, static_cast<int>(own.height / c.pixel()) + 1};
        const Vec2 extent = size.extent() * c.pixel();
        const Placement pixels{size, {own.x, own.y, extent.x, extent.y}};
        const Field& strokes = line.coverage(c.device, pixels);
        return std::move(c.shade(pixels, WithFringe{strokes, c.blurred(strokes, fringe)}));
    });
}

void Thermal::render(const Canvas& c, const ThermalPalette& colours, float presence, HiddenLine hidden) const {
    const Field& plate = plate_surface(c);
    const Field& raised = letter_surface(c);
    const Tints tints = c.tints();
    const Field& line = hidden.text != nullptr ? hidden_surface(c, *hidden.text) : tints.table;
    // The line moves by whole pixels, so that it is drawn only once and stays sharp.
    const HiddenSpot white{hidden.at, hidden.text != nullptr ? 0.6F * length(hidden.text->ink.extent()) : 0.0F,
                           hidden_heat, nearest_pixel(c, hidden.at + line.area().corner()) * -1.0F};
    const Sensor sensor{.gain = 1.0F + 0.35F * c.pulse,
                        .reveal_from = reveal_from,
                        .reveal_to = std::max(reveal_to, reveal_from + 0.01F),
                        .boost = letter_boost * presence,
                        .glow = glow,
                        .plate_gain = plate_gain(c, colours)};
    const Field& spot = c.reduced(heat, Reduction::probe, hidden.at);
    const Field& places = exposure(c, sensor, spot, white);

    const Vec2 corner = nearest_pixel(c, raised.area().corner());
    const Film film{.letters_left = static_cast<int>(corner.x),
                    .letters_top = static_cast<int>(corner.y),
                    .grain = 2.45F * grain,  // the difference of two even chances has a sigma of 1 / 2.45
                    .key = hash(c.seed, grain_stream, c.loop.beat(c.time, sensor_rate)),
                    .ink = premultiplied(ink),
                    .tint = colours.tint,
                    .tinted_area = tints.area};
    const View view = letters_view(c);
    const bool has_air_state = has_air() && air.warmth;
    if (!has_air_state && isotherms == 0.0F)
        return c.over(Photograph{places, plate, raised, colours.table, tints.table, line, spot, white, film, view});

    const Field& plume = has_air_state ? air.seen(c, *this) : c.zeros(heat.placement().coarser(8), 1);
    const Placement fine = has_air_state ? c.within_area(c.grid(plume_cells)) : heat.placement();
    const Field& all = c.shade(
        fine, ExposeFully{places, c.shade(heat.placement(), SteepnessOf{places}), plume, to_float4(plume.area())});
    const float half_width = std::max(0.0014F, 1.3F * c.pixel());  // of an isotherm
    c.over(PhotographFully{all, plate, plate, raised, colours.table, tints.table, line, spot, white, film, view,
                           c.is_overlay ? 0.0F : 0.03F * scale_of(c.text) / c.pixel(),
                           0.16F * isotherms * 0.0014F / half_width,
                           1.0F / (half_width * heat.placement().cells_per_unit().y)});
    if (has_air_state && sparks > 0.0F) c.over(SparkColour{air.spark_layer(c), colours.table});
}

}  // namespace wm::thermal
