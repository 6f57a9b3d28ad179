#include "effects/sidechain/stage.hpp"

namespace wm::sidechain {
namespace {

constexpr std::uint32_t cloud_stream = 3;
constexpr std::uint32_t grain_stream = 4;
constexpr std::uint32_t ray_stream = 6;
constexpr double film_rate = 24.0;  // new grain this many times a second

// The number of cells that each grid would have over the whole canvas.
constexpr float cloud_cells = 480.0F * 270.0F;
constexpr float smoke_cells = 96.0F * 54.0F;
constexpr float ray_cells = 560.0F * 315.0F;

constexpr Size floor_dots{220, 56};
constexpr float floor_pitch = 0.062F;  // ems between the floor's dots

// The glow round the letters, and the smoke that drifts through it.
struct LitAir {
    const Field& smoke;
    const Field& glow;
};

LitAir air_round(const Canvas& c, const Params& params, Figures figures, bool has_rays) {
    // The glow's width follows the box and not the passage, so that it does not jump when the passage changes.
    const float sigma = std::clamp(0.01F * std::sqrt(c.text_box.z * c.text_box.w), 0.004F, 0.02F);
    const Placement coarse = c.glow_placement(sigma / std::min(c.fineness, 1.0F));
    Field& light = c.zeros(coarse, 3);
    for (const ChainFigure* figure : figures) figure->draw_glow(light);
    // Dark letters would only smudge the footage round them.
    const float strength =
        params.glow * (c.is_timed && c.is_overlay ? 0.6F * smoothstep(0.0F, 0.5F, luminance(params.ink)) : 1.0F);
    // The wide halo costs time for every pixel that it reaches, so it is weak at low detail. With rays, the lit smoke
    // takes its place.
    const bool is_low = c.fineness < 1.0F;
    const Field& halo = c.glow(light, std::max(sigma * coarse.cells_per_unit().y, 0.8F), 0.2F * strength,
                               (has_rays || is_low ? 0.15F : 0.42F) * strength);

    const DriftSmoke drift{c.loop.scrolled(c.time, {-0.16F, 0.1F}), has_rays && !is_low ? 5 : 2,
                           hash(c.seed, cloud_stream, 1)};
    const Field& smoke = c.shade(has_rays ? coarse : c.within_area(grid_of(smoke_cells, c.extent)), drift);
    const bool is_whole = c.area == Rect{0.0F, 0.0F, c.extent.x, c.extent.y};
    const LightAir lit{halo,
                       smoke,
                       0.25F * std::min(params.haze, 1.5F),
                       to_float4(c.area.grown(is_whole ? 1.0F : 0.0F)),
                       0.3F / sigma,
                       has_rays ? 0.004F : (is_low ? 0.06F : 0.016F)};
    return {smoke, c.shade(coarse, lit)};
}

// Rays fan out from a place below the text, so that they sweep across it with the wave.
const Field& with_rays(const Canvas& c, const Params& params, const Palette& hues, const ChainFigure& figure,
                       const LitAir& air) {
    const Vec2 centre{figure.camera().centre.x, c.text.ink.bottom() + 0.25F * c.text.ink.width};
    const Placement coarse = placement_of(air.glow);
    Field& flashes = c.zeros(coarse, 3);
    figure.draw_flashes(flashes);
    const Field* rays = &flashes;
    for (const float step : {0.006F, 0.03F, 0.15F})
        rays = &c.shade(coarse, SpreadRays{*rays, to_float4(coarse.area), centre, std::exp(-step)});
    const Field& wide = c.blurred(c.halved(c.halved(c.halved(air.glow))), 0.014F * coarse.cells_per_unit().y);
    const Rays look{.centre = centre,
                    .scroll = c.loop.scrolled(c.time, {0.5F, 0.3F}),
                    .strength = 4.5F * params.rays / std::sqrt(std::max(c.text.em, 0.1F)),
                    .haze = 0.5F * params.haze * std::min(params.rays, 1.0F),
                    .floor_y = figure.has_floor() ? figure.floor_y() : 2.0F,
                    .key = c.key(ray_stream)};
    return c.shade(c.within_area(c.grid(ray_cells)), LightSmoke{air.glow, *rays, wide, air.smoke, look, hues});
}

Floor floor_of(const Canvas& c, const Params& params, const ChainFigure& figure) {
    const Camera& camera = figure.camera();
    const float drop = 0.62F * c.text.em * camera.zoom;
    return {.horizon = camera.view({camera.centre.x, figure.floor_y()}) - Vec2{0.0F, drop},
            .drop = drop,
            .eye = 4.0F * c.text.em,
            .per_em = 1.0F / (c.text.em * camera.zoom),
            .strength = params.floor,
            .lamps = figure.lamps().size().width};
}

const Field& with_floor(const Canvas& c, const Params& params, const Palette& hues, Figures figures, const Field& air) {
    const ChainFigure& figure = *figures.front();
    const Placement cells = c.pixels().coarser(c.fineness < 1.0F ? 4 : 2);
    // The reflection begins on a row that stays the same while the camera moves, so that no field changes its size.
    CellRange below = cells.cells_under({0.0F, c.text.ink.bottom() - 0.22F * c.text.em, c.extent.x, 1.0F});
    below.top = std::min(below.top, below.bottom - 1);
    Field& mirrored = c.zeros(cells.part(below), 4);
    for (const ChainFigure* each : figures) each->draw_reflection(mirrored);
    const Field& halved = c.halved(mirrored);
    const Field& soft = c.blurred(halved, std::max(0.028F * c.text.em * placement_of(halved).cells_per_unit().y, 0.5F));
    return c.shade(cells, LightFloor{air, mirrored, soft, figure.lamps(), floor_of(c, params, figure), hues});
}

}  // namespace

void draw_staged(const Canvas& c, const Params& params, const Palette& hues, Figures figures) {
    const ChainFigure& figure = *figures.front();
    const bool is_inked = is_printed(params, c);
    const bool has_stage = c.on_own_backdrop && !is_inked && !c.text.glyphs.empty();
    const bool has_rays = has_stage && params.rays > 0.0F;
    const bool has_floor = has_stage && figure.has_floor();
    const LitAir air = air_round(c, params, figures, has_rays);
    const Field* lit = has_rays ? &with_rays(c, params, hues, figure, air) : &air.glow;
    if (has_floor) lit = &with_floor(c, params, hues, figures, *lit);

    Field& lines = c.layer(3);
    if (has_floor) {
        const float em = c.text.em;
        const FloorDot dots{figure.lamps(),
                            floor_of(c, params, figure),
                            floor_dots.extent() * (floor_pitch * em),
                            -1.9F * em,
                            0.0065F * em,
                            hues};
        c.device.scatter(lines, dots, {.grid = floor_dots});
    }
    for (const ChainFigure* each : figures) each->draw_lines(lines);
    // The backdrop's still grain shows through a glow, but rays cover enough of it to need grain of their own.
    const Grain film{has_rays && c.fineness >= 1.0F ? 6.0F * params.grain : 0.0F,
                     hash(c.seed, grain_stream, c.loop.beat(c.time, film_rate))};
    c.over(Expose{lines, *lit, params.glare, film, is_inked ? 1 : 0});
    for (const ChainFigure* each : figures) each->draw_faces();
}

void paint_backdrop(const Context& context, const Params& params, Field& pixels) {
    const Placement coarse = context.whole(grid_of(cloud_cells, context.extent));
    const Field& clouds = context.shade(coarse, BankClouds{context.key(cloud_stream)});
    const Grain film{params.grain, hash(context.seed, grain_stream, -1)};
    const PaintRoom room{
        clouds, palette_of(params, context), to_float3(params.backdrop), 0.1F * params.haze, params.vignette, film};
    context.device.shade(pixels, room, {.dither = true});
}

}  // namespace wm::sidechain
