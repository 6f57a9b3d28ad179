// Poses each link from the chain's motion.
#include "effects/sidechain/figure.hpp"

namespace wm::sidechain {
namespace {

constexpr float radians_a_degree = std::numbers::pi_v<float> / 180.0F;

constexpr float headline_em = 0.36F;    // in canvas units; larger letters get a finer grid
constexpr float coarsest_grid = 22.0F;  // particles to an em, at which any letter is still legible
constexpr float least_pitch = 4.2F;     // pixels between particles that can be told apart
// A letter has at most one slice for this many pixels of its em, or slices would run together.
constexpr float pixels_a_slice = 6.0F;
constexpr float growth_an_em = 0.55F;    // how much larger a letter looks when it has lunged by an em
constexpr float flash_seconds = 0.095F;  // in which a flash falls to a third
// A title that holds for fewer seconds than this stays solid, since a run of such titles would flash too often.
constexpr double brief_hold = 1.2;
constexpr float longest_lunge = 0.6F;  // ems
constexpr float orbits_a_second = 0.07F;

// The shares of its swing and of its fold that a chain shows while it is held to be read, and when it is a graphic (a
// title over the user's picture).
constexpr float held_swing = 0.5F;
constexpr float held_fold = 0.75F;
constexpr float graphic_swing = 0.14F;
constexpr float graphic_fold = 0.33F;

// How far particles have merged, from 0 to 1, while they are held to be read and when the wave has flattened them.
constexpr float held_solid = 0.3F;
constexpr float flat_solid = 0.6F;

// While kicks come too quickly, letters show this share of their swing, and their particles stay swollen by this share.
constexpr float steady_swing = 0.2F;
constexpr float steady_swelling = 0.8F;

float pitch_of(const Canvas& canvas, const Params& params, const Text& text) {
    const float wanted = static_cast<float>(params.grid) * std::sqrt(std::max(text.em / headline_em, 1.0F));
    return 1.0F / std::min(wanted, std::max(text.em / (least_pitch * canvas.pixel()), coarsest_grid));
}

// The number of slices to a letter. It is even, so that each side of the W axis has half.
int slices_of(const Canvas& canvas, const Params& params, const Text& text) {
    const float wanted = static_cast<float>(params.slices) * canvas.fineness;
    return 2 * std::max(static_cast<int>(0.5F * std::min(wanted, text.em / (pixels_a_slice * canvas.pixel()))), 2);
}

}  // namespace

ChainFigure::ChainFigure(const Canvas& canvas, const Params& params, const Palette& hues, const Text& text,
                         const ChainCache& cache, const ChainMotion& motion, const ChainAppearance& appearance)
    : c_(canvas),
      params_(params),
      hues_(hues),
      text_(text),
      cache_(cache),
      motion_(motion),
      look_(appearance),
      pitch_(pitch_of(canvas, params, text)),
      slices_(slices_of(canvas, params, text)),
      letters_(cache.letters.get({text.id, pitch_, is_metal_},
                                 [&] { return ChainLetters(canvas.device, text, pitch_, is_metal_); })),
      camera_(place_camera()) {
    cache.links.clear();
    for (const Chain::Line& line : chain_.lines) {
        for (int link = line.first; link <= line.last; ++link) pose_link(link, line);
        make_room(line);
    }
    lowest_ += params.kick_depth * (1.0F - params.lunge);

    for (int link = 0; link < chain_.count; ++link) {
        list_slices(link);
        list_echoes(link);
    }
    slice_table_ = &upload_rows(4 * (slices_ + echoes));
    for (const Chain::Line& line : chain_.lines) list_springs(line);
    spring_table_ = &upload_rows(2);
    for (int link = 0; link < chain_.count; ++link) list_strike(link);
    strike_table_ = &upload_rows(5);
    if (has_floor_) list_lamps();
}

// Each kick zooms the camera in and jolts it. If the letters have depth, the camera stands to one side and drifts.
Camera ChainFigure::place_camera() const {
    const float aside = is_fixed_ ? 0.0F : relief_ * (0.1F + 0.05F * std::sin(c_.loop.angle(c_.time, orbits_a_second)));
    const float keystone = -aside / std::max(text_.ink.width, 1.0F);
    // The keystone moves both ends of the text toward its near side. Shifting it back keeps the text in its box.
    const float back = -0.25F * keystone * text_.ink.width * text_.ink.width;
    return {.centre = text_.ink.centre(),
            .zoom = 1.0F + params_.punch * thump_,
            .shift = {back, 0.8F * params_.punch * thump_ * thump_ * std::min(text_.em, headline_em)},
            .keystone = keystone};
}

void ChainFigure::pose_link(int index, const Chain::Line& line) {
    const ChainMotion::Node& node = motion_.nodes[index];
    PosedLink& link = cache_.links.emplace_back();
    const auto [arrived, left] = c_.is_timed ? c_.progress.of(index) : Vec2{1.0F, 0.0F};
    link.away = std::max({1.0F - arrived / landing_progress, left, look_.burst});

    const float calm_swing = is_graphic_ ? graphic_swing : mix(1.0F, held_swing, look_.held);
    const float shown =
        mix(c_.keeps_shape ? 0.0F : calm_swing, 1.0F, look_.struck) * mix(1.0F, steady_swing, look_.steadied);
    const Vec2 hung = chain_.moved_by(chain_.hanging.nodes[index].at, line) * look_.gravity;
    const Vec2 swing = (chain_.moved_by(mix(node.at, node.last_tick, c_.lag), line) - hung) * shown;
    // Part of a swing goes toward the viewer instead of down, and a smaller part away instead of up. Letters also
    // arrive from the viewer's side, and leave the other way.
    const float lunged = params_.lunge * std::max(swing.y, 0.6F * swing.y);
    link.shift = hung + swing - Vec2{0.0F, lunged};
    link.scale = 1.0F + growth_an_em * std::clamp(lunged / text_.em, -longest_lunge, longest_lunge) +
                 (left > 0.0F ? -0.2F : 0.3F) * link.away * link.away;
    lowest_ = std::max(lowest_, hung.y / text_.em);

    // A graphic flashes only as it lands, and on the user's own beats and clicks.
    link.strike_age = std::max(node.since_struck - c_.lag, 0.0F) * tick_seconds;
    link.strike = node.strike * (is_graphic_ ? std::max(look_.struck, 1.0F - c_.progress.settled()) : 1.0F) *
                  smoothstep(0.5F, 0.0F, link.away);
    const float faded = std::min(link.strike_age / flash_seconds, 5.0F);
    link.flash = link.strike * std::exp(-faded * faded) * (1.0F - look_.steadied);
    flatten_link(index, std::max(mix(node.pulse, node.last_pulse, c_.lag), std::min(link.flash, 1.0F)));
}

// Sets how far a link's slices have closed up and its particles have swollen, for a pulse from 0 to 1.
void ChainFigure::flatten_link(int index, float pulse) {
    PosedLink& link = cache_.links[index];
    const float wipe = look_.wipe_at(home_of(text_, index).x);
    const float calm_fold = is_graphic_ ? graphic_fold : mix(1.0F, held_fold, look_.held);
    link.fold = std::pow(1.0F - pulse, 1.3F) * mix(calm_fold, 1.0F, look_.struck) * smoothstep(0.6F, wipe_end, wipe);

    // Particles merge wholly only in a flash, or in metal.
    const bool is_brief = c_.progress.hold < brief_hold && !c_.progress.stays;
    const bool stays_solid = is_fixed_ || (c_.is_timed && (c_.has_given_ink || is_brief));
    const float least = std::max(smoothstep(0.0F, 1.0F, wipe), stays_solid ? 1.0F : held_solid * look_.held);
    const float most = std::max(least, mix(flat_solid, 1.0F, std::max(relief_, std::min(link.flash, 1.0F))));
    const float swollen = smoothstep(0.12F, 0.8F, pulse);
    link.solid = mix(least, most, mix(swollen, steady_swelling, look_.steadied)) * smoothstep(0.45F, 0.0F, link.away);
}

// A letter that grows shoves the rest of its line aside, so that none overlap.
void ChainFigure::make_room(const Chain::Line& line) {
    for (int grown = line.first; grown <= line.last; ++grown) {
        const PosedLink& link = cache_.links[grown];
        const float shove = 0.5F * (link.scale - 1.0F) * link.presence() * text_.glyphs[grown].ink.width;
        for (int other = line.first; other <= line.last; ++other) {
            if (other == grown) continue;
            cache_.links[other].shift.x += home_of(text_, other).x > home_of(text_, grown).x ? shove : -shove;
        }
    }
}

// A letter that has lunged stands on a nearer part of the floor, which is lower in the picture.
float ChainFigure::floor_under(int link) const {
    constexpr float far_below = 100.0F;
    if (!has_floor_) return far_below;
    const Vec2 home = home_of(text_, link);
    const float grown = (cache_.links[link].scale - 1.0F) * (text_.ink.bottom() - text_.lines.back().centre().y);
    return camera_.view({home.x, floor_y() + grown}).y;
}

// The angle in radians to which a link folds between kicks. A lone letter or a logo has to fold deeply, or a kick would
// have nothing to undo. In several lines the fold deepens sooner, or the first line would always look struck.
float ChainFigure::fold_angle(int link) const {
    const float part =
        chain_.count == 1 || text_.has_logo ? 0.9F : static_cast<float>(link) / static_cast<float>(chain_.count - 1);
    return radians_a_degree *
           mix(params_.first_fold, params_.last_fold, chain_.lines.size() > 1 ? std::sqrt(part) : part);
}

// A letter with a colour of its own keeps it as it folds. An emoji or a logo in its own colours uses the palette, since
// the mean of its colours would be dull.
float3 ChainFigure::light_of(int link, float3 colour) const {
    const Glyph& glyph = text_.glyphs[link];
    const std::optional<Colour>& own = glyph.shape->clusters[glyph.cluster].colour;
    if (own && !glyph.is_picture()) colour = to_float3(*own);

    return is_printed_ ? float3{1.0F - colour.x, 1.0F - colour.y, 1.0F - colour.z} : colour;
}

}  // namespace wm::sidechain
