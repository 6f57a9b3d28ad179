// Adds up the density of the veils, and lays their colour on the canvas.
#include "effects/toolkit/kernels.hpp"
#include "effects/toolkit/veils/veils.hpp"

namespace wm {

using namespace veils;

const Field& Veils::density(const Canvas& c, const VeilAmounts& amounts) const {
    constexpr float usual_cells = 720.0F;  // to the canvas's shorter side, since ribbons have no finer detail
    const Surroundings& round = surveyor.of(c);
    const Field& progress = c.progress.field(c);
    const Placement cells =
        pixels_under(c.pixels(), round.visible, usual_cells * c.fineness / std::min(c.extent.x, 1.0F));
    const float bold = round.boldness();

    // Where ribbons are few or thin, legibility depends on the body, so it is made denser and sharper.
    const float richness = bold * std::min(planted_.detail / std::min(c.fineness, 1.0F), 1.0F);
    const float softness =
        std::max(0.03F * amounts.softness * richness * round.height, 0.7F / cells.cells_per_unit().y);
    const Placement body_cells = pixels_under(cells, cells.area, 2.2F / softness);
    const Field& depth = c.text.distance(c.device, body_cells);
    const Field& shares =
        c.shade(placement_of(round.map), Shares{round.map, progress, cloud_, amounts.cloud, presence_of(c.progress)});
    const Field& body =
        c.shade(body_cells, BodyOf{shares,
                                   origin_x_,
                                   origin_y_,
                                   depth,
                                   {to_float4(body_cells.area), amounts.body * mix(5.0F, 1.0F, richness), softness}});

    const RibbonLayers layers{c.zeros(cells, 2), c.zeros(cells.coarser(3), 2)};
    const auto draw = [&](const Ribbons& ribbons, float mass, float spreading, float is_loose) {
        ribbons.draw(c, round, progress,
                     {.mass = mass,
                      .longest = 0.23F / planted_.detail,
                      .spreading = spreading,
                      .is_loose = is_loose,
                      .arrives = c.progress.arrived() < 1.0F ? 1.0F : 0.0F,
                      .as_drops = amounts.arrives_as_drops ? 1.0F : 0.0F,
                      .key = c.key(3)},
                     layers);
    };
    draw(bound_, 0.016F * amounts.bound * bold, 0.0F, 0.0F);
    draw(loose_, 0.027F * amounts.loose * mix(0.12F, 1.0F, bold), 0.013F, 1.0F);
    if (has_drops()) draw(drops_, 0.14F + 0.04F * amounts.loose, 0.02F, 0.0F);
    return c.shade(cells, Summed{layers.fine, layers.coarse, body, shares});
}

void Veils::lay(const Canvas& c, const Field& colour, Colour ink, float solid) const {
    const Surroundings& round = surveyor.of(c);
    if (solid <= 0.0F) return c.over(toolkit::Laid{colour}, round.visible);
    const Field& coverage = c.text.coverage(c.device, pixels_under(c.pixels(), c.text.ink.grown(2.0F * c.pixel())));
    const Tints own = c.tints();
    const Field& shown = c.shade(round.cells, CleanShare{round.map, c.progress.field(c), origin_x_, origin_y_,
                                                         round.map, to_float4(round.cells.area), solid});
    c.over(toolkit::Laid{colour}, round.visible);
    c.over(CleanLetters{shown, coverage, to_float4(coverage.area()), own.table, own.area, premultiplied(ink)},
           round.visible);
}

}  // namespace wm
