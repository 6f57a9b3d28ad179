#include "player/finishing.hpp"

#include "player/kernels.hpp"

namespace wm::finishing {
namespace {

constexpr Colour black = rgb(0x000000);
constexpr Colour white = rgb(0xFFFFFF);

Colour opposite_of(Colour ink) { return contrast(ink, black) > contrast(ink, white) ? black : white; }

// The pixels round what has been drawn, in cells of 2 × 2. Its edges fall on every 64th pixel, so that each halving has
// the same cells from frame to frame, and a blur does not shimmer as the letters move.
Placement halved_round(const Canvas& canvas, CellRange drawn, float margin) {
    constexpr int step = 64;
    const int reach = static_cast<int>(margin / canvas.pixel());
    const Size whole = canvas.pixels().size;
    const auto down = [&](int edge) { return std::max(edge - reach, 0) / step * step; };
    const auto up = [&](int edge, int limit) { return (std::min(edge + reach, limit) + step - 1) / step * step; };
    return canvas.pixels()
        .part({down(drawn.left), down(drawn.top), up(drawn.right, whole.width), up(drawn.bottom, whole.height)})
        .coarser(2);
}

float in_cells(float length, const Field& field) { return length * placement_of(field).cells_per_unit().y; }

// Shrinks a field as far as a blur of this sigma allows.
const Field& shrunk_for(const Canvas& canvas, const Field& field, float sigma) {
    return in_cells(sigma, field) > 2.4F && field.size().height > 2 ? shrunk_for(canvas, canvas.halved(field), sigma)
                                                                    : field;
}

Field& softened(const Canvas& canvas, const Field& field, float sigma) {
    const Field& small = shrunk_for(canvas, field, sigma);
    return canvas.blurred(small, std::min(in_cells(sigma, small), 3.0F));
}

// The frame's pixels under the text, and this far round it.
Placement round_text(const Canvas& canvas, float margin) {
    const CellRange cells = canvas.pixels().cells_under(canvas.text.ink.grown(margin + 2.0F * canvas.pixel()));
    return canvas.pixels().part(cells.empty() ? CellRange{0, 0, 1, 1} : cells);
}

Rect area_of(const Canvas& canvas, CellRange cells) { return canvas.pixels().part(cells).area; }

float share_of(double elapsed, double whole) {
    return whole > 0.0 ? static_cast<float>(std::clamp(elapsed / whole, 0.0, 1.0)) : static_cast<float>(elapsed >= 0.0);
}

}  // namespace

Outline outline_of(const CommonParams& params, const Moment& moment) {
    return {params.finish.outline * moment.text.em, params.finish.outline_colour.value_or(opposite_of(params.ink))};
}

Colour shadow_of(const CommonParams& params, const Moment& moment) {
    if (params.finish.shadow_colour) return *params.finish.shadow_colour;
    const bool is_helped = params.finish.has_panel() || params.finish.outline > 0.0F;
    if (moment.is_on_footage && moment.is_overlay && !is_helped)
        return faded(moment.has_given_ink ? opposite_of(params.ink) : black, 0.6F);
    if (!moment.ground || !moment.is_overlay || is_helped) return faded(black, 0.0F);
    // A plain colour was chosen to go with the ink, so there only a near match counts. WCAG asks 3 of large text.
    const float least = moment.ground->darkest == moment.ground->lightest ? 1.25F : 3.0F;
    for (const Glyph& glyph : moment.text.glyphs) {
        const Colour ink = glyph.colour_or(params.ink);
        if (!glyph.is_picture() && moment.ground->contrast_with(ink) < least) return faded(opposite_of(ink), 0.8F);
    }
    return faded(black, 0.0F);
}

void draw_resolved(const Canvas& canvas, const Offscreen* matter, Colour ink, const Resolving& how) {
    const Text& text = canvas.text;
    const Placement pixels = round_text(canvas, 0.0F);
    const Field& nothing = canvas.zeros(canvas.whole({1, 1}), 4);
    const Field& own = text.has_colours ? text.colour(canvas.device, pixels, !how.has_letters) : nothing;
    const Field& letters = how.has_letters ? text.coverage(canvas.device, pixels) : nothing;
    if (matter == nullptr) return canvas.over(player::CleanArtwork{own, letters, premultiplied(ink)}, pixels.area);

    const float sigma = 0.07F * text.em;
    const Rect near = text.ink.grown(4.0F * sigma);
    const Placement coarse{grid_of(std::min(near.width * near.height * 2.0F / (sigma * sigma), 4e4F), near.extent()),
                           near};
    const Field& mask = how.has_letters
                            ? text.coverage(canvas.device, coarse)
                            : canvas.shade(coarse, player::AlphaOf{text.colour(canvas.device, coarse, true)});
    const player::Resolved call{matter->pixels,
                                own,
                                letters,
                                softened(canvas, mask, sigma),
                                canvas.progress.field(canvas),
                                premultiplied(ink),
                                how.strength,
                                how.hidden,
                                how.cleared};
    canvas.over(call, area_of(canvas, united(matter->used, canvas.pixels().cells_under(pixels.area))));
}

void draw_outlined(const Canvas& canvas, const Offscreen& picture, const Outline& outline) {
    constexpr std::size_t most_doubled_pixels = 600'000;
    // The margin grows in steps, so that an animated width does not need a new field for each frame.
    const float margin = 0.125F * canvas.text.em * std::ceil(outline.width / (0.125F * canvas.text.em));
    const Placement pixels = round_text(canvas, margin);
    const int factor = pixels.size.area() > most_doubled_pixels ? 1 : 2;
    const Field& depth =
        canvas.text.distance(canvas.device, {{factor * pixels.size.width, factor * pixels.size.height}, pixels.area});
    const Field& filled = canvas.shade(pixels.coarser(2), player::FilledLetters{picture.pixels, depth, canvas.pixel()});
    const player::Outlined call{
        picture.pixels, depth,          softened(canvas, filled, 0.6F * outline.width + 0.04F * canvas.text.em),
        outline.width,  canvas.pixel(), premultiplied(outline.colour)};
    canvas.over(call, area_of(canvas, united(picture.used, canvas.pixels().cells_under(pixels.area))));
}

void draw_with_bloom(const Canvas& canvas, const Offscreen& picture, float bloom) {
    if (picture.used.empty()) return;
    const float sigma = std::clamp(0.05F * canvas.text.em, 0.002F, 0.014F);
    const Placement reached = halved_round(canvas, picture.used, 24.0F * sigma);  // as far as the wide halo goes
    const Field& light = shrunk_for(canvas, canvas.shade(reached, player::EmittedLight{picture.pixels}), sigma);
    const Field& glow = canvas.glow(light, std::min(in_cells(sigma, light), 3.0F), 0.12F * bloom, 0.2F * bloom);
    canvas.over(player::WithGlow{picture.pixels, glow}, reached.area);
}

// There are two shadows. A tight one defines the edge, and a wide one, a little lower, dims a busy background.
void draw_with_shadow(const Canvas& canvas, const Offscreen& picture, Colour colour, float size) {
    if (picture.used.empty()) return;
    const float drop = 0.3F * size;
    const float reach = 3.0F * size + drop + 4.0F * canvas.pixel();
    const Field& cover = canvas.shade(halved_round(canvas, picture.used, reach), player::AlphaOf{picture.pixels});
    const Field& tight = softened(canvas, cover, 0.2F * size);
    Field& wide = softened(canvas, tight, size);
    wide.cover(Rect{wide.area().x, wide.area().y + drop, wide.area().width, wide.area().height});
    canvas.over(player::WithShadow{picture.pixels, tight, wide, premultiplied(colour)},
                area_of(canvas, picture.used).grown(reach));
}

std::optional<Rect> draw_panel(const Canvas& canvas, const CommonParams& params, Rect frame, const Title& times,
                               double age) {
    constexpr double longest_wipe = 0.55;  // seconds
    const FinishParams& own = params.finish;
    const double shutting = std::min(0.55 * times.out, longest_wipe);
    const float opened = 1.0F - std::pow(1.0F - share_of(age, std::min(0.55 * times.in, longest_wipe)), 3.0F);
    const float leaving = times.stays ? 0.0F : share_of(age - (times.end() - times.start - shutting), shutting);
    const float shut = smoothstep(0.0F, 1.0F, leaving) * leaving;

    // The panel wipes in the direction in which the letters enter.
    const Stagger::Order order = params.stagger_order;
    const bool is_leftward = (order == Stagger::Order::backward) !=
                             (!canvas.text.shape().lines.empty() && canvas.text.shape().lines[0].right_to_left);
    Vec2 ends = is_leftward ? Vec2{1.0F - opened, 1.0F - shut} : Vec2{shut, opened};
    if (order != Stagger::Order::forward && order != Stagger::Order::backward)
        ends = Vec2{0.5F, 0.5F} + Vec2{-0.5F, 0.5F} * (opened - shut);
    const Rect whole = frame.grown(own.padding() * canvas.text.em);
    // Edges that lie on whole pixels stay sharp, and two panels meet with no seam.
    const auto snapped = [&](float at) { return std::round(at / canvas.pixel()) * canvas.pixel(); };
    const float left = snapped(whole.x + ends.x * whole.width);
    const Rect area{left, snapped(whole.y), snapped(whole.x + ends.y * whole.width) - left,
                    snapped(whole.bottom()) - snapped(whole.y)};
    if (!own.panel) return std::nullopt;
    const float radius = std::min({own.panel_radius * canvas.text.em, area.width / 2.0F, area.height / 2.0F});
    if (area.width > 0.0F) canvas.frame.panel(area, radius, *own.panel);
    if (ends == Vec2{0.0F, 1.0F}) return std::nullopt;
    const float first = ends.x > 0.0F ? area.x : 0.0F;
    return Rect{first, 0.0F, std::max((ends.y < 1.0F ? area.right() : canvas.extent.x) - first, 0.0F), 1.0F};
}

}  // namespace wm::finishing
