// Draws the flames, the letters that burn in front of them, and the embers.
#include "effects/fire/fire.hpp"
#include "effects/toolkit/kernels.hpp"
#include "effects/toolkit/readout.hpp"

namespace wm::fire {
namespace {

constexpr float darkest_for_coal = 0.03F;  // the highest background luminance on which coal can be read

// How hard the letters are to read: 0 for a large, bold word, and 1 for a sentence, hairlines or few pixels.
float smallness_of(const Canvas& c, const Surroundings& round) {
    if (c.keeps_shape) return 0.0F;      // such letters have an outline or a panel
    if (c.character_cells) return 1.4F;  // a terminal's blocks are coarser still
    const float stroke = round.stroke * round.height;
    return std::max(smoothstep(0.058F, 0.016F, stroke / std::min(c.extent.x, 1.0F)),
                    smoothstep(9.0F, 3.0F, stroke / c.pixel()));
}

}  // namespace

// Returns the flames' light, as x behind the letters and y over them. It is computed on a grid twice as fine as the
// fuel's, for sharp edges, unless the frame's pixels are coarser than that.
const Field& Fire::flames(const Canvas& c, const Surroundings& round, const Field& progress) const {
    const Placement cells = placement_of(fuel);
    Field& body = c.scratch(cells, fluid_slices);
    Field& rim = c.scratch(cells, fluid_slices);
    const Texture texture{risen(c, 4.45F), risen(c, 2.07F), risen(c, 2.0F), 1.0F / round.height,
                          round.height * cells.cells_per_unit().y};
    c.device.shade({&body, &rim}, FlameParts{fuel, heat, texture, c.key(6)});
    const Placement sharp = pixels_under(c.pixels(), round.visible, 2.0F * cells.cells_per_unit().y);
    const float lasting = presence_of(c.progress);
    const Field& shown = c.shade(round.cells, Showing{round.map, progress, lasting * brightness, smallness_of(c, round),
                                                      c.keeps_shape ? 0.9F : 0.0F});
    return c.shade(sharp, Emission{fuel, body, rim, shown});
}

void Fire::draw(const Canvas& c) const {
    const Surroundings& round = surveyor.of(c);
    const Field& progress = c.progress.field(c);
    const Tints own = c.tints();
    const Placement letters = pixels_under(c.pixels(), c.text.ink.grown(2.0F * c.pixel()));
    const Field& coverage = c.text.coverage(c.device, letters);
    const Field& surface = cracks.get({c.text.id, letters, round.height, c.seed}, [&] {
        Field made(c.device, {letters.size, 4, Format::unorm8});
        made.cover(letters.area);
        c.device.shade(made, CrackedCoal{c.text.distance(c.device, letters), 1.0F / round.height, c.pixel(),
                                         round.boldness(), c.key(7)});
        return made;
    });

    const Field& emission = flames(c, round, progress);
    const Field* small = &c.resampled(emission, placement_of(emission).coarser(2));
    while (placement_of(*small).cells_per_unit().y * round.height > 36.0F) small = &c.halved(*small);
    const float lasting = presence_of(c.progress);
    const Field& lit = c.shade(placement_of(*small), AllLight{*small, round.map, progress});
    const float sigma = std::max(0.05F * round.height * placement_of(lit).cells_per_unit().y, 0.5F);
    const Air surrounding{.area = to_float4(lit.area()),
                          .per_height = 1.0F / round.height,
                          .floor_y = c.text.ink.bottom(),
                          .shine = c.on_own_backdrop ? 0.085F * floor * std::min(glow, 1.0F) : 0.0F,
                          .lasting = lasting,
                          .risen = risen(c, 0.9F),
                          .drift = c.loop.scrolled(c.time, {0.22F, 0.3F}),
                          .key = c.key(8)};
    const Field& air_light = c.shade(round.cells, LitAir{c.glow(lit, sigma, 0.03F * glow, 0.022F * glow), round.map,
                                                         c.blurred(lit, 0.35F * sigma), surrounding});

    const bool shows_ink = c.is_keyword || (c.has_given_ink && c.is_branded(ink, usual_ink)) ||
                           (c.ground && c.ground->lightest > darkest_for_coal);
    // No flames pass in front of letters that keep their shape, so their coal must give all their light.
    const float unlit = c.keeps_shape ? 1.0F : 0.0F;
    const Paint paint{.ink = premultiplied(ink),
                      .flame = premultiplied(accent),
                      .tinted_area = own.area,
                      .coal = coal.value_or(shows_ink ? 0.0F : 1.0F),
                      .rim = smoothstep(0.03F, 0.12F, round.stroke) * smoothstep(8.0F, 30.0F, round.height / c.pixel()),
                      .pulse = c.pulse,
                      .hotter = std::max({smallness_of(c, round), 0.7F * std::abs(1.0F - flame_height), unlit})};
    const Field& colour = c.shade(placement_of(emission), FlameColourOf{emission, air_light, own.table, paint});

    // The embers are drawn first, since on top of a brighter flame they would be dark specks.
    Field& sparks_light = c.layer(1);
    c.device.scatter(sparks_light,
                     DrawEmber{embers, lives, round.map, to_float4(round.map.area()), round.height,
                               c.lag * tick_seconds, lasting, c.key(9)},
                     {.grid = embers.size()});
    c.over(EmberColour{sparks_light, own.table, paint}, round.visible);
    c.over(toolkit::Laid{colour}, round.visible);
    c.over(BurningLetters{coverage, surface, emission, air_light, round.map, progress, own.table, paint}, letters.area);
    if (hud) c.figures(Readout().add("FUEL ").add(burning_area(c), 2), ink);
}

}  // namespace wm::fire
