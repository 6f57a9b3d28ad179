// Draws the letters, the threads and the dust, with their glow and their smoke.
#include "effects/dissolution/dissolution.hpp"
#include "effects/toolkit/shades.hpp"

namespace wm::dissolution {
namespace {

enum Stream : std::uint32_t { wisp_stream = 7, haze_stream };

constexpr Colour usual_ink = rgb(0xC7D9D9);
constexpr Colour usual_accent = rgb(0xFF6B36);
constexpr float usual_settled_alpha = 0.9F;  // at which letters are just opaque
constexpr float usual_displaced_alpha = 0.45F;
constexpr float finest_radius = 1.4F;  // cells: the devices widen any mark that is finer
constexpr float former_burning = 0.3F;  // seconds in which a former passage burns away
constexpr double twinkles_a_second = 0.45;
constexpr double sheens_a_second = 0.2;
constexpr double wisps_a_second = 0.27;

float3 slope(Colour from, Colour to, float over) {
    return {(to.red - from.red) / over, (to.green - from.green) / over, (to.blue - from.blue) / over};
}

// The same strongest channel, and the others weaker, as they are in faint light.
Colour deepened(Colour colour, float power) {
    const float most = std::max({colour.red, colour.green, colour.blue, 1e-3F});
    const auto deep = [&](float channel) { return most * std::pow(channel / most, power); };
    return {deep(colour.red), deep(colour.green), deep(colour.blue)};
}

Colour peak_of(const Params& params, const Context& context) {
    if (params.peak_colour) return *params.peak_colour;
    if (context.one_hue) return mix(params.accent, params.ink, 0.6F);
    if (params.accent == usual_accent) return rgb(0xFFAB24);
    const float paling = context.ground && context.ground->is_light() ? 0.1F : 0.4F;
    return shade_of(params.accent, mix(to_oklch(params.accent).lightness, 1.0F, paling));
}

Colour cool_of(const Params& params) {
    return params.cool_colour.value_or(params.ink == usual_ink ? rgb(0x9CCBDA) : params.ink);
}

Ramp ramp_of(const Params& params, const Context& context) {
    const Colour cool = cool_of(params);
    const Colour ember = deepened(params.accent, 1.0F + params.glare);
    const Colour warm = deepened(params.accent, 1.0F + 0.2F * params.glare);
    return {.cold = to_float3(cool),
            .kindling = slope(cool, ember, 0.28F),
            .warming = slope(ember, warm, 0.32F),
            .peaking = slope(warm, deepened(peak_of(params, context), 1.0F + 0.55F * params.glare), 0.4F),
            .glare = params.glare};
}

// How far the letters' faces must be just their ink: wholly for a brand, and mostly where they may be hard to read.
float plainness(const Canvas& c, Colour ink) {
    if (c.has_given_ink && c.is_branded(ink, usual_ink)) return 1.0F;
    if (c.character_cells || c.text.has_pictures) return 0.9F;
    if (c.ground) return mix(0.2F, 0.95F, smoothstep(11.0F, 6.0F, c.ground->contrast_with(ink)));
    return c.is_overlay ? 0.5F : 0.0F;
}

}  // namespace

// A text that is ready to be drawn.
struct Dissolution::Word {
    const BurnMap& map;
    const Surface& surface;
    const Field& state;  // see burn_letters
    const Field* own;    // the colours that its letters have of their own, if any do
};

// A lattice that is ready to be drawn.
struct Dissolution::Strands {
    const Field& nodes;  // see thread_nodes
    Flow flow;
    float light;
};

void Dissolution::paint_scenery(const Context& context, Field& pixels) const {
    const Oklch usual = to_oklch(backdrop);
    const Colour middle = from_oklch({std::min(usual.lightness + 0.015F, 1.0F), usual.chroma * 1.15F, usual.hue});
    const Colour corners = from_oklch({std::max(usual.lightness - 0.045F, 0.0F), usual.chroma * 0.85F, usual.hue});
    const Field& shaft = context.shade(context.whole(grid_of(haze > 0.0F ? 30'000.0F : 16.0F, context.extent)),
                                       HazyShaft{context.extent.x, context.key(haze_stream)});
    const Colour lit = deepened(cool_colour.value_or(rgb(0x9CCBDA)), 1.5F);
    context.device.shade(pixels, Scenery{shaft, to_float3(middle), to_float3(corners), to_float3(lit), haze},
                         {.dither = true});
}

// None once it has burnt away, or if the words have been changed since.
const Text* Dissolution::former_text(const Canvas& c) const {
    const Former& former = state.former;
    if (seconds_since(former.left, c.time) >= former_burning || former.passage >= std::ssize(story->texts))
        return nullptr;
    const Text& text = *story->texts[former.passage];
    return text.letters_hash == former.letters ? &text : nullptr;
}

Dissolution::Word Dissolution::prepare_word(const Canvas& c, const Text& text, const Letters& kept, const Field& worn,
                                            float further) const {
    const BurnMap& map = kept.map(c, text);
    const float grain = 0.0021F * scale_of(text.ink) * particle_size;
    const Surface& surface = kept.surface(c, text, grain, metal);
    const Field* own = text.has_colours ? &text.colour(c.device, placement_of(surface.face)) : nullptr;
    const Burning burning{.burn_time = burn_time,
                          .release = release,
                          .further = further,
.arrived = c.progress.arrived(),
.outside = map.outside,
                          .metal = metal,
                          .corner = text.ink.corner(),
                          .per_width = 1.0F / std::max(text.ink.width, 2.0F * text.ink.height + 1e-3F),
                          .sheen = c.loop.angle(c.time, sheens_a_second),
.drift = c.loop.scrolled(c.time, {-0.1F, 0.45F}),
.key = c.key(wisp_stream)};
    const bool is_held = c.progress.arrived() == 1.0F && c.progress.left() == 0.0F;
    const Field& progress = is_held ? c.shade(c.whole({1, 1}), HeldProgress{}) : c.progress.field(c);
    return {map, surface, c.shade(placement_of(map.cells), BurnLetters{map.cells, worn, progress, burning}), own};
}

void Dissolution::draw_word(const Canvas& c, const Word& word, const Field& embers, const Field& marks,
                            const Ramp& hues) const {
    const Surface& surface = word.surface;
    const float stroke_pixels = word.map.stroke / c.pixel();
    // Thin strokes have no room for a bevel or a texture, and need all their light.
    const float boldness = smoothstep(2.5F, 9.0F, stroke_pixels);
    const float plain = plainness(c, ink);
    const Colour cool = cool_of(*this);
    const float coolest = std::max({cool.red, cool.green, cool.blue, 1e-3F});
    const auto shaded = [&](float channel) { return mix(1.0F, channel / coolest, 0.6F); };
    const Paint paint{.ink = to_float3(mix(ink, rgb(0xFFFFFF), std::max(settled_alpha - usual_settled_alpha, 0.0F))),
                      .shadow = {shaded(cool.red), shaded(cool.green), shaded(cool.blue)},
                      .gold = to_float3(mix(accent, peak_of(*this, c), 0.55F)),
.opacity = std::min(settled_alpha / usual_settled_alpha, 1.0F),
                      .texture_share = (1.0F - plain) * mix(0.35F, 1.0F, boldness),
                      .bevel_share = boldness * mix(1.0F - plain, 1.0F, metal),
                      .metal = metal,
                      .rim = 0.7F * smoulder.value_or(0.0F),
.chars = c.progress.arrived() < 1.0F ? 0.0F : 1.0F,
                      .sharpness = std::max(0.7F * stroke_pixels, 16.0F),
                      .twinkle = phase(c.time, c.loop.rate(twinkles_a_second)),
                      .flush = 0.6F * c.pulse,
                      .shift_x = -surface.pixels.left,
.shift_y = -surface.pixels.top,
                      .has_own = word.own != nullptr ? 1 : 0};
    const Rect within = surface.face.area().grown(-0.25F * c.pixel());
    const Field& own = word.own != nullptr ? *word.own : surface.face;
    if (metal == 0.0F) return c.over(DrawGrains{surface.face, word.state, marks, own, paint, hues}, within);
    c.over(DrawMetal{surface.face, surface.bevel, word.state, embers, marks, own, paint, hues}, within);
}

Dissolution::Strands Dissolution::thread_strands(const Canvas& c, const Flow& flow) const {
    const Size size = silk.home.size();
    const Field& progress = progress_at(c, silk.home);
    const Glowing look = glowing(c, c.lag * flow.speedup * tick_seconds);
    Field& nodes = c.pool.take(c.device, {size, 4});
    if (c.progress.arrived() < 1.0F) {
        Field& motion = c.pool.take(c.device, {size, 4});
        Field& warmth = c.pool.take(c.device, {size, 1});
        Field& worn = c.pool.take(c.device, {size, 1});
        const int legs = static_cast<int>((5.0F + 3.0F * threads) * std::sqrt(c.fineness));
        c.device.shade({&motion, &warmth, &worn},
                       Condense{silk.motion, silk.home, silk.bond, progress, flow, burn_time, heat_limit, 0.0F, legs, 1});
        c.device.shade(nodes, ThreadNodes{motion, warmth, worn, silk.home, silk.bond, progress, flow, look});
    } else {
        c.device.shade(nodes,
                       ThreadNodes{silk.motion, silk.heat, silk.wear, silk.home, silk.bond, progress, flow, look});
    }
    // More threads are each fainter, but not in proportion, since they cover more of the plume.
    const float each = std::pow(400.0F / std::max(size.extent().x, 200.0F), 0.7F) * std::sqrt(32.0F / size.extent().y);
    return {nodes, flow, each * std::min(threads, 1.0F) * gathering * displaced_alpha / usual_displaced_alpha};
}

Dissolution::Strands Dissolution::wisp_strands(const Canvas& c, const Word& word) const {
    Flow flow = steady_flow(c);
    flow.speed *= 0.7F;
    const float letter_count = std::clamp(c.text.ink.width / std::max(0.6F * c.text.em, 1e-3F), 2.0F, 9.0F);
    const int ribbons = std::max(static_cast<int>(std::ceil(1.6F * wisps * letter_count * std::sqrt(c.fineness))), 1);
    const Size size{threads_to_a_ribbon * ribbons, 2 * static_cast<int>(22.0F * std::sqrt(c.fineness))};
    const float4 area = to_float4(word.map.cells.area());
    Field& roots = c.pool.take(c.device, {{size.width, 1}, 2});
    c.device.shade(roots, WispRoots{swarm.home, static_cast<float>(swarm.count()), static_cast<float>(ribbons),
                                    word.map.cells, area, c.text.em, c.key(wisp_stream)});
    const Wisping wisping{.life = 2.2F,
                          .angle = c.loop.angle(c.time, wisps_a_second),
                          .turning = static_cast<float>(2.0 * std::numbers::pi * c.loop.rate(wisps_a_second)),
                          .warmth = smoulder.value_or(c.is_timed || c.is_poster ? 0.9F : 0.0F),
                          .width = std::min(0.016F * flow.scale, word.map.stroke),
                          .box = c.text_box,
                          .per_margin = c.per_margin,
                          .key = c.key(wisp_stream)};
    Field& nodes = c.pool.take(c.device, {size, 4});
    c.device.shade(nodes, WispNodes{roots, word.state, area, flow, wisping});
    const float strength = std::min(wisps, 1.0F) * gathering * mix(0.7F, 2.0F, wisping.warmth);
    return {nodes, flow, strength * c.progress.settled() * std::sqrt(44.0F / size.extent().y)};
}

Dust Dissolution::dust(const Canvas& c, const Flow& flow) const {
    // Threads show most of the matter, so then only some of the dust is drawn, unless there is little of it.
    const auto count = static_cast<float>(swarm.count());
    const float threaded = std::min(threads, 1.0F) * gathering;
    const float shown = std::clamp(mix(1.0F, 0.15F + 0.2F * threads, threaded) * c.fineness * c.fineness, std::min(2000.0F / count, 1.0F), 1.0F);
    const float strength = displaced_alpha / usual_displaced_alpha * particle_size;
    return {.light = strength * state.spacing * state.spacing * mix(0.4F, 0.06F, threaded) / std::pow(shown, 0.7F),
            .shown = shown,
            .radius = 0.45F * particle_size * state.spacing,
            .hot_growth = hot_growth,
            .sparks = std::min(sparks * 550.0F / (count * shown), 0.2F * sparks),
            .spark_light = strength * 9e-5F * flow.scale * flow.scale,
            .loose = loose,
            .defocus = defocus,
            .shutter = std::min(flow.speedup, 1.3F) / 40.0F,
            .twinkle = c.loop.angle(c.time, twinkles_a_second),
            .finest = finest_radius * c.pixel()};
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

void Dissolution::draw(const Canvas& c) const {
    const Flow flow = flow_at(c);
    const Word word = prepare_word(c, c.text, letters_of(c.passage), wear_of_letters(c), 0.0F);
    std::optional<Word> former;
    if (const Text* text = former_text(c)) {
        const float further = 1.3F * std::max(seconds_since(state.former.left, c.time), 0.0F) / former_burning;
        former.emplace(prepare_word(c, *text, letters_of(c.passage + 1), former_wear, further));
    }
    const Field* tint = c.text.has_colours ? &tint_of_matter(c) : nullptr;
    const Field& progress = progress_at(c, swarm.home);
    const std::array strands{thread_strands(c, flow), wisp_strands(c, word)};
    const float area_of_word = flow.scale * flow.scale;

    // Veils are soft, so they go on coarser cells, which the glow and the smoke then join.
    Placement soft_grid = fumes.placement();
    const bool has_fine_veils = (threads > 1.5F || flow.scale < 0.6F) && 3.0F * soft_grid.cells_per_unit().y * c.pixel() < 1.0F;
    if (has_fine_veils) soft_grid.size = {2 * soft_grid.size.width, 2 * soft_grid.size.height};
    const float soft_rows = soft_grid.cells_per_unit().y;
    Field& veils = c.zeros(soft_grid, 2);
    for (const Strands& each : strands) {
        const Silk look{.light = 6e-6F * each.light * area_of_word, .finest = finest_radius / soft_rows};
        const Size size = each.nodes.size();
        if (each.light > 0.0F)
            c.device.scatter(veils, DrawVeil{each.nodes, each.flow, look}, {.grid = {size.width, size.height / 2 - 1}});
    }

    const float cells = flow.scale * density.placement().cells_per_unit().y;  // to the word's unit
    const Field& sources = c.shade(density.placement().coarser(2), LightSources{density, veils});
    const Field& near = c.blurred(sources, std::max(0.01F * cells / 2.0F, 0.8F));
    const Field& far = c.blurred(c.halved(near), std::max(0.045F * cells / 4.0F, 1.0F));
    const bool is_wide = haze > 0.0F || metal > 0.0F;
    const Field& farthest = is_wide ? c.blurred(c.halved(far), std::max(0.16F * cells / 8.0F, 1.0F)) : far;
    const Field& wide = c.shade(placement_of(far), LightHaze{far, farthest, c.on_own_backdrop ? 2.2F * haze : 0.0F,
                                                             c.loop.scrolled(c.time, {0.02F, 0.05F}), c.key(haze_stream)});
    const float presence = glowing(c, 0.0F).presence * smoothstep(0.0F, 0.05F, c.progress.arrived());
    const float glowing_by = glow * (1.0F + 1.5F * c.pulse) * presence;
    const Airlight airlight{glowing_by, glowing_by * (c.is_overlay ? 0.4F : 1.0F), smoke * presence, haze > 0.0F && c.fineness >= 1.0F ? 0.0003F : c.fineness < 1.0F ? 0.007F : 0.0011F, c.text_box,
                            c.per_margin};
    const Field& air = c.shade(fumes.placement(), LightAir{near, wide, fumes, flow, airlight});
    const Field& soft = c.shade(soft_grid, SoftLight{veils, air});
    const Field& embers = c.shade({grid_of(metal > 0.0F ? 2000.0F : 1.0F, state.ink.grown(0.01F).extent()), state.ink.grown(0.01F)},
                                  EmberLight{farthest, to_float4(farthest.area()), 0.12F * flow.scale});

    Field& marks = c.layer(2);
    for (const Strands& each : strands) {
        const Silk look{.light = 2.7e-6F * each.light * area_of_word,
                        .radius = 0.0013F * flow.scale * particle_size,
                        .defocus = defocus,
                        .finest = finest_radius * c.pixel()};
        if (each.light > 0.0F) c.device.scatter(marks, DrawThread{each.nodes, each.flow, look}, {.grid = each.nodes.size()});
    }
    c.device.scatter(marks,
                     DrawParticle{swarm.motion, heat, wear, swarm.home, bond, progress, flow,
                                  glowing(c, c.lag * flow.speedup * tick_seconds), dust(c, flow)},
                     swarm.marks());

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
