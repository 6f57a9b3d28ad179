// Bakes the crystals and the letters once, with the moment at which each pixel freezes, and lights them for each frame.
#include "effects/frost/frost.hpp"
#include "effects/toolkit/kernels.hpp"
#include "effects/toolkit/readout.hpp"

namespace wm::frost {
namespace {

constexpr int stars = 110;  // how many of the glints are drawn with spikes
constexpr int star_side = 64;

template <typename Call>
Field baked_by(const Canvas& c, Placement placement, const Call& call) {
    Field made(c.device, {placement.size, Call::kernel.output_channels[0], Format::unorm8});
    made.cover(placement.area);
    c.device.shade(made, call);
    return made;
}

// Draws needles into four channels: height, and height times cos(2 angle), sin(2 angle) and the time of birth.
Field drawn(const Canvas& c, Placement placement, const std::vector<Needle>& needles) {
    Field layer(c.device, {placement.size, 4, Format::float16});
    layer.cover(placement.area);
    Instances list;
    list.upload(c.device, needles);
    c.device.scatter(layer, DrawNeedle{list[0], list[1]}, list.marks());
    return layer;
}

}  // namespace

Frost::Baked Frost::bake(const Canvas& c) const {
    const Surroundings& round = surveyor.of(c);
    const Crystals& crystals = grown(c).crystals;
    const float per_height = 1.0F / round.height;
    // Baking needs large fields only once, so it uses its own pool and not the frame's.
    ScratchPool pool;
    const Workspace work{c.device, pool};
    Baked made;

    const Placement pixels =
        pixels_under(c.pixels(), round.visible, 2160.0F * c.fineness * c.fineness / std::min(c.extent.x, 1.0F));
    const Field near = drawn(c, pixels, crystals.near);
    made.near = baked_by(c, pixels,
                         NearCrystals{near, round.map, per_height / pixels.cells_per_unit().y, per_height,
                                      spread * 1.1F, std::min(0.15F + 1.3F * round.boldness(), 1.0F), c.key(3)});
    const Placement half =
        pixels_under(c.pixels(), round.visible, 0.7F * std::min(pixels.cells_per_unit().y, 230.0F * per_height));
    const Field& small = work.halved(work.resampled(near, half));
    const float sigma = std::max(0.035F * round.height * placement_of(small).cells_per_unit().y, 0.5F);
    made.far = baked_by(c, half,
                        FarCrystals{work.blurred(drawn(c, half, crystals.far), 0.45F), work.blurred(small, sigma),
                                    round.map, c.key(4)});

    std::vector<float4> hanging{{}};
    float longest = 0.0F;
    for (const Icicle& icicle : crystals.icicles) {
        hanging.push_back({icicle.root.x, icicle.root.y, icicle.length, icicle.radius});
        longest = std::max(longest, icicle.length);
    }
    Rect area = c.text.ink.grown(0.04F * round.height + 3.0F * c.pixel());
    area.height += longest;
    const Placement letters = pixels_under(c.pixels(), area);
    const float bevel = std::clamp(0.42F * round.stroke, 0.01F, 0.085F);
    const Field& table = work.upload(hanging, {static_cast<int>(hanging.size()), 1});
    const Field& shape = work.shade(letters,
                                    IceShape{work.blurred(c.text.distance(c.device, letters), 0.8F), table,
                                             static_cast<int>(hanging.size()), per_height, bevel, c.key(5)},
                                    Format::float32);
    made.letters = baked_by(c, letters,
                            ClearIce{shape, c.text.coverage(c.device, letters), per_height, c.pixel() * per_height,
                                     round.stroke, c.key(6)});

    std::vector<Needle> sparkling;
    for (std::uint32_t number = 0; number < std::min<std::size_t>(crystals.near.size() / 12, 6000); ++number)
        sparkling.push_back(crystals.near[scramble(c.key(7) + number) % crystals.near.size()]);
    made.glints.upload(c.device, sparkling);
    made.star = baked_by(c, c.whole({star_side, star_side}), Star{});
    c.device.flush();
    return made;
}

void Frost::draw(const Canvas& c) const {
    const Surroundings& round = surveyor.of(c);
    const Baked& baked = baked_.get(
        {c.text.id, c.pixels(), round.cells, round.visible, c.text_box, c.per_margin, c.seed, spread, curl, icicles},
        [&] { return bake(c); });
    const Tints own = c.tints();
    const Field& coverage = c.text.coverage(c.device, placement_of(baked.letters));
    const float lasting = presence_of(c.progress);
    const Field& state = c.shade(placement_of(round.map).coarser(2),
                                 FrostState{round.map, c.progress.field(c), heat, 1.0F / round.height,
                                            c.loop.scrolled(c.time, {0.25F, 0.05F}), lasting, c.key(8)});
    const float angle = c.loop.angle(c.time, 0.13) + 1.2F;
    // Green crystals would look like fir trees, so they are nearly white on any ground where white shows.
    const bool is_pale = c.ground ? c.ground->darkest < 0.4F : !c.on_own_backdrop || luminance(backdrop) < 0.4F;
    const Paint paint{.ink = premultiplied(ink),
                      .rime = premultiplied(is_pale ? mix(ink, faded(rgb(0xFFFFFF), ink.alpha), 0.8F) : ink),
                      .accent = premultiplied(accent),
                      .deep = premultiplied(mix(accent, faded(rgb(0x000A3C), accent.alpha), 0.62F)),
                      .tinted_area = own.area,
                      .sheen = {std::cos(angle), std::sin(angle)},
                      .solid = solid.value_or(plain_share(c, round, ink, usual_ink, 12.0F)),
                      .pulse = c.pulse};
    const ShowCrystals crystals{baked.near, baked.far, state, own.table, paint};
    const bool is_coarse = baked.near.size() != pixels_under(c.pixels(), round.visible).size;
    const Field* const small = is_coarse ? &c.shade(placement_of(baked.near), crystals) : nullptr;
    c.over(ShowIce{baked.letters, coverage, state, own.table, paint}, baked.letters.area());
    if (is_coarse) {
        c.over(toolkit::Laid{*small}, round.visible);
    } else {
        c.over(crystals, round.visible);
    }
    if (paint.solid > 0.0F) c.over(ShowPlain{coverage, baked.letters, state, own.table, paint}, baked.letters.area());

    const Glinting glinting{to_float4(state.area()), round.height, c.loop.angle(c.time, 0.22),
                            glints * (1.0F + 2.0F * c.pulse), c.key(9)};
    Field& sparkle = c.layer(1);
    c.device.scatter(sparkle, DrawGlint{baked.glints[0], baked.glints[1], state, glinting}, baked.glints.marks());
    ScatterOptions brightest = baked.glints.marks(Blend::add, &baked.star);
    brightest.count = std::min(brightest.count.value_or(0), stars);
    c.device.scatter(sparkle, DrawStar{baked.glints[0], baked.glints[1], state, glinting, star_side}, brightest);
    c.over(ShowGlints{sparkle, paint}, round.visible);

    if (is_wet()) {
        Field& drops = c.layer(1);
        for (const float is_trail : {0.0F, 1.0F}) {
            c.device.scatter(drops,
                             DrawBead{beads, grown(c).bead_homes, state, to_float4(state.area()), round.height,
                                      c.lag * tick_seconds, is_trail},
                             {.grid = beads.size()});
        }
        c.over(ShowWater{drops, drops, round.height / c.pixel(), own.table, paint}, round.visible);
    }
    if (hud) c.figures(Readout().add("MELTED ").add(melted(c), 2).add(" SQ EM"), ink);
}

void Frost::paint_scenery(const Context& context, Field& pixels) const {
    const Oklch usual = to_oklch(backdrop);
    const Colour lit = from_oklch({std::min(usual.lightness + 0.1F, 1.0F), 1.7F * usual.chroma, usual.hue});
    const Field& mist = context.shade(context.whole(grid_of(20'000.0F, context.extent)), Mist{context.key(0)});
    context.device.shade(pixels, Backdrop{mist, premultiplied(backdrop), premultiplied(lit)}, {.dither = true});
}

}  // namespace wm::frost
