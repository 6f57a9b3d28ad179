// Draws the letters, as far as their particles are in place.
#include "effects/dissolution/dissolution.hpp"
#include "effects/dissolution/palette.hpp"

namespace wm::dissolution {
namespace {

constexpr float usual_settled_alpha = 0.9F;  // at which letters are just opaque
constexpr float burnt_through = 1.3F;        // as in motion.glsl
constexpr float former_burning = 0.3F;       // seconds in which a former passage burns away
constexpr double sheens_a_second = 0.2;

// How far the letters' texture is replaced by flat ink, from 0 to 1. It is wholly replaced where the user's ink must be
// exact, and mostly where the letters may be hard to read.
float plainness(const Canvas& c, Colour ink) {
    if (c.has_given_ink && c.is_branded(ink, usual_ink)) return 1.0F;
    if (c.character_cells || c.text.has_pictures) return 0.9F;
    if (c.ground) return mix(0.2F, 0.95F, smoothstep(11.0F, 6.0F, c.ground->contrast_with(ink)));
    return c.is_overlay ? 0.5F : 0.0F;
}

}  // namespace

// What is left of the former passage, if anything is.
std::optional<DrawnWord> Dissolution::prepare_former_word(const Canvas& c) const {
    const Former& former = state.former;
    const float burnt = std::max(seconds_since(former.left, c.time), 0.0F) / former_burning;
    if (burnt >= 1.0F || former.passage >= std::ssize(story->texts)) return {};
    const Text& text = *story->texts[former.passage];
    if (text.letters_hash != former.letters) return {};  // the words have been changed since
    return prepare_word(c, text, letters_of(c.passage + 1), former_wear, burnt_through * burnt);
}

DrawnWord Dissolution::prepare_word(const Canvas& c, const Text& text, const Letters& kept, const Field& worn,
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
                          .key = c.key(shimmer_stream)};
    const bool is_held = c.progress.arrived() == 1.0F && c.progress.left() == 0.0F;
    const Field& progress = is_held ? c.shade(c.whole({1, 1}), HeldProgress{}) : c.progress.field(c);
    return {map, surface, c.shade(placement_of(map.cells), BurnLetters{map.cells, worn, progress, burning}), own};
}

void Dissolution::draw_word(const Canvas& c, const DrawnWord& word, const Field& embers, const Field& marks,
                            const Ramp& hues) const {
    const Surface& surface = word.surface;
    const float stroke_pixels = word.map.stroke / c.pixel();
    // Thin strokes have no room for a bevel or a texture, and need all their light.
    const float boldness = smoothstep(2.5F, 9.0F, stroke_pixels);
    const float plain = plainness(c, ink);
    const Colour cool = cool_of(*this);
    const float coolest = std::max({cool.red, cool.green, cool.blue, 1e-3F});
    const auto shaded = [&](float channel) { return mix(1.0F, channel / coolest, 0.6F); };
    // The ash is as pale as the accent is white. Otherwise a white title would leave dark marks on a white background.
    const float palest = std::min({accent.red, accent.green, accent.blue});
    const Paint paint{.ink = to_float3(mix(ink, rgb(0xFFFFFF), std::max(settled_alpha - usual_settled_alpha, 0.0F))),
                      .shadow = {shaded(cool.red), shaded(cool.green), shaded(cool.blue)},
                      .gold = to_float3(mix(accent, peak_of(*this, c), 0.4F)),
                      .ash = palest * palest,
                      .opacity = std::min(settled_alpha / usual_settled_alpha, 1.0F),
                      .texture_share = (1.0F - plain) * mix(0.35F, 1.0F, boldness),
                      .bevel_share = boldness * mix(1.0F - plain, 1.0F, metal),
                      .metal = metal,
                      .rim = 0.45F * smoulder.value_or(0.0F),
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

}  // namespace wm::dissolution
