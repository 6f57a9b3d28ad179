// Poses the balloons, their ribbons and what is left of those that have popped, and lights them.
#include "effects/balloon/balloon.hpp"
#include "effects/toolkit/masks.hpp"
#include "effects/toolkit/readout.hpp"
#include "effects/toolkit/spring.hpp"

namespace wm::balloon {
namespace {

Colour lit(Colour colour, float light) {
    const auto level = [&](float own) { return std::min(own * light + std::max(light - 1.0F, 0.0F), 1.0F); };
    return {level(colour.red), level(colour.green), level(colour.blue), colour.alpha};
}

Colour turned_hue(Colour colour, float degrees) {
    if (degrees == 0.0F) return colour;
    const Oklch usual = to_oklch(colour);
    const float yellowness = smoothstep(0.3F, 1.0F, std::cos((usual.hue + degrees - 100.0F) / 57.3F));
    return faded(from_oklch({mix(std::min(usual.lightness, 0.72F), 0.88F, yellowness), std::max(usual.chroma, 0.17F),
                             usual.hue + degrees}),
                 colour.alpha);
}

}  // namespace

void Balloon::paint_scenery(const Context& context, Field& pixels) const {
    context.device.shade(pixels, Wall{to_float3(backdrop), std::min(1.5F * luminance(backdrop), 1.0F)},
                         {.dither = true});
}

// A curled ribbon is a helix, whose face turns to the light and away again.
void Balloon::add_ribbon(const Canvas& c, std::size_t letter, Vec2 valve, Colour colour, float gone) const {
    const float height = surveyor.of(c).height;
    const BodyShape& shape = shapes(c).shapes[letter];
    const float chance = unit_interval(hash(c.seed, 2, 0, letter));
    const float span = c.is_overlay ? 0.8F * height : std::min(1.06F - shape.ink.bottom(), 3.0F * height);
    const Vec2 lag = tethers[letter].trail - bodies[letter].offset;
    const int steps = static_cast<int>(std::min(52.0F * span / height, 6000.0F / static_cast<float>(bodies.size())));
    // The ribbon is knotted to a tab of foil.
    const Vec2 knot = valve + Vec2{0.0F, swell(c) + 0.055F * height};
    scraps_[0].push_back({valve, knot, premultiplied(lit(colour, 0.62F)), 0.032F * height});
    scraps_[0].push_back({knot - Vec2{0.018F * height, 0.0F}, knot + Vec2{0.018F, 0.008F} * height,
                          premultiplied(lit(colour, 1.05F)), 0.02F * height});
    Vec2 last = valve;
    for (int step = 1; step <= steps; ++step) {
        const float share = static_cast<float>(step) / static_cast<float>(steps);
        const float down = share * span / height;
        const float twist =
            24.0F * down * (0.7F + 0.14F * down) + 2.0F * std::sin(5.0F * down + 9.0F * chance) + 20.0F * chance;
        const float sway =
            0.05F * down * std::sin(c.loop.angle(c.time, 0.24) - 2.4F * down + 30.0F * chance) * (1.0F + 3.0F * gone);
        const Vec2 place =
            valve + Vec2{lag.x * 1.6F * smoothstep(0.0F, 1.0F, share), 0.0F} +
            Vec2{sway + 0.022F * smoothstep(0.05F, 0.5F, down) * std::sin(twist), down + 0.008F * std::cos(twist)} *
                height;
        const float facing = std::abs(std::cos(twist));
        const float light = std::cos(twist) > 0.0F ? 0.55F + 0.85F * std::pow(facing, 6.0F) : 0.3F + 0.3F * facing;
        scraps_[0].push_back({std::exchange(last, place), place, premultiplied(lit(colour, light)),
                              height * (0.005F + 0.009F * facing)});
    }
}

void Balloon::add_burst(const Canvas& c, const Posed& whole, float burst) const {
    const float height = surveyor.of(c).height;
    const float time = popped_for * burst;
    const auto flown = [&](Vec2 velocity, float slowing, float sinking) {
        const float travel = (1.0F - std::exp(-slowing * time)) / slowing;
        return (velocity * travel + Vec2{0.0F, sinking * (time - travel)}) * height;
    };
    const Rect area = shapes(c).shapes[whole.piece].ink;
    const Vec2 middle = whole.move(area.centre());
    const std::uint32_t key = hash(c.seed, 3, 0, whole.piece);
    const auto chance = [&](std::uint32_t index) { return 2.0F * unit_interval(scramble(key + index)) - 1.0F; };
    // The foil tears into shreds, which curl up as they fly.
    for (std::uint32_t shred = 0; shred < 20; ++shred) {
        Posed pose = whole;
        pose.part =
            Rect{static_cast<float>(shred % 4), std::floor(static_cast<float>(shred) / 4.0F), 1.0F, 1.0F}.scaled(
                {0.25F, 0.2F});
        pose.pivot = area.corner() + pose.part.centre() * area.extent();
        pose.at = whole.move(pose.pivot) +
                  flown(unit(pose.pivot - area.centre()) * (3.2F + 1.6F * chance(shred)), 6.0F, 2.4F);
        const float angle = 7.0F * chance(40 + shred) * std::sqrt(time);
        const float size = mix(0.7F, 1.0F, std::exp(-14.0F * time)) * smoothstep(1.0F, 0.6F, burst);
        pose.across = Vec2{std::cos(angle), std::sin(angle)} *
                      (size * std::cos(std::sqrt(time) * (3.0F + 7.0F * std::abs(chance(80 + shred)))));
        pose.down = Vec2{-std::sin(angle + 0.5F * angle * (1.0F - size)), std::cos(angle)} *
                    (size * (1.0F + 0.6F * chance(120 + shred) * std::min(10.0F * time, 1.0F)));
        pose.traits.z = std::min(12.0F * time, 1.0F);
        poses_.push_back(pose);
    }
    const auto count = static_cast<std::uint32_t>(std::min(230.0F, 2400.0F / static_cast<float>(bodies.size())));
    for (std::uint32_t piece = 0; piece < count; ++piece) {
        const auto own = [&](std::uint32_t part) { return chance(200 + 8 * piece + part); };
        const Vec2 way =
            Vec2{std::cos(3.1416F * own(0)), std::sin(3.1416F * own(0))} * (7.5F * std::sqrt(std::abs(own(1))));
        const float flutter = 14.0F * time * own(2) + 9.0F * own(3);
        const Vec2 place = middle + Vec2{own(6), own(7)} * area.extent() * 0.3F +
                           flown(way - Vec2{0.0F, 1.2F}, 6.5F, 0.9F + 0.4F * own(4)) +
                           Vec2{0.04F * height * time * std::sin(flutter), 0.0F};
        const Vec2 half = Vec2{std::cos(0.7F * flutter), std::sin(0.7F * flutter)} * (0.013F * height);
        const Colour colour = turned_hue(
            whole.colour, whole.colour == usual_accent || variety > 0.0F ? 120.0F * std::round(1.2F * own(5)) : 0.0F);
        const float face = std::abs(std::sin(flutter));
        scraps_[1].push_back({place - half, place + half, premultiplied(lit(colour, 0.6F + 0.6F * face * face * face)),
                              height * (0.005F + 0.014F * face) * smoothstep(1.0F, 0.75F, burst)});
    }
}

void Balloon::draw(const Canvas& c) const {
    const Surroundings& round = surveyor.of(c);
    const Material made_of = material_of(c, *this, round);
    Cutouts& cutouts = cutouts_.get(
        {c.text.id, c.pixels(), swell(c), creases, c.seed, c.text.has_colours ? made_of.colour : Colour{}}, [&] {
            Cutouts made;
            for (const BodyShape& shape : shapes(c).shapes) {
                const Placement cells = baking_cells(c, shape.ink.grown(1.2F * swell(c) + c.pixel()));
                const float per_unit = cells.cells_per_unit().y;
                const TextPart& piece = shape.piece;
                const std::optional<Picture> own =
                    picture_of(c, piece.first_glyph, piece.end_glyph, cells, made_of.colour);
                made.add(cells,
                         foil_of(coverage_of(c.text, piece.first_glyph, piece.end_glyph, cells),
                                 round.height * per_unit, swell(c) * per_unit, creases, c.key(piece.first_glyph)),
                         own ? &*own : nullptr);
            }
            return made;
        });

    const float lasting = presence_of(c.progress);
    poses_.clear();
    poses_.reserve(bodies.size());
    for (std::size_t depth = 0; depth < 2; ++depth) {
        // The list is allocated at its full size once, so that no later frame has to allocate.
        if (scraps_.at(depth).capacity() == 0)
            tables_.at(depth).upload(c.device, scraps_.at(depth) = std::vector<Scrap>(2048));
        scraps_.at(depth).clear();
    }
    for (std::size_t letter = 0; letter < std::min(cutouts.size(), bodies.size()); ++letter) {
        const BodyShape& shape = shapes(c).shapes[letter];
        const Appearance now = appearance_of(c, letter);
        if (now.fullness <= 0.0F || now.gone >= 1.0F || now.burst >= 1.0F) continue;
        Body body = bodies[letter];
        const float side = letter % 2 == 0 ? 1.0F : -1.0F;
        const float empty = settling(now.fullness, 0.14F, 1.0).x;
        const float rise =
            (c.is_overlay ? 2.2F * round.height : shape.ink.bottom() + 0.9F * round.height) * std::pow(now.gone, 1.7F);
        body.offset = body.offset - body.velocity * (c.lag * tick_seconds) +
                      Vec2{0.12F * side * std::sin(4.0F * now.gone) * now.gone, 0.3F * empty} * round.height -
                      Vec2{0.0F, rise};
        body.angle += side * (0.25F * empty - 0.3F * now.gone) * std::min(round.height / shape.ink.width, 1.0F);
        const float size =
            (1.0F - 0.3F * empty) * std::sqrt(smoothstep(0.0F, 0.22F, now.fullness)) * (1.0F + 0.04F * c.pulse);
        const Colour colour = turned_hue(
            made_of.colour, 300.0F * variety * unit_interval(static_cast<std::uint32_t>(letter) * 0x9E3779B9U));
        const Posed pose{.piece = letter,
                         .pivot = shape.centre,
                         .at = shape.centre + body.offset,
                         .across = body.turn() * (size * (1.0F - 0.15F * empty)),
                         .down = turned_right(body.turn()) * size,
                         .colour = faded(colour, lasting * smoothstep(1.0F, 0.85F, now.gone)),
                         .traits = {body.turn().x, body.turn().y, smoothstep(0.7F, 0.1F, now.fullness)}};
        if (now.burst >= 0.0F) add_burst(c, pose, now.burst);
        if (now.burst < 0.0F) poses_.push_back(pose);

        const bool is_on_last_line = c.text.glyphs[shape.piece.first_glyph].line == c.text.glyphs.back().line;
        if (!ribbons.value_or(!c.is_overlay) || !is_on_last_line || shape.rim.empty()) continue;
        const Vec2 lowest =
            std::ranges::max(shape.rim, {}, [](Vec2 point) { return point.y - 0.04F * std::abs(point.x); });
        // The valve is in the middle of the lowest foot.
        Vec2 foot;
        float count = 0.0F;
        for (const Vec2 point : shape.rim) {
            if (length(point - lowest) < 0.22F * round.height)
                foot = mix(foot, point - Vec2{0.0F, 2.0F * swell(c)}, 1.0F / (count += 1.0F));
        }
        const float dropped = now.burst >= 0.0F ? (1.5F + 9.0F * now.burst) * now.burst * round.height : 0.0F;
        const Vec2 valve = pose.move(shape.centre + foot) + Vec2{0.0F, dropped};
        add_ribbon(c, letter, valve,
                   faded(pose.colour, smoothstep(0.1F, 0.4F, now.fullness) * smoothstep(0.6F, 0.2F, now.burst)),
                   now.gone);
    }

    for (std::size_t depth = 0; depth < 2; ++depth) tables_.at(depth).upload(c.device, scraps_.at(depth));
    const Surfaces surfaces = cutouts.draw(c, poses_);
    const Faces faces = faces_within(c, surfaces.bounds, 0.0F);
    const float angle = 0.16F * std::sin(c.loop.angle(c.time, 0.09));
    const float lightness = c.ground ? c.ground->median : (c.on_own_backdrop ? luminance(backdrop) : 0.0F);
    const Paint paint{
        .plain = solid.value_or((made_of.is_exact && !is_exact(c)
                                     ? 0.2F
                                     : std::max(made_of.plain, 0.3F * smoothstep(0.3F, 0.6F, lightness))) *
                                mix(0.3F, 1.0F, c.progress.settled())),
        .shine = is_exact(c) ? 1.0F - c.progress.settled() : 1.0F,
        .neighbours = bodies.size() > 1 ? 0.8F : 0.0F,
        .per_height = 1.0F / round.height,
        .blur = std::min(0.02F + 10.0F * c.pixel() / round.height, 1.0F),
        .key = c.key(1)};
    const Studio studio{.turn = {std::cos(angle), std::sin(angle)},
                        .cool = {0.8F, 0.8F, 0.8F},
                        .warm = {0.7F, 0.7F, 0.7F},
                        .walls = 0.07F + 0.06F * lightness};
    if (!faces.region.empty())
        c.device.shade(faces.front, Foil{surfaces.relief, surfaces.colour, surfaces.traits, paint, studio},
                       {.region = faces.region});
    if (c.on_own_backdrop && !faces.shown.empty()) {
        const Placement coarse = pixels_under(c.pixels(), c.area, std::min(26.0F / round.height, 200.0F));
        const Field& outline =
            c.shade(coarse, Shadowed{faces.front, c.extent, to_float4(c.pixels().part(faces.shown).area),
                                     Vec2{0.1F, 0.17F} * round.height});
        c.over(ShowShadow{c.blurred(outline, 2.0F), mix(0.5F, 0.24F, lightness)});
    }
    const auto draw_scraps = [&](std::size_t depth) {
        if (scraps_.at(depth).empty()) return;
        const Instances& list = tables_.at(depth);
        Field& layer = c.layer(4);
        c.device.scatter(layer, DrawScrap{list[0], list[1], list[2]}, list.marks());
        c.over(ShowScraps{layer, c.text_box, c.per_margin});
    };
    draw_scraps(0);
    draw_solid(c, faces);
    draw_scraps(1);
    if (hud) c.figures(Readout().add("BALLOONS ").add(static_cast<float>(bodies.size()), 0), ink);
}

}  // namespace wm::balloon
