// Puts the picture together: the ground and its light, the glyphs of the grid and of the strands, and the letters.
#include "effects/toolkit/kernels.hpp"
#include "effects/vortex/kernels.hpp"
#include "effects/vortex/vortex.hpp"

namespace wm::vortex {
namespace {

constexpr float ray_cells = 64'000.0F;
constexpr float ray_stride = 0.075F;   // the step of the rays' blur, as a share of the distance to the eye
constexpr double ray_turns = 0.006;    // turns a second
constexpr float bloom_sigma = 0.006F;  // canvas units

}  // namespace

void Vortex::paint(const Canvas& c, const GlyphAtlas& atlas) const {
    const GlyphGrid& printed = *c.frame.grid;
    const VortexText& text = vortex_text(c.text);
    // Uploads come first, since one may cause a flush, which would discard the layers.
    const Field& picks = c.here(*printed.cells);
    const Field& colours = c.here(*printed.colours);
    const Field& light = c.here(*dressed_.light);
    const Posed posed = pose_chains(c, atlas, light);
    const std::optional<Faces> faces = text.is_line ? std::nullopt : std::optional(dress_faces(c));
    const Field& ground = rays > 0.0F && !needs_body(c) ? lit_ground(c, light, posed, faces ? &*faces : nullptr)
                                                        : c.here(*printed.ground);

    Field& layer = c.layer(4);
    layer.cover({});  // marks are placed in pixels
    const auto over = [&](Size marks) {
        return ScatterOptions{.grid = marks, .blend = Blend::over, .atlas = &atlas.coverage};
    };
    c.device.scatter(layer, CellGlyph{picks, colours, atlas.pieces, c.pixels().size.extent()}, over(picks.size()));
    if (strands > 0.0F || sparks > 0.0F) {
        c.device.scatter(layer, StrandThread{posed.baselines, posed.colours, posed.threads},
                         {.grid = chains.size(), .blend = Blend::over});
    }
    c.device.scatter(layer, StrandGlyph{posed.baselines, posed.uprights, posed.colours, atlas.pieces},
                     over(chains.size()));
    const Instances& inscribed = atlas.inscribed;
    c.device.scatter(layer, toolkit::ListedSprite{inscribed[0], inscribed[1], inscribed[2], inscribed[3]},
                     inscribed.marks(Blend::over, &atlas.coverage));
    if (printed.ground_is_opaque) {
        c.device.shade(c.frame.target_to_cover(), GlyphsOnOpaqueGround{layer, ground}, {.dither = true});
    } else {
        c.over(GlyphsOnGround{layer, ground});
    }
    if (faces) draw_letters(c, atlas, *faces);
}

const Field& Vortex::lit_ground(const Canvas& c, const Field& light, const Posed& posed, const Faces* faces) const {
    const Placement smooth = c.within_area(c.grid(ray_cells));
    const auto linear = [](Colour colour) {
        const Colour deep = deepened(colour);
        return float3{deep.red, deep.green, deep.blue};
    };
    const Colour shafts_colour = depth > 0.0F ? deepened(keeps_to_ink(c) ? ink : dressed_.core) : drifted_accent();
    const Eye eye{.centre = centre(c) * c.extent,
                  .radius = pattern_radius(c.extent),
                  .turn = phase(c.time, c.loop.ticks > 0 ? 0.0 : ray_turns),
                  .colour = linear(drifted_accent()),
                  .shaft_colour = linear(mix(shafts_colour, dressed_.core, 0.35F)),
                  .faint_colour = linear(mix(shafts_colour, dressed_.rim, 0.55F)),
                  .strength = rays * (1.0F + 0.5F * c.pulse) * (c.is_overlay ? 0.25F : 1.0F)};
    const Field& solid = faces != nullptr ? faces->solid : c.zeros(c.whole({1, 1}), 1);
    const Field& letters = c.here(imprint(c).letters);
    const Field& source = c.shade(smooth, ShaftSource{light, letters, solid, eye});
    const Vec2 middle = (eye.centre - smooth.area.corner()) / smooth.area.extent();
    const Field& shafts = c.shade(
        smooth, SmearOutward{c.shade(smooth, SmearOutward{source, middle, ray_stride}), middle, ray_stride / 7.7F});

    Field& shed = faces != nullptr ? c.shade(smooth, LetterLight{letters, solid, faces->body}) : c.zeros(smooth, 3);
    c.device.scatter(shed, StrandLight{posed.baselines, posed.colours, c.pixel()}, {.grid = chains.size()});
    const Field& halo =
        c.glow(shed, bloom_sigma * smooth.cells_per_unit().y, 0.16F * eye.strength, 0.1F * eye.strength);
    return c.shade(smooth, LitGround{c.here(*c.frame.grid->ground), shafts, halo, light, eye, camera(c)});
}

}  // namespace wm::vortex
