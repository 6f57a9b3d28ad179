// The glyphs that have left the grid: strands, sparks and motes.
#include "effects/vortex/kernels.hpp"
#include "effects/vortex/vortex.hpp"

namespace wm::vortex {
namespace {

constexpr int links = 32;  // to a chain, as in strands.glsl
// The number of each kind of chain over a whole frame, when `strands`, `sparks` or `bokeh` is 1.
constexpr float usual_strands = 760.0F;
constexpr float usual_sparks = 300.0F;
constexpr float usual_motes = 24.0F;
constexpr double lifetime = 6.0;   // seconds; a spark's is a third of it
constexpr float focus_em = 0.05F;  // the em of a glyph that is in focus, in the patterns' radii
constexpr std::uint32_t birth_stream = 0x42495254;

}  // namespace

Swarm Vortex::swarm(const Context& context) const {
    // A terminal cannot print between its cells.
    const float share =
        context.character_cells ? 0.0F : std::sqrt(context.area.width * context.area.height / context.extent.x);
    const float fineness = std::min(context.fineness, 1.0F);
    const auto count = [&](float usual) { return std::round(usual * share * fineness); };
    const float first_spark = count(usual_strands * strands * fineness);
    const float first_mote = first_spark + count(usual_sparks * sparks);

    return {.first_spark = first_spark,
            .first_mote = first_mote,
            .end = first_mote + count(usual_motes * bokeh),
            .centre = centre(context) * context.extent,
            .radius = pattern_radius(context.extent),
            .em = focus_em * pattern_radius(context.extent) * std::sqrt(std::max(share, 0.1F)),
            .area = to_float4(context.within_area(grid_size(context)).area)};
}

Placement Vortex::chain_placement(const Context& context) const {
    return {{links, std::max(static_cast<int>(swarm(context).end), 1)}, {0.0F, 0.0F, 1.0F, 1.0F}};
}

void Vortex::move_chains(const Step& s, const Field& course) {
    const bool is_new = std::exchange(now.chain_count, chains.size().height) != chains.size().height;
    const Births births{.phase = phase(seconds_at(s.loop.within(now.motion.ticks)), s.loop.rate(1.0 / lifetime)),
                        .key = s.tick_key(birth_stream),
                        .anew = is_new || s.is_first ? 1 : 0,
                        .words = to_float4(s.text.ink),
                        .per_unit = grid.placement().cells_per_unit()};
    chains.update(MoveStrands{chains, course, grid, aura, swarm(s), camera(s), births});
}

Vortex::Posed Vortex::pose_chains(const Canvas& c, const GlyphAtlas& atlas, const Field& light) const {
    const auto part = [&]() -> Field& { return c.scratch(chains.placement(), 4, Format::float32); };
    const Posed posed{part(), part(), part(), part()};
    const Vec2 words = latest(c, c.time).progress;
    const Lighting lighting{.ink = premultiplied(ink),
                            .words = to_float4(c.text.ink),
                            .held = smoothstep(0.6F, 1.0F, words.x) * smoothstep(0.4F, 0.1F, words.y),
                            .brightness = brightness,
                            .cover = needs_body(c) || luminance(backdrop) > 0.2F ? 1.0F : 0.35F,
                            .rim = rim_distance(c.extent) * (1.0F + 0.5F * camera(c).squash),
                            .pixels = 1.0F / c.pixel(),
                            .atlas_em = atlas.em,
                            .glyph_count = static_cast<float>(c.frame.grid->set->glyphs.size())};
    c.device.shade(
        {&posed.baselines, &posed.uprights, &posed.colours, &posed.threads},
        PoseStrands{c.here(chains), light, c.here(*dressed_.tints), swarm(c), camera(c), c.extent, lighting});
    return posed;
}

}  // namespace wm::vortex
