// The bodies of large letters.
#include "effects/toolkit/distance.hpp"
#include "effects/toolkit/hairlines.hpp"
#include "effects/vortex/kernels.hpp"
#include "effects/vortex/vortex.hpp"

namespace wm::vortex {
namespace {

constexpr float most_growth = 0.011F;  // the most ems by which a hairline is thickened on each side
constexpr double sweeps = 0.22;        // how many times a second the band of light passes

// The pixels round the letters and their sides. The columns are rounded out to whole SIMD vectors, which the cpu device
// draws fastest.
CellRange pixels_round(const Canvas& c, float depth) {
    constexpr int step = 32;
    const CellRange tight =
        c.pixels().cells_under(c.text.ink.grown((1.5F * depth + most_growth) * c.text.em + 4.0F * c.pixel()));
    return {tight.left / step * step, tight.top,
            std::min((tight.right + step - 1) / step * step, c.pixels().size.width), tight.bottom};
}

Field uploaded(Device& device, Placement placement, std::span<const std::uint8_t> levels) {
    Field field(device, {placement.size, 1, Format::unorm8});
    field.cover(placement.area);
    field.write(levels);
    return field;
}

// Runs bake_letters. The result has the frame's own size, which the cpu device reads fastest.
Field baked_letters(const Canvas& c, float depth) {
    const VortexText& text = vortex_text(c.text);
    Field shares(c.device, {c.pixels().size, 4, Format::unorm8});
    shares.cover(c.pixels().area);
    const CellRange region = pixels_round(c, depth);
    if (region.empty()) return shares;

    const Placement part = c.pixels().part(region);
    Coverage drawn = with_hairlines_kept(text.shape().draw(text.unplaced(part.area), part.size, {}));
    std::vector<float> depths = signed_distances(drawn);
    // Thin strokes are thickened, to stand out from the glyphs round them.
    const float growth = c.keeps_shape || text.has_logo ? 0.0F : most_growth * text.thinness * text.em / c.pixel();
    const float furthest_side = 1.5F * depth * text.em / c.pixel() + 1.0F;
    std::vector<std::uint8_t> near(depths.size());
    for (std::size_t at = 0; at < depths.size(); ++at) {
        depths[at] += growth;
        const auto grown = static_cast<std::uint8_t>(255.0F * std::clamp(depths[at] + 0.5F, 0.0F, 1.0F));
        if (growth > 0.0F) drawn.pixels[at] = std::max(drawn.pixels[at], grown);
        near[at] = drawn.pixels[at] > 0 || depths[at] > -furthest_side ? 255 : 0;
    }
    Field distances(c.device, {part.size, 1, Format::float16});
    distances.write(depths);

    // The viewer looks down on the letters a little, so the sides run toward a point above them.
    const Vec2 vanishing =
        text.ink.centre() - Vec2{0.0F, 0.5F * text.ink.height + std::max(0.3F * text.ink.width, text.em)};
    const float furthest = length(Vec2{text.ink.x, text.ink.bottom()} - vanishing);
    const Solid solid{.corner = rect_of(region).corner(),
                      .vanishing = (vanishing - part.area.corner()) / c.pixel(),
                      .reach = 1.4F * depth * text.em / std::max(furthest, text.em),
                      .ribs = std::clamp(std::round(depth * text.em / (7.0F * c.pixel())), 1.0F, 5.0F),
                      .bevel = std::max(mix(0.005F, 0.006F, relief_of(depth)) * text.em / c.pixel(), 1.0F),
                      .relief = relief_of(depth)};
    // The blur takes out the steps that pixels leave in the distances, which would show in the lighting.
    c.device.shade(shares,
                   BakeLetters{uploaded(c.device, part, near), uploaded(c.device, part, drawn.pixels),
                               depth > 0.0F ? c.blurred(distances, 1.2F) : distances, solid},
                   {.region = region});
    return shares;
}

}  // namespace

Vortex::Faces Vortex::dress_faces(const Canvas& c) const {
    const Field& shares =
        letter_shares_.get({c.text.id, c.pixels().size, depth}, [&] { return baked_letters(c, depth); });
    const VortexText& text = vortex_text(c.text);
    static_cast<void>(c.tints());  // so that it is uploaded before any layer is begun
    const Placement placement = c.whole(grid_size(c));
    Field& glyph = c.cpu.zeros(placement, 2);
    Field& strength = c.cpu.zeros(placement, 4);
    Field& body = c.cpu.zeros(placement, 4);
    Field& solid = c.cpu.zeros(placement, 1);

    const Material material{.ink = premultiplied(ink),
                            .fill = body_opacity(c),
                            .relief = relief_of(depth),
                            .paleness = text.coarseness,
                            .plain = keeps_to_ink(c) ? 1.0F : 0.0F,
                            .sweep = 2.0F * phase(c.time, c.loop.rate(sweeps)) - 0.45F,
                            .pulse = c.pulse};
    c.cpu.device.shade(
        {&glyph, &strength, &body, &solid},
        DressLetters{grid, aura, *dressed_.progress, imprint(c).letters, *dressed_.tints,
                     static_cast<float>(text.glyph_set->glyphs.size()), to_float4(text.ink.grown(1e-4F)), material},
        {.region = placement.cells_under(
             c.pixels().part(pixels_round(c, depth)).area.grown(2.0F / placement.cells_per_unit().y))});
    return {c.here(glyph), c.here(strength), c.here(body), c.here(solid), shares};
}

void Vortex::draw_letters(const Canvas& c, const GlyphAtlas& atlas, const Faces& faces) const {
    Field& layer = c.layer(1);
    layer.cover({});  // marks are placed in pixels
    c.device.scatter(layer, CellGlyph{faces.glyphs, faces.strengths, atlas.pieces, c.pixels().size.extent()},
                     {.grid = faces.glyphs.size(), .atlas = &atlas.coverage});
    const Tints own = c.tints();
    const Rect tinted = vortex_text(c.text).placed({own.area.x, own.area.y, own.area.z, own.area.w});
    const Oklch rim = to_oklch(dressed_.rim);
    const Colour heat = deepened(keeps_to_ink(c) && c.has_given_ink ? ink : dressed_.core);
    // Dark sides would merge with dark letters.
    const Colour shadow =
        luminance(ink) < 0.1F ? dressed_.core : from_oklch({0.16F, std::min(0.7F * rim.chroma, 0.07F), rim.hue});
    const Lamps lamps{.ink = premultiplied(ink),
                      .heat = premultiplied(faded(heat, ink.alpha)),
                      .glass = premultiplied(faded(drifted_accent(), ink.alpha)),
                      .shadow = premultiplied(faded(shadow, ink.alpha)),
                      .fill = body_opacity(c),
                      .has_sides = depth > 0.0F ? 1 : 0};
    // Glyphs hide any banding, so it needs no dither.
    const CellRange region = pixels_round(c, depth);
    c.device.shade(c.frame.target(region),
                   ShowLetters{faces.shares, layer, faces.body, faces.solid, lamps, own.table, to_float4(tinted)},
                   {.blend = Blend::over, .region = region});
}

bool Vortex::keeps_to_ink(const Context& context) const {
    return needs_body(context) || (context.has_given_ink && context.is_branded(ink, usual_ink));
}

// Letters need more body where they have few glyphs, or where the picture behind them may be anything.
float Vortex::body_opacity(const Canvas& c) const {
    const float coats = (c.is_overlay || needs_body(c) ? 2.2F : 1.0F) + vortex_text(c.text).coarseness;
    return 1.0F - std::pow(1.0F - letter_fill, coats);
}

}  // namespace wm::vortex
