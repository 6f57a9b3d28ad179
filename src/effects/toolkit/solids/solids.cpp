#include "effects/toolkit/solids/solids.hpp"

#include "effects/toolkit/kernels.hpp"
#include "effects/toolkit/solids/kernels.hpp"

namespace wm {

Material material_of(const Canvas& canvas, const CommonParams& params, const Surroundings& round) {
    const bool stands_in = canvas.keeps_shape && canvas.is_overlay;
    const float stroke = round.stroke * round.height;
    const float smallness = std::max(smoothstep(0.03F, 0.006F, stroke / std::min(canvas.extent.x, 1.0F)),
                                     smoothstep(8.0F, 2.0F, stroke / canvas.pixel()));
    if ((canvas.has_given_ink && params.ink != parse_colour(unused_ink)) || stands_in)
        return {params.ink, canvas.is_overlay ? 1.0F : 0.8F * smallness, stands_in};
    if (canvas.character_cells && !canvas.ground && luminance(params.backdrop) < 0.3F)
        return {mix(params.accent, params.ink, 0.45F), 1.0F};
    const float least = std::max(0.8F * smallness, canvas.is_overlay ? 0.5F : 0.0F);
    if (!canvas.ground) return {params.accent, least};
    // The player has made sure only that the accent can be seen, and not that it can be read.
    Colour colour = params.accent;
    for (int step = 1; step <= 10 && canvas.ground->contrast_with(colour) < text_contrast; ++step)
        colour = mix(params.accent, canvas.ground->legible_ink(params.accent), 0.1F * static_cast<float>(step));
    return {colour, std::max(least, 0.9F * smoothstep(13.0F, 5.0F, canvas.ground->contrast_with(colour)))};
}

Faces faces_within(const Canvas& canvas, Rect bounds, float depth) {
    const int pixels =
        canvas.character_cells ? 0 : std::min(static_cast<int>(std::lround(depth / canvas.pixel())), 240);
    const CellRange area = canvas.pixels().cells_under(canvas.area);
    const CellRange drawn = canvas.pixels().cells_under(bounds.grown(6.0F * canvas.pixel()));
    // The sides reach this far to the right and up, so the passes that make them read as far to the left and down.
    // Nothing outside the region is ever written, so it has room for all that is read.
    const int across = pixels + pixels / 4 + 6;
    const int up = (3 * across + 4) / 5;
    const Size whole = canvas.pixels().size;
    const CellRange region{std::max(drawn.left - across, 0), std::max(drawn.top - up - 2, 0),
                           std::min(drawn.right + across + 2, whole.width), std::min(drawn.bottom + up, whole.height)};
    CellRange shown{drawn.left, drawn.top - up, drawn.right + across, drawn.bottom};
    shown = {std::max(shown.left, area.left), std::max(shown.top, area.top), std::min(shown.right, area.right),
             std::min(shown.bottom, area.bottom)};
    const auto picture = [&]() -> Field& { return canvas.scratch(canvas.pixels(), 4, Format::unorm8); };
    return {picture(), picture(), region, shown, pixels};
}

// Each pass stacks a few copies of the last pass's result, at a longer stride, so three passes make a side of any
// depth.
void draw_solid(const Canvas& canvas, const Faces& faces, float fading, float roughness) {
    if (faces.shown.empty()) return;
    const Field* side = &faces.side;
    const int steps = std::min(faces.depth, 5);
    const int fives = (faces.depth + 2) / 5;
    const int strides = fives > 6 ? static_cast<int>(std::lround(std::sqrt(fives))) : std::max(fives, 1);
    const int leaps = std::max((fives + strides / 2) / strides, 1);
    const auto darkening = [&](int pixels) {
        return std::pow(1.0F - fading, static_cast<float>(pixels) / std::max(static_cast<float>(faces.depth), 1.0F));
    };
    for (const auto& [copies, stride] : {std::pair(steps, 1), {strides, 5}}) {
        if (copies < 2) continue;
        Field& longer = canvas.scratch(canvas.pixels(), 4, Format::unorm8);
        canvas.device.shade(longer, solids::Extruded{*side, copies, stride, darkening(stride)},
                            {.region = faces.region});
        side = &longer;
    }
    canvas.over(solids::ShowSolid{faces.front,
                                  *side,
                                  faces.depth > 0 ? leaps : 0,
                                  5 * strides,
                                  darkening(5 * strides),
                                  {roughness, 1.0F / (capital_height * canvas.text.em)},
                                  canvas.text_box,
                                  canvas.per_margin},
                canvas.pixels().part(faces.shown).area.grown(-0.25F * canvas.pixel()));
}

float floor_of(const Text& text) {
    return text.glyphs.empty() || text.has_logo ? text.ink.bottom()
                                                : std::min(text.glyphs.back().baseline, text.ink.bottom());
}

void draw_spotlight(const Canvas& canvas, Colour colour) {
    const float level = std::sqrt(std::min(2.0F * canvas.progress.arrived(), 1.0F) * (1.0F - canvas.progress.left()));
    const Placement coarse = canvas.whole(grid_of(4000.0F, canvas.extent));
    canvas.over(solids::ShowLight{canvas.shade(coarse, solids::Spotlight{}), premultiplied(faded(colour, level))});
}

void draw_reflection(const Canvas& canvas, const Faces& faces, float height, float strength) {
    if (faces.shown.empty() || canvas.character_cells) return;
    const float floor = floor_of(canvas.text);
    const Rect written = canvas.pixels().part(faces.shown).area;
    const Placement cells = pixels_under(canvas.pixels(), {canvas.area.x, floor, canvas.area.width, 0.8F * height},
                                         360.0F * canvas.fineness);
    const Field& image = canvas.shade(
        cells, solids::Mirrored{faces.front, canvas.extent, to_float4(written), floor, 1.0F / height, strength});
    canvas.over(toolkit::Laid{canvas.blurred(image, 0.9F)}, cells.area);
}

void draw_floor_shadow(const Canvas& canvas, const Faces& faces, float height, const FloorShadow& shadow) {
    if (faces.shown.empty() || shadow.strength <= 0.0F) return;
    const Placement coarse = pixels_under(canvas.pixels(), canvas.area, std::min(34.0F / height, 220.0F));
    const Field& sharp = canvas.blurred(
        canvas.shade(coarse,
                     solids::Silhouette{faces.front, canvas.extent, to_float4(canvas.pixels().part(faces.shown).area)}),
        0.7F);
    const Field& soft = canvas.blurred(canvas.halved(sharp), 1.8F);
    const float floor = floor_of(canvas.text);
    const float depth = static_cast<float>(faces.depth) * canvas.pixel();
    const Rect band{canvas.area.x, floor + 2.0F * height * shadow.cast.y - depth, canvas.area.width,
                    -2.0F * height * shadow.cast.y + depth + 0.25F * height};
    const solids::Lamp lamp{to_float4(coarse.area), floor, shadow.cast, 1.0F / height, depth, shadow.strength};
    const Placement cells = pixels_under(canvas.pixels(), band, 300.0F * canvas.fineness);
    canvas.over(solids::ShowShadow{canvas.shade(cells, solids::OnFloor{sharp, soft, lamp})}, cells.area);
}

}  // namespace wm
