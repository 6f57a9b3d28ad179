// Bakes each letter's bevel and grain, and lights the letters where they lie.
#include "effects/toolkit/distance.hpp"
#include "effects/toolkit/inflation/inflation.hpp"
#include "effects/toolkit/masks.hpp"
#include "effects/toolkit/readout.hpp"
#include "effects/toolkit/shades.hpp"
#include "effects/topple/topple.hpp"

namespace wm::topple {

void Topple::paint_scenery(const Context& context, Field& pixels) const {
    context.device.shade(
        pixels, Cove{to_float3(backdrop), box.y + 0.5F * box.height, std::min(1.5F * luminance(backdrop), 1.0F)},
        {.dither = true});
}

Cutouts Topple::bake(const Canvas& c, Colour colour) const {
    const Surroundings& round = surveyor.of(c);
    Cutouts made;
    for (const BodyShape& shape : shapes(c).shapes) {
        const Placement cells = baking_cells(c, shape.ink);
        const float per_height = 1.0F / (round.height * cells.cells_per_unit().y);
        const Coverage coverage = coverage_of(c.text, shape.piece.first_glyph, shape.piece.end_glyph, cells);
        const std::vector<float> depths = softened(signed_distances(coverage), cells.size, per_height < 0.008F ? 2 : 1);
        const float bevel =
            std::min(0.3F * round.stroke, material == Substance::concrete ? 0.022F : 0.04F) / per_height + 0.5F;
        std::vector<float> heights = material == Substance::jelly ? inflated(depths, cells.size) : depths;
        for (float& height : heights) {
            const float rise = std::min(height / bevel, 1.0F);
            height = material == Substance::jelly ? 1.1F * std::sqrt(std::max(height, 0.0F))
                                                  : 0.8F * bevel * rise * (2.0F - rise);
        }

        ScratchPool pool;
        const Workspace work{c.cpu.device, pool};
        std::vector<float> grain(2 * cells.size.area());
        work.shade(cells,
                   Grain{shape.centre, 1.0F / round.height, static_cast<int>(material), c.key(shape.piece.first_glyph)},
                   Format::float32)
            .read(grain);
        for (std::size_t at = 0; at < heights.size(); ++at) heights[at] += grain[2 * at] / per_height;

        std::vector<Texel> texels(cells.size.area());
        for (int at = 0; at < std::ssize(texels); ++at) {
            if (coverage.pixels[at] == 0) continue;
            const float shade =
                material == Substance::jelly ? std::min(heights[at] * per_height * 9.0F, 1.0F) : grain[2 * at + 1];
            texels[at] = {normal_at(heights, cells.size, at % cells.size.width, at / cells.size.width), shade,
                          static_cast<float>(coverage.pixels[at]) / 255.0F};
        }
        const std::optional<Picture> own = picture_of(c, shape.piece.first_glyph, shape.piece.end_glyph, cells, colour);
        made.add(cells, texels, own ? &*own : nullptr);
    }
    return made;
}

void Topple::draw(const Canvas& c) const {
    const Surroundings& round = surveyor.of(c);
    const Material made_of = material_of(c, *this, round);
    Cutouts& cutouts = cutouts_.get(
        {c.text.id, c.pixels(), material, round.height, c.seed, c.text.has_colours ? made_of.colour : Colour{}},
        [&] { return bake(c, made_of.colour); });
    const Oklch usual = to_oklch(made_of.colour);
    const float hues = made_of.colour == ink ? 0.0F : variety.value_or(accent == usual_accent ? 0.17F : 0.0F);
    const float lasting = presence_of(c.progress);
    poses_.clear();
    poses_.reserve(bodies.size());
    for (std::size_t letter = 0; letter < std::min(cutouts.size(), bodies.size()); ++letter) {
        const BodyShape& shape = shapes(c).shapes[letter];
        Body body = bodies[letter].is_fixed && recoveries[letter].homing == 0.0F ? in_line(c, letter) : bodies[letter];
        body.offset = body.offset - body.velocity * (c.lag * tick_seconds);
        body.angle -= body.spin * c.lag * tick_seconds;
        const Vec2 own = c.progress.of(shape.piece.first_glyph);
        if (own.x <= 0.0F) continue;
        // Jelly quivers after it lands.
        const float quiver = material == Substance::jelly
                                 ? 0.16F * smoothstep(0.15F, 0.3F, own.x) * (1.0F - own.x) * std::sin(28.0F * own.x) +
                                       0.9F * body.angle * (body.is_fixed ? 1.0F : 0.0F) * own.x
                                 : 0.0F;
        const float step = unit_interval(static_cast<std::uint32_t>(letter) * 0x9E3779B9U);
        const float hue = usual.hue + 300.0F * hues * step;
        const float yellowness = hues > 0.0F ? smoothstep(0.45F, 1.0F, std::cos((hue - 95.0F) / 57.3F)) : 0.0F;
        const Colour colour =
            hues > 0.0F ? faded(from_oklch({usual.lightness + (material == Substance::wood ? 0.1F : 0.2F) * yellowness,
                                            1.25F * usual.chroma, hue}),
                                made_of.colour.alpha)
                        : made_of.colour;
        const Vec2 foot{shape.centre.x, shape.ink.bottom()};
        poses_.push_back({.piece = letter,
                          .pivot = foot,
                          .at = shape.centre + body.offset + turned(foot - shape.centre, body.turn()),
                          .across = body.turn() * (1.0F + 0.5F * quiver),
                          .down = turned_right(body.turn()) * (1.0F - quiver),
                          .colour = faded(colour, lasting * smoothstep(0.0F, 0.05F, own.x)),
                          .traits = {body.turn().x, body.turn().y, 0.0F}});
    }
    const float thickness = made_of.is_exact && c.has_given_ink ? 1.0F - c.progress.settled() : 1.0F;
    const Surfaces surfaces = cutouts.draw(c, poses_);
    const Faces faces =
        faces_within(c, surfaces.bounds,
                     thickness * std::min(depth * round.height / capital_height, 1.2F * round.stroke * round.height));
    const Paint paint{.kind = static_cast<int>(material),
                      .plain = made_of.plain,
                      .bounced = c.on_own_backdrop ? to_float3(backdrop) : float3{0.5F, 0.5F, 0.5F},
                      .floor_y = floor_of(c.text),
                      .per_height = 1.0F / round.height};
    if (!faces.region.empty())
        c.device.shade({&faces.front, &faces.side}, Light{surfaces.relief, surfaces.colour, surfaces.traits, paint},
                       {.region = faces.region});
    if (c.on_own_backdrop) {
        draw_spotlight(c, faded(shade_of(backdrop, 0.8F), 0.12F));
        draw_reflection(c, faces, round.height, material == Substance::concrete ? 0.2F : 0.55F);
        draw_floor_shadow(c, faces, round.height,
                          {.strength = mix(0.6F, 0.4F, luminance(backdrop)), .cast = {0.55F, -0.2F}});
    }
    draw_solid(c, faces, 0.55F * (1.0F - 0.8F * made_of.plain), material == Substance::concrete ? 0.14F : 0.0F);
    if (hud)
        c.figures(
            Readout().add("LOOSE ").add(static_cast<float>(std::ranges::count(bodies, false, &Body::is_fixed)), 0),
            ink);
}

}  // namespace wm::topple
