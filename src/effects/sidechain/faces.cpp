// Draws a figure's faces, each in a pass of its own over the pixels near it.
#include "effects/sidechain/figure.hpp"

namespace wm::sidechain {
namespace {

// The radians that a face turns in the XZ plane for each radian that its letter is folded.
constexpr float face_turn = 0.3F;
constexpr float side_stride = 1.8F;  // pixels between the samples of the ray that searches for a letter's side
constexpr float most_side_steps = 18.0F;
constexpr float rim_width = 0.0075F;  // ems
constexpr float backing_opacity = 0.88F;
constexpr float unbounded = 1e9F;

// The part of the canvas that a strip draws on. `sides` is how far the letter's sides reach to the right, in ems.
Rect bounds_of(const Strip& strip, float sides) {
    const float scale = std::max(std::abs(strip.scale.x), std::abs(strip.scale.x + strip.scale.y));
    const float above = (strip.origin.y - strip.source.y) / strip.cells;
    const float below = (strip.source.w - strip.origin.y) / strip.cells;
    const bool is_mirrored = strip.scale.x < 0.0F;
    const float top = strip.y.x + std::min(strip.y.y, 0.0F) - scale * (is_mirrored ? below : above);
    const float bottom = strip.y.x + std::max(strip.y.y, 0.0F) + scale * (is_mirrored ? above : below);
    const float right = std::min(strip.left + 1.0F / strip.per_width + sides * scale, strip.shown.y);
    return Rect{strip.left, top, right - strip.left, bottom - top}.grown(1.0F / strip.per_pixel + 0.1F * sides * scale);
}

float pixel_of(const Field& layer) { return 1.0F / placement_of(layer).cells_per_unit().y; }

}  // namespace

// Where two strips of one piece meet, both take the mean of their poses, so that the piece bends and does not tear.
std::optional<Strip> ChainFigure::strip_of(int link, float pixel, bool is_mirrored) const {
    const ChainLetters::Link& letter = letters_.links[link];
    const auto& [area, source] = letters_.pieces[letter.piece];
    const Vec2 home = home_of(text_, link);
    const Vec2 middle{area.centre().x, home.y};
    const float per_unit = source.height / area.height;
    Vec2 ends;  // on the canvas
    Strip strip{.shown = {-unbounded, unbounded},
                .source = {source.x, source.y, source.right() - 1.0F, source.bottom() - 1.0F},
                .origin = source.corner() + (middle - area.corner()) * per_unit - Vec2{0.5F, 0.5F},
                .cells = per_unit * text_.em,
                .per_cell = 1.0F / (per_unit * text_.em),
                .per_pixel = 1.0F / pixel};

    const PosedLink& own = cache_.links[link];
    const float turn = is_fixed_ ? 0.0F : face_turn * std::min(fold_angle(link) * own.fold, 1.5F);
    for (const auto& [edge, end] : {std::pair{0, &Vec2::x}, std::pair{1, &Vec2::y}}) {
        const bool is_joined = letter.neighbours[edge] >= 0;
        const int next = is_joined ? letter.neighbours[edge] : link;
        const PosedLink& other = cache_.links[next];
        const float out = letter.edges[edge] - home.x;
        Vec2 place = Vec2{letter.edges[edge], home.y} + (own.shift + other.shift) * 0.5F;
        float scale = 0.5F * (own.scale + other.scale);
        if (!is_joined) {
            place.x += out * (scale * std::cos(turn) - 1.0F);
            scale *= 1.0F + params_.perspective * std::sin(turn) * std::clamp(out / text_.em, -1.0F, 1.0F);
        }
        scale *= text_.em * camera_.scale_at(place.x);
        place = camera_.view(place);
        ends.*end = place.x;
        strip.y.*end = is_mirrored ? floor_under(link) + floor_under(next) - place.y : place.y;
        strip.scale.*end = is_mirrored ? -scale : scale;
        strip.within.*end = (letter.edges[edge] - middle.x) / text_.em;
        if (is_joined) strip.shown.*end = place.x;
        strip.solid.*end = 0.5F * (own.solid + other.solid);
        strip.flash.*end = 0.5F * (own.flash + other.flash);
        strip.presence.*end = 0.5F * (own.presence() + other.presence());
    }
    if (ends.y - ends.x < 1e-6F || strip.presence == Vec2{}) return std::nullopt;
    strip.left = ends.x;
    strip.per_width = 1.0F / (ends.y - ends.x);
    for (Vec2* pair : {&strip.y, &strip.scale, &strip.within, &strip.solid, &strip.flash, &strip.presence})
        pair->y -= pair->x;
    return strip;
}

Halftone ChainFigure::halftone_of(int link, float pixel) const {
    const float middle = letters_.pieces[letters_.links[link].piece].area.centre().x;
    const Colour behind =
        c_.on_own_backdrop ? params_.backdrop : rgb(luminance(params_.ink) > 0.2F ? 0x000000 : 0xFFFFFF);
    // A folded face turns a little too, so its backing has the cool colour at the top and a warmer one at the foot.
    const auto backing = [&](float3 hue) {
        return scaled(blended(to_float3(behind), hue, mix(0.75F, 0.58F, relief_)), backing_opacity);
    };
    const float3 top = backing(hues_.cool);
    const float3 foot = backing(blended(hues_.middle, hues_.warm, 0.6F));
    return {.pitch = pitch_,
            .per_em = 1.0F / pitch_,
            .size = params_.particle_size,
            .distinct = smoothstep(2.4F, 4.0F, pitch_ * text_.em / pixel),
            .rim = std::max(rim_width, 1.1F * pixel / text_.em),
            .per_height = 2.0F * text_.em / text_.lines[text_.glyphs[link].line].height,
            .backing = joined(blended(top, foot, 0.5F), backing_opacity),
            .slope = scaled({foot.x - top.x, foot.y - top.y, foot.z - top.z}, 0.5F),
            .set = {middle, home_of(text_, link).y, text_.em},
            .tinted_area = tints_.area};
}

// A letter's sides run to the right, behind the next letter, so a line is drawn from its left.
template <typename Draw>
void ChainFigure::each_face(const Chain::Line& line, float pixel, bool is_mirrored, const Draw& draw) const {
    for (int count = 0; count <= line.last - line.first; ++count) {
        const int link = line.direction < 0.0F ? line.last - count : line.first + count;
        const std::optional<Strip> strip = strip_of(link, pixel, is_mirrored);
        if (!strip) continue;
        const Halftone halftone = halftone_of(link, pixel);
        if (!is_metal_) {
            draw(ShowFace{letters_.depths, tints_.table, *strip, halftone, hues_.ink, hues_.hot},
                 bounds_of(*strip, 0.0F));
            continue;
        }
        // The camera stands to the right, so it sees more of the sides of letters on the left.
        const float lean = 0.38F - 0.25F * (halftone.set.x - camera_.centre.x) / std::max(text_.ink.width, text_.em);
        const float sides = params_.depth * lean;
        const float steps =
            std::min(sides * text_.em / (side_stride * pixel), most_side_steps) * c_.fineness * c_.fineness;
        const Metal metal{relief_, c_.has_given_ink || c_.ground ? 0.0F : 1.0F, params_.depth, lean,
                          std::max(static_cast<int>(steps), 3)};
        draw(ShowMetal{letters_.depths, letters_.normals, tints_.table, *strip, halftone, metal, hues_},
             bounds_of(*strip, sides));
    }
}

void ChainFigure::draw_faces() const {
    for (const Chain::Line& line : chain_.lines)
        each_face(line, c_.pixel(), false, [&](const auto& face, Rect bounds) { c_.over(face, bounds); });
}

void ChainFigure::draw_reflection(Field& layer) const {
    if (chain_.lines.empty()) return;
    draw_slices(layer, 2, 1.8F, true);
    each_face(chain_.lines.back(), pixel_of(layer), true, [&](const auto& face, Rect bounds) {
        c_.device.shade(layer, face, {.blend = Blend::over, .region = placement_of(layer).cells_under(bounds)});
    });
}

void ChainFigure::draw_face_light(Field& layer, int link, float3 steady, float3 struck) const {
    const std::optional<Strip> strip = strip_of(link, pixel_of(layer), false);
    if (!strip) return;
    c_.device.shade(layer, FaceGlow{letters_.depths, *strip, steady, struck},
                    {.blend = Blend::add, .region = placement_of(layer).cells_under(bounds_of(*strip, 0.0F))});
}

void ChainFigure::draw_glow(Field& glow) const {
    // A few slices stand in for all of them, since the glow blurs them together.
    const int stride = std::max(slices_ / 5, 3);
    draw_slices(glow, stride, 1.4F * static_cast<float>(stride), false);
    draw_springs(glow, 3.0F);

    // A white glow would look grey, so only a title over the user's picture glows in its ink. A kick swells it.
    const float3 steady = blended(blended(hues_.cool, hues_.middle, 0.3F), hues_.ink, is_graphic_ ? 1.0F : 0.15F);
    const float3 struck = blended(hues_.warm, hues_.hot, 0.2F);
    for (int link = 0; link < chain_.count; ++link) {
        draw_face_light(glow, link, scaled(light_of(link, steady), 0.6F + 1.5F * thump_),
                        scaled(light_of(link, struck), mix(6.0F, 3.2F, relief_) * params_.glare));
    }
}

void ChainFigure::draw_flashes(Field& flashes) const {
    for (int link = 0; link < chain_.count; ++link) draw_face_light(flashes, link, {}, {1.0F, 1.0F, 1.0F});
}

}  // namespace wm::sidechain
