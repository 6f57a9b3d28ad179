// Draws as much of the stone as stands, the heaps at its foot, and the grains in the air.
#include "effects/sand/sand.hpp"
#include "effects/toolkit/readout.hpp"

namespace wm::sand {
namespace {

constexpr int most_streams = 56;
constexpr int grains_to_a_stream = 1024;

}  // namespace

void Sand::paint_scenery(const Context& context, Field& pixels) const {
    const Desert desert{.colour = to_float3(backdrop),
                        .horizon = box.y + 0.42F * box.height,
                        .middle = 0.5F * context.extent.x,
                        .daylight = smoothstep(0.3F, 0.6F, luminance(backdrop)),
                        .pixel = 1.0F / pixels.size().extent().y,
                        .key = context.key(1)};
    const Field& lie =
        context.shade(context.whole(grid_of(150'000.0F, context.extent)), Dunes{desert}, Format::float32);
    context.device.shade(pixels, ShowDesert{lie, desert}, {.dither = true});
}

Field Sand::bake(const Canvas& c, Placement letters) const {
    const Surroundings& round = surveyor.of(c);
    // Baking needs large fields only once, so it uses its own pool and not the frame's.
    ScratchPool pool;
    const Workspace work{c.device, pool};
    const Rock rock{.ink = to_float4(c.text.ink),
                    .per_height = 1.0F / round.height,
                    .pixel = c.pixel() / round.height,
                    .weathering = weathering,
                    .boldness = smoothstep(0.2F, 0.9F, round.boldness()),
                    .key = c.key(2)};
    const Field& relief =
        work.shade(letters, StoneRelief{work.blurred(c.text.distance(c.device, letters), 0.7F), rock}, Format::float32);
    Field made(c.device, {letters.size, 4, Format::unorm8});
    made.cover(letters.area);
    c.device.shade(made, LitStone{relief, relief, work.blurred(c.text.distance(c.device, letters), 2.5F), rock});
    c.device.flush();
    return made;
}

const Field& Sand::streams(const Canvas& c, const Piling& piling) const {
    const float height = surveyor.of(c).height;
    rows_.clear();
    rows_.reserve(most_streams);
    for (const Stream& spout : layout(c).spouts) {
        const float own = c.progress.of(spout.glyph).x;
        const float top = c.is_overlay ? std::max(c.area.y, c.text.ink.y - 1.2F * height) : -0.02F;
        const float level = std::max(piling.foot - (own - 0.1F) / 0.8F * piling.span, c.text.ink.y);
        // A stream's head falls when it starts, and its tail falls when it stops.
        const auto fallen = [&](float share) {
            return mix(top, std::min(level, piling.foot), std::pow(std::clamp(share, 0.0F, 1.0F), 1.6F));
        };
        if (own > 0.0F && own < 1.0F)
            rows_.push_back({spout.x, fallen((own - 0.72F) / 0.28F), fallen(own / 0.1F + 0.1F), 1.0F});
    }
    const float resting = c.keeps_shape ? 0.0F
                                        : std::min(0.3F * trickles, 0.6F) * c.progress.settled() *
                                              smoothstep(0.3F, 0.8F, surveyor.of(c).boldness());
    for (const Stream& trickle : layout(c).trickles)
        rows_.push_back({trickle.x, trickle.top - 0.02F * height, trickle.bottom, resting});
    rows_.resize(most_streams);
    return c.upload(rows_, {1, most_streams});
}

void Sand::draw(const Canvas& c) const {
    const Surroundings& round = surveyor.of(c);
    const Material made_of = material_of(c, *this, round);
    const Placement letters = pixels_under(c.pixels(), c.text.ink.grown(0.03F * round.height + 3.0F * c.pixel()));
    const Field& stone =
        stone_.get({c.text.id, letters, round.height, weathering, c.seed}, [&] { return bake(c, letters); });
    const Field& coverage = c.text.coverage(c.device, letters, !made_of.is_exact);
    const Field& own = c.text.has_colours ? c.text.colour(c.device, letters) : c.zeros(c.whole({1, 1}), 4);
    const Tints tints = c.tints();
    const float lasting = presence_of(c.progress);
    const Piling piling{c.text.ink.bottom(), c.text.ink.height + repose * 0.5F * round.height + 2.0F * c.pixel(),
                        repose, 1.0F / c.pixel()};
    const Field& running = streams(c, piling);
    rows_.assign(heaps.size(), {});
    for (std::size_t column = 0; column < heaps.size(); ++column)
        rows_[column] = {heaps[column], std::min(layout(c).ink.at(column % layout(c).ink.size()) / round.height, 1.0F)};
    if (rows_.empty()) return;
    Field& ground = c.upload(rows_, {static_cast<int>(rows_.size()), 1});
    ground.cover(round.cells.area);
    const Field& soft_ground = c.blurred(ground, 2.2F);
    const Field& state = c.shade(round.cells, Standing{c.progress.field(c), wear});

    const float lightness = c.on_own_backdrop ? smoothstep(0.3F, 0.6F, luminance(backdrop)) : 0.0F;
    const Paint paint{.colour = premultiplied(made_of.colour),
                      .tinted_area = tints.area,
                      .plain = std::max(c.text.has_pictures ? 0.9F : 0.0F, made_of.plain),
                      .lasting = lasting,
                      .height = round.height,
                      .floor_y = floor_of(c.text),
                      .pulse = made_of.is_exact ? 0.0F : c.pulse,
                      .key = c.key(3)};
    const float thickness = made_of.is_exact ? smoothstep(0.0F, 0.3F, c.progress.left()) : 1.0F;
    const Faces faces =
        faces_within(c, letters.area,
                     thickness * std::min(depth * round.height / capital_height, 0.9F * round.stroke * round.height));
    c.device.shade({&faces.front, &faces.side},
                   ShowStone{stone, coverage, own, state, layout(c).from_spout, piling, paint},
                   {.region = faces.region});

    const float area = c.text.ink.width * c.text.ink.height;
    const int rows = static_cast<int>(std::clamp(3400.0F * area / std::max(c.extent.x, 1.0F), 24.0F, 520.0F) *
                                      c.fineness * c.fineness);
    const Size grid{512, rows};
    const Size dust_grid{512, 1 + rows / 5};
    const float calm =
        made_of.is_exact ? 0.0F : trickles * smoothstep(0.3F, 0.8F, round.boldness()) * (c.is_overlay ? 0.3F : 1.0F);
    const Blowing blowing{.ink = to_float4(c.text.ink),
                          .stone_area = to_float4(letters.area),
                          .state_area = to_float4(state.area()),
                          .spacing = c.text.ink.extent() / grid.extent(),
                          // A gust comes with each knock.
                          .wind = wind * (c.is_overlay ? 0.55F : 1.0F) *
                                  (1.0F + 0.8F * knock.since * std::exp(-2.0F * std::min(knock.since, 20.0F))),
                          .flight = std::clamp(static_cast<float>(c.progress.out) * c.progress.own_share(), 1.0F, 2.2F),
                          .cycle = phase(c.time, c.loop.rate(0.45)),
                          .drifting = calm * c.progress.settled() + 2.0F * c.pulse,
                          .drift = c.loop.scrolled(c.time, {-0.25F, 0.1F}),
                          .radius = std::sqrt(area / static_cast<float>(grid.area()))};
    Field& dust = c.zeros(pixels_under(c.pixels(), c.area, std::min(46.0F / round.height, 240.0F)), 4);
    Blowing finer = blowing;
    finer.spacing = c.text.ink.extent() / dust_grid.extent();
    finer.radius *= 5.0F;
    finer.is_dust = 1.0F;
    c.device.scatter(dust, DrawGrain{stone, state, tints.table, finer, paint}, {.grid = dust_grid});
    const Field& haze = c.blurred(dust, 1.1F);

    if (c.on_own_backdrop)
        draw_floor_shadow(c, faces, round.height, {.strength = mix(0.72F, 0.4F, lightness), .cast = {1.1F, -0.13F}});
    if (c.on_own_backdrop) draw_spotlight(c, faded(made_of.colour, 0.04F));
    c.over(ShowDust{haze, c.text_box, c.per_margin});
    draw_solid(c, faces, 0.3F, 0.22F * (1.0F - paint.plain) + 0.1F * c.progress.left());
    const float seat = c.on_own_backdrop ? lasting * smoothstep(0.0F, 0.5F, c.progress.arrived()) *
                                               smoothstep(0.9F, 0.3F, c.progress.left())
                                         : 0.0F;
    const Placement row{{std::min(c.pixels().size.width, 4096), 1}, round.cells.area};
    const Field& levels =
        c.shade(row, GroundLevel{soft_ground, to_float4(row.area), seat, round.height}, Format::float32);
    const float tallest = std::ranges::max(heaps) + 0.07F * round.height * seat;
    if (tallest > 0.0F && (c.on_own_backdrop || !c.is_overlay || c.progress.left() > 0.0F)) {
        c.over(ShowHeaps{levels, to_float4(round.cells.area), c.frame.backdrop.pixels,
                         c.on_own_backdrop ? c.extent : Vec2{}, tints.table, premultiplied(made_of.colour), c.pixel(),
                         paint, c.text_box, c.per_margin},
               Rect{std::max(round.cells.area.x, c.area.x), paint.floor_y - 1.1F * tallest,
                    std::min(round.cells.area.width, c.area.width), 1.7F * tallest + 0.1F * round.height});
    }
    Field& grains = c.layer(4);
    c.device.scatter(grains, DrawGrain{stone, state, tints.table, blowing, paint}, {.grid = grid});
    c.device.scatter(grains, DrawFalling{running, tints.table, phase(c.time, c.loop.rate(1.7)), paint},
                     {.grid = {grains_to_a_stream, most_streams}});
    c.over(ShowGrains{grains, c.text_box, c.per_margin});
    if (hud) c.figures(Readout().add("HIGHEST HEAP ").add(std::ranges::max(heaps) / c.text.em, 2).add(" EM"), ink);
}

}  // namespace wm::sand
