// Draws the wash, the ink as far as it has been written, and the pen.
#include "effects/handwriting/handwriting.hpp"
#include "effects/toolkit/readout.hpp"

namespace wm::handwriting {
namespace {

constexpr float furthest_bleed = 0.035F;  // letter heights, at a `bleed` of 1

}  // namespace

void Handwriting::paint_scenery(const Context& context, Field& pixels) const {
    const Placement whole = context.whole(pixels.size());
    const float side = std::min(context.extent.x, 1.0F);
    Field fibres(context.device, {whole.size, 1, Format::float16});
    fibres.cover(whole.area);
    context.device.scatter(fibres, DrawFibre{to_float4(whole.area), 0.016F * side, 0.0006F * side, context.key(3)},
                           {.grid = {64, 40}});
    const Field& light = context.shade(context.whole(grid_of(30'000.0F, context.extent)), WindowLight{context.key(4)});
    context.device.shade(
        pixels, Paper{light, fibres, to_float3(backdrop), 1.0F / side, 1.0F / whole.size.extent().y, context.key(5)},
        {.dither = true});
}

Handwriting::Baked Handwriting::bake(const Canvas& c, Placement letters) const {
    const Surroundings& round = surveyor.of(c);
    // Baking needs large fields only once, so it uses its own pool and not the frame's.
    ScratchPool pool;
    const Workspace work{c.device, pool};
    Baked made{Field(c.device, {letters.size, 2}), Field(c.device, {letters.size, 4, Format::unorm8})};
    made.times.cover(letters.area);
    made.surface.cover(letters.area);
    made.times.write(map_of(course(c), letters));

    const float count =
        std::min(2600.0F * letters.area.width * letters.area.height / (round.height * round.height), 60'000.0F);
    Field& fibres = work.zeros(letters, 1);
    c.device.scatter(fibres, DrawFibre{to_float4(letters.area), 0.06F * round.height, 0.0035F * round.height, c.key(6)},
                     {.grid = {256, 1 + static_cast<int>(count / 256.0F)}});
    const float stroke = round.stroke * round.height;
    const Field& depth = c.text.distance(c.device, letters);
    const Field& dome = work.blurred(
        work.shade(letters, Dome{depth, made.times, std::min(0.6F * stroke, 0.06F * round.height)}, Format::float32),
        std::clamp(0.15F * stroke / c.pixel(), 0.6F, 5.0F));
    c.device.shade(made.surface, InkSurface{dome, depth, made.times, fibres, std::min(stroke, 0.1F * round.height),
                                            1.0F / round.height, furthest_bleed, c.pixel(), c.key(7)});
    c.device.flush();
    return made;
}

// The pen comes down at the start. When it has finished, it rests for a moment and is taken away.
void Handwriting::draw_pen(const Canvas& c) const {
    const float written = written_by(c.progress);
    const auto after = static_cast<float>(c.is_poster ? 0.0 : c.progress.age - c.progress.in);
    const float away =
        std::max(smoothstep(0.25F, 1.1F, after), written < 0.0F ? std::pow(written / -0.053F, 2.0F) : 0.0F);
    const float opacity = smoothstep(1.0F, 0.45F, away) * smoothstep(0.15F, 0.0F, c.progress.left());
    if (opacity <= 0.0F || c.progress.in <= 0.0 || course(c).points.empty()) return;

    const Surroundings& round = surveyor.of(c);
    const float size = std::clamp(0.8F * round.height, 0.12F * std::min(c.extent.x, 1.0F), 0.21F);
    const float side = c.text.shape().lines[0].right_to_left ? -1.0F : 1.0F;
    const PenPoint now = course(c).at(written);
    // The fingers move the nib, and the hand follows slowly. So the pen tilts, and its dark barrel does not flicker.
    const float window = 0.55F / std::max(static_cast<float>(c.progress.in), 0.6F);
    Vec2 hand;
    for (int sample = -20; sample <= 20; ++sample) {
        const float share = static_cast<float>(sample) / 20.0F;
        hand = hand + course(c).at(written + window * share).at * ((1.0F - std::abs(share)) / 20.0F);
    }
    // The hand's lag is limited, since between lines the nib jumps too far for it to follow slowly.
    const Vec2 lag = (hand - now.at) * (size / std::max(size, length(hand - now.at) / 1.2F));
    const Vec2 axis = unit(Vec2{0.62F * side, -0.78F} * (3.3F * size) + lag);
    const float lift = now.lift + (c.is_poster ? 0.03F : 0.0F) * size + 1.1F * size * away * away;
    const Vec2 foot = now.at + Vec2{1.6F * side * size * away * away, 0.0F};
    const Pen shown{.tip = foot + Vec2{0.15F * side, -0.8F} * lift,
                    .axis = axis,
                    .shadow_tip = foot + Vec2{1.3F * side, 0.3F} * lift,
                    .shadow_axis = unit(Vec2{side, 0.22F} * (3.8F * size) + lag),
                    .size = size,
                    .pixel = c.pixel() / size,
                    .lift = lift / size,
                    .opacity = opacity,
                    .shadow = c.on_own_backdrop ? 1.0F : 0.0F,
                    .trim = accent == usual_accent || to_oklch(accent).hue < 120.0F ? float3{1.0F, 0.62F, 0.2F}
                                                                                    : float3{0.8F, 0.8F, 0.8F},
                    .ink = to_float3(ink),
                    .room = to_float4(round.map.area()),
                    .freedom = c.is_overlay ? 0.0F : 1.0F};
    const float behind = shown.tip.x - side * 0.4F * size;
    const Rect reach{side > 0.0F ? behind : 0.0F, 0.0F, side > 0.0F ? c.extent.x : behind, 1.0F};
    const Studio studio{
        .turn = {0.96F, -0.28F}, .cool = {0.8F, 0.8F, 0.8F}, .warm = {0.9F, 0.85F, 0.75F}, .walls = 0.1F};
    c.over(ShowPen{round.map, shown, studio}, c.is_overlay ? round.visible : reach);
}

void Handwriting::draw(const Canvas& c) const {
    const Surroundings& round = surveyor.of(c);
    const Placement letters =
        pixels_under(c.pixels(), c.text.ink.grown(3.0F * furthest_bleed * round.height + 2.0F * c.pixel()));
    const Baked& baked = baked_.get({c.text.id, letters, round.cells, c.seed}, [&] { return bake(c, letters); });
    const Field& coverage = c.text.coverage(c.device, letters);
    const Field& state = c.shade(round.cells, InkState{wash, round.map, c.progress.field(c), presence_of(c.progress)});
    const Tints own = c.tints();
    const bool is_on_paper = c.on_own_backdrop && !c.ground;
    const float angle = 0.35F * std::sin(c.loop.angle(c.time, 0.13)) - 2.3F;
    // Blue-black would be lost on most footage.
    const bool is_white = c.is_overlay && !c.ground && !c.has_given_ink && ink == usual_ink;
    const Paint paint{
        .ink = premultiplied(is_white ? rgb(0xFFFFFF) : ink),
        .accent = premultiplied(is_white && accent == usual_accent ? rgb(0xC4DCFF) : accent),
        .tinted_area = own.area,
        .written = written_by(c.progress),
        .sharpness = std::max(course(c).length / (1.5F * c.pixel()), 200.0F),
        .age = static_cast<float>(std::min(c.progress.age, 1e3)),
        .writing_time = static_cast<float>(c.progress.in),
        .drying = c.keeps_shape || (c.is_overlay && c.has_given_ink) ? 0.12F * drying : drying,
        .bleed = bleed.value_or(c.on_own_backdrop ? 1.0F : 0.0F),
        .solid = solid.value_or(is_on_paper ? smoothstep(5.0F, 1.5F, round.stroke * round.height / c.pixel()) : 1.0F),
        .pulse = c.pulse,
        .light = {std::cos(angle), std::sin(angle)},
        .per_height = 1.0F / round.height,
        .key = c.key(8)};
    if (is_wet() && wash_amount > 0.0F)

        c.over(ShowWash{c.shade(round.cells, LooseDye{wash, round.map, wash_amount * presence_of(c.progress)}),
                        own.table, paint},
               round.visible);
    c.over(ShowInk{coverage, baked.surface, baked.times, state, own.table, paint}, letters.area);
    if (pen.value_or(c.on_own_backdrop && !c.character_cells)) draw_pen(c);
    if (hud) c.figures(Readout().add("WRITTEN ").add(std::clamp(paint.written, 0.0F, 1.0F), 2), ink);
}

}  // namespace wm::handwriting
