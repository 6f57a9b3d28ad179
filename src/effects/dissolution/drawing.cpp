// Puts the picture together: the scenery, the glow and the smoke, the matter in the air, and the letters in front.
#include "effects/dissolution/dissolution.hpp"
#include "effects/dissolution/palette.hpp"

namespace wm::dissolution {

void Dissolution::paint_scenery(const Context& context, Field& pixels) const {
    const Oklch usual = to_oklch(backdrop);
    const Colour middle = from_oklch({std::min(usual.lightness + 0.015F, 1.0F), usual.chroma * 1.15F, usual.hue});
    const Colour corners = from_oklch({std::max(usual.lightness - 0.045F, 0.0F), usual.chroma * 0.85F, usual.hue});
    const Field& shaft = context.shade(context.whole(grid_of(haze > 0.0F ? 30'000.0F : 16.0F, context.extent)),
                                       HazyShaft{context.extent.x, context.key(haze_stream)});
    const Colour lit = deepened(cool_colour.value_or(usual_cool), 1.5F);
    context.device.shade(pixels, Scenery{shaft, to_float3(middle), to_float3(corners), to_float3(lit), haze},
                         {.dither = true});
}

// The colours that the particles have brought from their letters.
const Field& Dissolution::tint_of_matter(const Canvas& c) const {
    const Placement grid = density.placement().coarser(2);
    const Sample sample = sample_of(4000.0F, 2.0F, 2.5F / grid.cells_per_unit().y);
    const Tints tints = c.tints();
    Field& sum = c.zeros(grid, 4);
    Field& amount = c.zeros(grid, 1);
    c.device.scatter(sum, DrawTint{swarm.motion, swarm.home, tints.table, tints.area, sample.by}, sample.marks);
    c.device.scatter(amount, DrawWeight{swarm.motion, sample.by}, sample.marks);
    return c.shade(grid, MeanTint{c.blurred(sum, 1.2F), c.blurred(amount, 1.2F), tints.table, tints.area});
}

Dissolution::Glows Dissolution::glows_of(const Canvas& c, const Field& veils) const {
    const float cells = state.scale * density.placement().cells_per_unit().y;  // in one word size
    const Field& sources = c.shade(density.placement().coarser(2), LightSources{density, veils});
    const Field& near = c.blurred(sources, std::max(0.01F * cells / 2.0F, 0.8F));
    const Field& far = c.blurred(c.halved(near), std::max(0.045F * cells / 4.0F, 1.0F));
    if (haze == 0.0F && metal == 0.0F) return {near, far, far};  // nothing shows the farthest
    return {near, far, c.blurred(c.halved(far), std::max(0.16F * cells / 8.0F, 1.0F))};
}

const Field& Dissolution::light_air(const Canvas& c, const Flow& flow, const Glows& glows) const {
    const Field& wide =
        c.shade(placement_of(glows.far), LightHaze{glows.far, glows.farthest, c.on_own_backdrop ? 1.8F * haze : 0.0F,
                                                   c.loop.scrolled(c.time, {0.02F, 0.05F}), c.key(haze_stream)});
    const float presence = glowing(c, 0.0F).presence * smoothstep(0.0F, 0.05F, c.progress.arrived());
    const float strength = glow * (1.0F + 1.5F * c.pulse) * presence;
    // An overlay has a fainter halo, so that its letters keep a clean edge.
    const float halo = c.is_overlay ? 0.4F : 1.0F;
    // Faint light covers much of the frame and so is costly, and the faintest is cut off. Haze needs nearly all of it.
    const float faintest = haze > 0.0F ? 0.0002F : 0.0014F;
    const Airlight airlight{.glow = strength,
                            .halo = c.keeps_shape ? 0.0F : halo * strength,
                            .smoke = smoke * presence,
                            .faintest = c.fineness < 1.0F ? 0.008F : faintest,
                            .box = c.text_box,
                            .per_margin = c.per_margin};
    return c.shade(fumes.placement(), LightAir{glows.near, wide, fumes, flow, airlight});
}

void Dissolution::draw(const Canvas& c) const {
    const Flow flow = flow_at(c);
    const DrawnWord word = prepare_word(c, c.text, letters_of(c.passage), wear_of_letters(c), 0.0F);
    const std::optional<DrawnWord> former = prepare_former_word(c);
    const Field* tint = c.text.has_colours ? &tint_of_matter(c) : nullptr;
    const Field& progress = progress_at(c, swarm.home);
    const std::array strands{thread_strands(c, flow), wisp_strands(c, word)};

    const Field& veils = draw_veils(c, strands);
    const Glows glows = glows_of(c, veils);
    const Field& soft = c.shade(placement_of(veils), SoftLight{veils, light_air(c, flow, glows)});
    const Rect letters = state.ink.grown(0.01F);
    const Field& embers = c.shade({grid_of(metal > 0.0F ? 2000.0F : 1.0F, letters.extent()), letters},
                                  EmberLight{glows.farthest, to_float4(glows.farthest.area()), 0.12F * flow.scale});

    const Field& marks = draw_marks(c, flow, strands, progress);
    const Ramp hues = ramp_of(*this, c);
    if (tint != nullptr) {
        c.over(ToneMapTinted{marks, soft, *tint, hues});
    } else {
        c.over(ToneMap{marks, soft, hues});
    }
    if (former) draw_word(c, *former, embers, marks, hues);
    draw_word(c, word, embers, marks, hues);
}

}  // namespace wm::dissolution
