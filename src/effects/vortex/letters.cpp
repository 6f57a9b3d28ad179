// The bodies of large letters.
#include "effects/toolkit/distance.hpp"
#include "effects/toolkit/hairlines.hpp"
#include "effects/vortex/kernels.hpp"
#include "effects/vortex/vortex.hpp"

namespace wm::vortex {
namespace {

constexpr float full_relief = 0.06F;  // ems of depth, from which a letter is lit wholly as a solid
constexpr double sweeps = 0.22;       // of the band of light, a second

float relief_of(float depth) { return std::min(depth / full_relief, 1.0F); }

// Round the letters and their sides.
Rect bounds_of(const Canvas& c, float depth) { return c.text.ink.grown(1.5F * depth * c.text.em + 4.0F * c.pixel()); }

// It has the frame's own size, which the cpu device reads fastest.
Field baked_letters(const Canvas& c, float depth) {
    const VortexText& text = vortex_text(c.text);
    Field shares(c.device, {c.pixels().size, 4, Format::unorm8});
    shares.cover(c.pixels().area);
    const CellRange region = c.pixels().cells_under(bounds_of(c, depth));
    if (region.empty()) return shares;

    const Placement part = c.pixels().part(region);
    const Coverage drawn = with_hairlines_kept(text.shape().draw(text.unplaced(part.area), part.size, {}));
    Field coverage(c.device, {part.size, 1, Format::unorm8});
    coverage.cover(part.area);
    coverage.write(drawn.pixels);
    Field distances(c.device, {part.size, 1, Format::float16});
    distances.write(signed_distances(drawn));

    // The viewer looks down on the letters a little, so the sides run toward a point above them.
    const Vec2 vanishing = text.ink.centre() - Vec2{0.0F, 0.5F * text.ink.height + 0.3F * text.ink.width};
    const float furthest = length(Vec2{text.ink.x, text.ink.bottom()} - vanishing);
    const Solid solid{.corner = rect_of(region).corner(),
                      .vanishing = (vanishing - part.area.corner()) / c.pixel(),
                      .reach = 1.4F * depth * text.em / std::max(furthest, text.em),
                      .ribs = std::clamp(std::round(depth * text.em / (7.0F * c.pixel())), 1.0F, 5.0F),
                      .bevel = std::max(mix(0.005F, 0.009F, relief_of(depth)) * text.em / c.pixel(), 1.0F),
                      .relief = relief_of(depth)};
    // The blur takes out the steps that pixels leave in the distances, which would show in the lighting.
    c.device.shade(shares, BakeLetters{coverage, depth > 0.0F ? c.blurred(distances, 1.2F) : distances, solid},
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
    const Vec2 eye = centre(c) * c.extent;
    const Material material{.ink = premultiplied(ink),
                            .fill = body_opacity(c),
                            .relief = relief_of(depth),
                            .plain = c.is_branded(ink, usual_ink) && (c.has_given_ink || c.ground) ? 1.0F : 0.0F,
                            .sweep = 2.0F * phase(c.time, c.loop.rate(sweeps)) - 0.45F,
                            .eye = {eye.x, eye.y, 0.42F * pattern_radius(c.extent), std::min(0.6F * rays, 0.8F)},
                            .pulse = c.pulse};
    c.cpu.device.shade(
        {&glyph, &strength, &body, &solid},
        DressLetters{grid, aura, *dressed_.progress, imprint(c).letters, *dressed_.tints,
                     static_cast<float>(text.glyph_set->glyphs.size()), to_float4(text.ink.grown(1e-4F)), material},
        {.region = placement.cells_under(bounds_of(c, depth).grown(2.0F / placement.cells_per_unit().y))});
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
    const Lamps lamps{
        .ink = premultiplied(ink),
        .core = premultiplied(faded(dressed_.core, ink.alpha)),
        .glass =
            premultiplied(faded(c.is_branded(ink, usual_ink) && c.has_given_ink ? ink : drifted_accent(), ink.alpha)),
        .shadow =
            premultiplied(faded(from_oklch({0.16F, 0.07F * std::min(10.0F * rim.chroma, 1.0F), rim.hue}), ink.alpha)),
        .fill = body_opacity(c)};
    c.over(ShowLetters{faces.shares, layer, faces.body, faces.solid, lamps, own.table, to_float4(tinted)},
           bounds_of(c, depth));
}

// Letters need more body where they have few glyphs, or where the picture behind them may be anything.
float Vortex::body_opacity(const Canvas& c) const {
    const float coats = (c.is_overlay || needs_body(c) ? 2.2F : 1.0F) + vortex_text(c.text).coarseness;
    return 1.0F - std::pow(1.0F - letter_fill, coats);
}

}  // namespace wm::vortex
