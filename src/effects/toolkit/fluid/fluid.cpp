#include "effects/toolkit/fluid/fluid.hpp"

#include "effects/toolkit/fluid/kernels.hpp"

namespace wm {
namespace {

using namespace fluid;

constexpr int coarser_levels = 4;
constexpr float fastest = 24.0F;  // the speed limit in cells a step, which keeps the flow finite under any force

Field& slices_like(const Workspace& work, const Field& other) {
    return work.scratch(placement_of(other), fluid_slices, Format::float32);
}

// Solves for the pressure whose Laplacian is `source`, by multigrid. The next coarser level gives its broad shape, and
// Jacobi sweeps on this level refine that.
const Field& pressure_for(const Workspace& work, const Field& source, int level) {
    const Placement cells = placement_of(source);
    const auto area = static_cast<float>(1 << (2 * level));  // of one cell, in cells of the finest level
    const bool is_coarsest = level == coarser_levels;
    const Field* pressure = nullptr;
    if (is_coarsest) {
        pressure = &work.zeros(cells, fluid_slices);
    } else {
        const Field& broad = pressure_for(work, work.resampled(source, cells.coarser(2), Format::float32), level + 1);
        pressure = &work.shade(cells, Refined{broad, cells.size.extent() - Vec2{1.0F, 1.0F}}, Format::float32);
    }
    for (int sweep = 0; sweep < (is_coarsest ? 8 : 3); ++sweep)
        pressure = &work.shade(cells, Relax{*pressure, source, area}, Format::float32);
    return *pressure;
}

}  // namespace

void Fluid::fit(const Workspace& work, Placement cells) {
    for (Buffer* buffer : {&u, &v}) Surroundings::fit(work, *buffer, cells, fluid_slices);
}

void Fluid::step(const Workspace& work, const FluidSettings& settings) {
    const Placement cells = placement_of(u);
    Field& centred_u = slices_like(work, u);
    Field& centred_v = slices_like(work, u);
    work.device.shade({&centred_u, &centred_v}, Centred{u, v});
    for (Buffer* part : {&u, &v}) advect(work, part->next(), *part, centred_u, centred_v, settings.seconds);
    u.flip();
    v.flip();

    const Field& curl = work.shade(cells, Curl{u, v}, Format::float32);
    const float seconds = settings.seconds;
    const Vec2 hand = Vec2{settings.stroke.z - settings.stroke.x, settings.stroke.w - settings.stroke.y} / seconds;
    u.update_with(v, Driven{u, v, curl, settings.confinement * seconds, std::exp(-settings.drag * seconds),
                            settings.stroke, hand, settings.hand_radius});
    project(work, settings);
}

Field& Fluid::divergence(const Workspace& work, const FluidSettings& settings) const {
    const Placement cells = placement_of(u);
    const Divergence call{u, v, settings.swelling_at, settings.swelling_radius,
                          settings.swelling / cells.cells_per_unit().y};
    return work.shade(cells, call, Format::float32);
}

void Fluid::project(const Workspace& work, const FluidSettings& settings) {
    const float limit = fastest / (placement_of(u).cells_per_unit().y * settings.seconds);
    u.update_with(v, Projected{u, v, pressure_for(work, divergence(work, settings), 0), limit});
}

void advect(const Workspace& work, Field& result, const Field& quantity, const Field& u, const Field& v, float seconds,
            const Field* where) {
    if (where == nullptr) {
        Field& everywhere = work.scratch(placement_of(quantity), 1);
        work.device.clear(everywhere, {1.0F});
        where = &everywhere;
    }
    const float reach = seconds * placement_of(quantity).cells_per_unit().y;
    Field& guess = slices_like(work, quantity);
    Field& least = slices_like(work, quantity);
    Field& most = slices_like(work, quantity);
    work.device.shade({&guess, &least, &most}, Traced{*where, quantity, u, v, reach});
    work.device.shade(result, Corrected{*where, quantity, guess, least, most, u, v, reach});
}

const Field& within_reach(const Workspace& work, const Field& slices, int cells) {
    return work.blurred(work.shade(placement_of(slices), AnySlice{slices}), 0.399F * static_cast<float>(cells));
}

Vec2 risen(const Moment& moment, float speed) {
    constexpr double rows_to_unit = 1.25;
    constexpr double most_rows = rows_to_unit * noise_period;
    // In a loop the noise rises by whole periods. Alternate rows of its lattice are shifted, so a period is an even
    // number of rows.
    const double rows = rows_to_unit * speed;
    const double in_lap = 2.0 * std::round(0.5 * std::abs(rows) * moment.loop.seconds());
    const double period = moment.loop.ticks == 0 ? most_rows : std::clamp(in_lap, 2.0, most_rows);
    return Vec2{phase(moment.time, moment.loop.rate(rows / period)), 1.0F} * static_cast<float>(period);
}

}  // namespace wm
