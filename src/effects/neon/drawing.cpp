// Lights the wall by the tubes, and draws the fittings and the glass on it.
#include "effects/neon/neon.hpp"
#include "effects/toolkit/kernels.hpp"
#include "effects/toolkit/readout.hpp"

namespace wm::neon {
namespace {

constexpr float cell_radii = 0.8F;  // the side of a cell in the grid of emitted light, in tube radii
constexpr Colour cold_gas = rgb(0xA45CFF);

}  // namespace

// A point at a distance h from a wall lights it as h / (r^2 + h^2)^1.5, where r is the distance along the wall. A sum
// of four Gaussian blurs follows that closely.
Neon::Light spread(const Workspace& work, const Field& emitted, float far_share) {
    const Field& tight = work.blurred(emitted, 1.0F);
    const Field& near = work.blurred(work.halved(tight), 1.6F);
    const Field& middle = work.blurred(work.halved(near), 1.6F);
    const Field& far = work.blurred(work.halved(middle), 1.8F);
    const Field& furthest = work.blurred(work.halved(far), 2.2F);
    return {work.shade(placement_of(near), Irradiance{near, middle, far, furthest, far_share}),
            work.shade(placement_of(tight), Halo{tight, near})};
}

Field Neon::relief(const Context& context, Placement pixels) const {
    const float side = std::min(context.extent.x, 1.0F);
    const Placement cells = pixels_under(pixels, pixels.area, 1100.0F * std::pow(context.fineness, 1.3F) / side);
    const Masonry masonry{.per_side = 1.0F / std::sqrt(side),
                          .pixel = 1.0F / cells.cells_per_unit().y,
                          .kind = static_cast<int>(wall),
                          .key = context.key(2)};
    Field height(context.device, {cells.size, 2});
    height.cover(cells.area);
    context.device.shade(height, WallSurface{context.shade(cells.coarser(4), WallStains{masonry}), masonry});
    Field made(context.device, {cells.size, 4, Format::unorm8});
    made.cover(cells.area);
    context.device.shade(made, WallRelief{height, height, masonry});
    return made;
}

void Neon::paint_scenery(const Context& context, Field& pixels) const {
    const Field surface = relief(context, context.whole(pixels.size()));
    context.device.shade(pixels, UnlitWall{surface, to_float3(backdrop), std::min(luminance(backdrop) * 1.5F, 1.0F)},
                         {.dither = true});
}

Neon::Maps Neon::bake(const Canvas& c, Placement letters, Placement coarse) const {
    const auto field = [&](Placement placement, int channels, Format format) {
        Field made(c.device, {placement.size, channels, format});
        made.cover(placement.area);
        return made;
    };
    const Placement whole = c.on_own_backdrop && fittings ? c.pixels() : c.whole({1, 1});
    Maps made{field(letters, 4, Format::float32), field(whole, 4, Format::unorm8), field(coarse, 1, Format::float16)};
    const std::vector<float4> tubes = map_of_tubes(sign(c), letters, 0.9F / letters.cells_per_unit().y);
    made.tubes.write(std::span(&tubes[0].x, 4 * tubes.size()));
    if (!c.on_own_backdrop) return made;

    if (fittings) made.fittings.write(map_of_fittings(sign(c), whole));
    std::vector<std::array<float4, 2>> bars;
    const auto add = [&](Vec2 from, Vec2 to, float radius) {
        bars.push_back({{{from.x, from.y, to.x, to.y}, {radius}}});
    };
    for (auto node = sign(c).nodes.begin(); node != sign(c).nodes.end(); ++node) {
        if (!node->is_last) add(node->at, (node + 1)->at, node->radius);
    }
    for (const Fitting& fitting : sign(c).fittings) add(fitting.from, fitting.to, fittings ? fitting.radius : 0.0F);
    Instances list;
    list.upload(c.device, bars);
    c.device.scatter(made.shadows, DrawShadow{list[0], list[1], sign(c).radius}, list.marks());
    return made;
}

void Neon::list_lamps(const Canvas& c, Colour gas) const {
    discharges_.clear();
    for (std::size_t glyph = 0; glyph < c.text.glyphs.size(); ++glyph) discharges_.push_back(discharge(c, glyph));
    const bool is_usual = gas == usual_accent && c.on_own_backdrop;
    const Colour second = second_colour.value_or(is_usual ? rgb(0x1FC8FF) : gas);
    const float drift = c.loop.angle(c.time, 1.5);
    const float writhing = c.loop.angle(c.time, 4.0);
    lamps_.clear();
    for (const Node& node : sign(c).nodes) {
        const Discharge& now = discharges_[node.glyph];
        const float cold = 1.0F - now.warmth;
        const Colour own = c.text.glyphs[node.glyph].line % 2 == 0 ? gas : second;
        const float violet = is_usual ? 0.6F * cold * cold : 0.0F;
        // A finger draws the discharge toward itself, and takes some of its current.
        const Vec2 to_finger = c.pointer ? (*c.pointer - node.at) / (11.0F * node.radius) : Vec2{9.0F, 9.0F};
        const float touch = std::max(1.0F - dot(to_finger, to_finger), 0.0F);
        const Vec2 pull = unit(to_finger) * (0.4F * touch) +
                          Vec2{std::sin(0.9F * node.along + writhing), std::cos(0.7F * node.along - writhing)} *
                              (0.2F * std::max(touch, 0.4F * cold * cold));
        const float beads = (0.02F * flicker + 0.3F * cold) * std::sin(1.1F * node.along - drift) +
                            0.035F * flicker * std::sin(0.21F * node.along + drift);
        lamps_.push_back({{node.at.x, node.at.y, node.radius, node.span},
                          {mix(own.red, cold_gas.red, violet), mix(own.green, cold_gas.green, violet),
                           mix(own.blue, cold_gas.blue, violet),
                           now.level * (1.0F + beads) * (1.0F + 2.0F * touch * touch) * own.alpha},
                          {now.warmth * (1.0F - 0.5F * touch), now.glass * own.alpha, pull.x, pull.y}});
    }
    table_.upload(c.device, lamps_);
}

void Neon::draw(const Canvas& c) const {
    const Sign& made = sign(c);
    // A caption's word is given its colour as the ink.
    const bool is_given = c.has_given_ink || (c.keeps_shape && to_oklch(ink).chroma > 0.08F);
    const bool takes_ink = is_given && c.is_branded(ink, usual_ink) && (c.one_hue || c.is_overlay);
    const bool is_branded = takes_ink && c.is_overlay && !solid;
    // A picture is dimmed round the tubes, so they stay bright on it. On a plain, light ground they are deep in colour.
    const Backdrop& behind = c.frame.backdrop;
    const bool is_on_picture = !c.on_own_backdrop && !behind.plain;
    const float lightness = c.ground ? c.ground->median : (c.on_own_backdrop ? luminance(backdrop) : 0.0F);
    const float daylight = is_on_picture ? 0.0F : smoothstep(0.04F, 0.15F, lightness);
    const Oklch given = to_oklch(accent);
    const Colour bright = is_on_picture && given.lightness < 0.6F
                              ? from_oklch({0.65F, 0.65F * given.chroma / (given.lightness + 0.01F), given.hue})
                              : accent;
    const Colour gas = takes_ink ? ink : mix(bright, ink, c.ground ? 0.3F * daylight : 0.0F);
    list_lamps(c, gas);

    const float side = std::min(c.extent.x, 1.0F);
    const float cell = std::max({cell_radii * made.radius, 1.5F * c.pixel(), 0.003F * side});
    const Placement coarse{grid_of(c.area.width * c.area.height / (cell * cell), c.area.extent()), c.area};
    const Placement letters = pixels_under(c.pixels(), c.text.ink.grown(2.0F * made.radius + 2.0F * c.pixel()));
    const Maps& maps =
        maps_.get({c.text.id, letters, coarse, c.pixels(), path, thickness, fittings, c.on_own_backdrop, c.seed},
                  [&] { return bake(c, letters, coarse); });
    const Tints own = c.tints();
    Field& emitted = c.zeros(coarse, 3);
    c.device.scatter(emitted, DrawLamp{table_[0], table_[1], own.table, own.area, 1.5F * cell, 0.9F * c.pixel()},
                     table_.marks());
    const Light light = spread(c, emitted, c.on_own_backdrop ? 1.0F : 0.0F);

    const Spill spill{.box = c.text_box,
                      .per_margin = c.per_margin,
                      .on_wall = glow,
                      .in_air = std::sqrt(glow) * (1.0F - 0.75F * daylight),
                      .dimming = is_on_picture ? 0.7F : 0.0F,
                      .gloss = wall == Wall::tile ? 1.0F : 0.0F};
    const Field& falling = c.shade(coarse, Falling{light.irradiance, maps.shadows, spill});
    const Field& progress = c.progress.field(c);
    const Paint paint{.core = to_float3(takes_ink || c.ground ? usual_ink : ink),
                      .face = premultiplied(gas),
                      .tinted_area = own.area,
                      .exact = is_branded ? 1.0F : daylight,
                      .pixel = c.pixel(),
                      .least_radius = 0.9F * c.pixel()};
    if (c.on_own_backdrop) {
        const Field& surface =
            relief_.get({c.pixels(), wall, c.seed, c.fineness}, [&] { return relief(c, c.pixels()); });
        const Field& way = c.shade(placement_of(light.irradiance),
                                   WayToLight{c.shade(placement_of(light.irradiance), Strength{light.irradiance})});
        const LitWall lit{falling, way, light.halo, surface, spill};
        if (surface.size() == c.pixels().size) {
            c.over(lit);
        } else {
            c.over(toolkit::Laid{c.shade(placement_of(surface), lit)});
        }
        if (fittings) c.over(ShowFittings{maps.fittings, falling, light.halo, presence_of(c.progress)});
    } else {
        c.over(LitPicture{falling, light.halo, behind.plain ? c.zeros(c.whole({1, 1}), 4) : behind.pixels, spill});
    }

    // A lit face is drawn behind the tubes where they alone would not read as a letter: where they leave much of it
    // bare, on a bright background, or in the middle of a broad shape.
    const float face =
        solid.value_or(c.keeps_shape || is_branded ? 1.0F : std::max(daylight, std::min(1.6F * made.bare, 0.7F)));
    const float broad_face = solid || (c.on_own_backdrop && !c.ground) ? 0.0F : 0.85F;
    if (std::max(face, broad_face) > 0.0F) {
        c.over(ShowFace{c.text.coverage(c.device, letters), c.text.distance(c.device, letters.coarser(2)), progress,
                        own.table, paint, face, broad_face, 1.0F / made.radius},
               letters.area);
    }
    c.over(ShowTubes{maps.tubes, table_[0], table_[1], table_[2], falling, own.table, paint}, letters.area);
    if (hud) c.figures(Readout().add("LIT ").add(lit_share(c), 2), ink);
}

}  // namespace wm::neon
