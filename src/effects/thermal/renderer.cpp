// Draws the plate as a thermal camera would see it.
#include "effects/thermal/thermal.hpp"

namespace wm::thermal {
namespace {

constexpr std::uint32_t grain_stream = 16;
constexpr double sensor_rate = 30.0;  // new grain this many times a second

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
    const ColdPlate plate{premultiplied(backdrop), cool, unevenness, grain, hash(context.seed, grain_stream, -1)};
    context.device.shade(pixels, plate, {.dither = true});
}

const Field& Thermal::render(const Canvas& c, const ThermalPalette& colours, float presence,
                             const Saturation& saturation) const {
    const Field& letters = c.text.coverage(c.device, c.within_area(c.pixels().size), true);
    const Tints tints = c.tints();
    const Maps& map = maps(c);
    const Sensor sensor{.gain = 1.0F + 0.35F * c.pulse,
                        .reveal_from = reveal_from,
                        .reveal_to = std::max(reveal_to, reveal_from + 0.01F),
                        .boost = letter_boost * presence,
                        .glow = glow,
                        .plate_gain = plate_gain(c, colours)};
    const Field& spot = c.reduced(heat, Reduction::probe, {saturation.centre.x, saturation.centre.y});
    const Field& exposure = c.shade(heat.placement(), Expose{heat, map.halo, map.heat_mask, spot, saturation, sensor});

    const float half_width = std::max(0.0014F, 1.3F * c.pixel());  // of an isotherm
    c.over(Photograph{.exposure = exposure,
                      .letters = letters,
                      .colours = colours.table,
                      .isotherms = 0.16F * isotherms * 0.0014F / half_width,
                      .line_scale = 1.0F / (half_width * heat.placement().cells_per_unit().y),
                      .grain = 2.45F * grain,  // the difference of two even chances has a sigma of 1 / 2.45
                      .ink = premultiplied(ink),
                      .tint = colours.tint,
                      .tints = tints.table,
                      .tinted_area = tints.area,
                      .key = hash(c.seed, grain_stream, c.loop.beat(c.time, sensor_rate))});
    return spot;
}

}  // namespace wm::thermal
