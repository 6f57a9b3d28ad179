#include "effects/sidechain/figure.hpp"

#include "effects/sidechain/kernels.hpp"

namespace wm::sidechain {
namespace {

constexpr float radians_a_degree = std::numbers::pi_v<float> / 180.0F;
constexpr float disc_area = 0.785F;  // the sum of a disc's weights, over its radius squared
constexpr float echo_brightness = 0.17F;
constexpr float echo_thickness = 0.42F;  // ems at most, past which its sheets curl back on themselves
constexpr float roomy_em = 0.3F;         // in canvas units; larger letters open less, to stay in the frame
constexpr float held_calm = 0.7F;        // the share of its swing that is not shown
constexpr float level_calm = 0.86F;
constexpr float tilt_share = 0.25F;     // of the chain's slope; tall letters that took it all would collide
constexpr float title_burst = 0.62F;    // how far a title's letters fold as they come and go
constexpr float title_shimmer = 0.13F;  // and as the wave passes, in the usual ink
constexpr float struck_shimmer = 0.5F;  // and as a beat's wave does
constexpr float vivid_stretch = 0.022F;
constexpr int most_spots = 2048;  // of one spring
constexpr std::uint32_t tumble_stream = 2;

// Ems.
constexpr float wire_thickness = 0.009F;
constexpr float tether_length = 1.1F;

// From 0 for `first_fold` to 1 for `last_fold`. A lone letter has to fold deeply, or a kick would have nothing to undo.
// In several lines the fold deepens sooner, or the first line would always look struck.
float fold_depth(const Chain& chain, int link) {
    const float part = chain.count == 1 ? 0.8F : static_cast<float>(link) / static_cast<float>(chain.count - 1);
    return chain.lines.size() > 1 ? std::sqrt(part) : part;
}

}  // namespace

ChainFigure::ChainFigure(const Canvas& canvas, const Params& params, const Text& text, const ChainCache& cache,
                         const ChainMotion& motion, const ChainAppearance& appearance)
    : c_(canvas), params_(params), text_(text), cache_(cache), motion_(motion), look_(appearance) {
    cache.links.clear();
    for (const Chain::Line& line : chain_.lines) {
        place_links(line);
        for (int link = line.first; link <= line.last; ++link) pose_link(link, line);
    }
    link_table_ = &upload_rows(4);
    for (const Chain::Line& line : chain_.lines) pose_springs(line);
    spring_table_ = &upload_rows(2);
    if (look_.held == 0.0F) particles_.count = dots_.count;  // with no echoes
    const FoldParticle fold{dots_.instances[0], dots_.instances[1], *link_table_};
    points_ = &c_.shade(placement_of(dots_.instances[0]), fold, Format::float32);
}

const Field& ChainFigure::upload_rows(int width) const {
    cache_.rows.resize(cache_.rows.size() + width);  // a blank one, since a passage may have no glyphs
    const Field& table = c_.upload(cache_.rows, {width, static_cast<int>(cache_.rows.size()) / width});
    cache_.rows.clear();
    return table;
}

void ChainFigure::place_links(const Chain::Line& line) {
    // A title that does not hang is a strip, which must look level.
    const float calm = mix(c_.is_timed && look_.gravity == 0.0F ? level_calm : held_calm, 0.5F * held_calm, stirred_) *
                       (1.0F - look_.struck);
    for (int link = line.first; link <= line.last; ++link) {
        const Vec2 swung = mix(motion_.nodes[link].at, motion_.nodes[link].last_tick, c_.lag);
        const Vec2 at = mix(swung, chain_.hanging.nodes[link].at * look_.gravity, calm * look_.held);
        // A title's link is reeled in from further along the chain, and let go the same way.
        const auto [arrived, left] = c_.is_timed ? c_.progress.of(link) : Vec2{1.0F, 0.0F};
        const Vec2 reeled = Vec2{0.9F, -0.35F} * ((1.0F - arrived) * (1.0F - arrived) + left * left);
        cache_.links.push_back({.place = home_of(text_, link) + chain_.moved_by(at + reeled, line),
                                .away = std::max((1.0F - arrived) * std::sqrt(std::max(1.0F - arrived, 0.0F)), left)});
    }
}

// Adds its two rows to the table that fold.glsl describes.
void ChainFigure::pose_link(int index, const Chain::Line& line) {
    std::vector<ChainCache::PosedLink>& links = cache_.links;
    auto& [place, away, ties] = links[index];
    const int before = std::max(index - 1, line.first);
    const int after = std::min(index + 1, line.last);

    // Joined letters shear to meet halfway, and the rest stay rigid and tilt.
    const auto to_meet = [&](int other) {
        const Vec2 gap = (links[other].place - home_of(text_, other)) - (links[index].place - home_of(text_, index));
        const float widths = text_.glyphs[index].ink.width + text_.glyphs[other].ink.width;
        return are_joined(text_, index, other) ? gap * (2.0F * text_.em / widths) : Vec2{};
    };
    const Vec2 left = to_meet(line.direction < 0.0F ? after : before);
    const Vec2 right = to_meet(line.direction < 0.0F ? before : after);
    const Vec2 along = (links[after].place - links[before].place) * line.direction;
    const bool is_joined = are_joined(text_, index, before) || are_joined(text_, index, after);
    const float tilt = is_joined ? 0.0F : tilt_share * std::atan2(along.y, std::abs(along.x));

    // Lines above one another open less, or they would merge, and rest darker, so that the wave stands out.
    const bool is_stacked = chain_.lines.size() > 1;
    const float room = std::min(is_stacked ? 0.62F : 1.0F, std::sqrt(roomy_em / text_.em));
    const float pulse = mix(motion_.nodes[index].pulse, motion_.nodes[index].last_pulse, c_.lag);
    const float slack = std::pow(1.0F - pulse, 1.3F);
    // Particles shiver loose as the solid type gives way to them.
    const float wipe = look_.wipe_at(home_of(text_, index).x);
    const float shiver = 0.24F * smoothstep(1.0F, 0.1F, wipe) * smoothstep(wipe_end, 0.1F, wipe);
    const float shimmer =
        pulse * mix(c_.is_timed && params_.ink == usual_ink ? title_shimmer : 0.0F, struck_shimmer, look_.struck);
    const float burst = std::max({look_.burst, shiver, shimmer, title_burst * away * (2.0F - away)});
    const float angle =
        radians_a_degree * mix(params_.first_fold, params_.last_fold, fold_depth(chain_, index)) + 1.2F * burst;
    const float sway = c_.loop.angle(c_.time, params_.tumble) + 6.0F * unit_interval(c_.key(tumble_stream)) -
                       0.55F * static_cast<float>(index - line.first);
    const float thickness = params_.thickness * (std::min(angle, 1.2F) + burst) * room;
    const float folded = mix(slack * (1.0F - look_.held), 1.0F, burst);
    const float opacity = (1.0F - look_.burst) * (1.0F - look_.burst);
    const float brightness =
        mix(mix(is_stacked ? 0.36F : 0.7F, 1.0F, look_.held), 1.9F, pulse * pulse * (1.0F - look_.dimmed));

    // Springs end at the letter's edges, and meet in its middle only once it is past reading.
    const Vec2 turn{std::cos(tilt), std::sin(tilt)};
    for (const int edge : {0, 1}) {
        const Vec2 tie = dots_.ties[index][edge] * (text_.em * smoothstep(0.95F, 0.45F, angle * folded));
        ties[line.direction < 0.0F ? 1 - edge : edge] = place + turn * tie.x + Vec2{-turn.y, turn.x} * tie.y;
    }

    const float4 pose{place.x, place.y, turn.x, turn.y};
    const float4 joins{left.x, left.y, right.x, right.y};
    const float4 angles{line.direction * angle * (0.3F + 0.15F * std::sin(sway)),
                        angle * (0.6F + 0.1F * std::cos(sway)), angle * (0.4F + 0.15F * std::sin(2.0F * sway + 1.0F)),
                        thickness};
    const float4 fold{folded, opacity * brightness, smoothstep(0.25F, 1.0F, away)};
    // A letter that is held flat has a faint echo. It turns in YW alone, so that it does not crease across the face.
    const float echo = echo_brightness * look_.held * look_.gravity * smoothstep(0.15F, 0.9F, angle);
    const float4 echo_angles{0.0F, 0.65F * angle, 0.0F, std::min(1.15F * thickness, echo_thickness * room)};
    const float4 echo_fold{slack * look_.gravity, opacity * echo};
    cache_.rows.insert(cache_.rows.end(), {pose, angles, fold, joins, pose, echo_angles, echo_fold, joins});
}

void ChainFigure::pose_springs(const Chain::Line& line) {
    const std::vector<ChainCache::PosedLink>& links = cache_.links;
    const float shown =
        params_.springs * std::max(1.5F * stirred_, look_.gravity) * smoothstep(0.6F, 0.0F, look_.burst);
    const auto add = [&](Vec2 from, Vec2 to, float stretch, float away, float fading) {
        const float warmth = -stretch / std::hypot(stretch, vivid_stretch);
        cache_.rows.push_back({from.x, from.y, to.x, to.y});
        cache_.rows.push_back({warmth, shown * smoothstep(0.9F, 0.3F, away) * (0.8F + 1.8F * warmth * warmth), fading});
        longest_spring_ = std::max(longest_spring_, length(to - from));
    };
    // The lines that hold the passage's two ends, and fade into the dark.
    const auto tether = [&](int link, int end) {
        const Vec2 hung = home_of(text_, link) + chain_.moved_by(chain_.hanging.nodes[link].at, line) * look_.gravity;
        const Vec2 outward{end == 0 ? -line.direction : line.direction, -4.0F * params_.drape * look_.gravity};
        const Vec2 peg = hung + outward * (text_.glyphs[link].ink.width / 2.0F + tether_length * text_.em);
        const float stretch = length(peg - links[link].place) / length(peg - hung) - 1.0F;
        add(links[link].ties[end], peg, stretch, links[link].away, 1.0F);
    };

    if (line.first == 0) tether(0, 0);
    for (int link = line.first; link < line.last; ++link) {
        if (are_joined(text_, link, link + 1)) continue;
        const float away = std::max(links[link].away, links[link + 1].away);
        add(links[link].ties[1], links[link + 1].ties[0], chain_.stretch(motion_, link), away, 0.0F);
    }
    if (line.last == chain_.count - 1) tether(line.last, 1);
}

// Spots that are under two thirds of a radius apart make an even line.
void ChainFigure::draw_springs(Field& layer, float radius, Vec2 warm, Vec2 cool) const {
    const int spots = std::clamp(static_cast<int>(1.5F * longest_spring_ / radius), 8, most_spots);
    // A wire that has been widened to a cell is dimmed to match, or it would outshine small letters.
    const float share = std::pow(wire_thickness * text_.em / radius, 0.8F) / static_cast<float>(spots);
    c_.device.scatter(layer, DrawSpring{*spring_table_, radius, share, warm, cool},
                      {.grid = {spots, spring_table_->size().height}});
}

void ChainFigure::draw_glow(Field& glow) const {
    const float radius = 1.5F / placement_of(glow).cells_per_unit().y;
    const float strength = dots_.pitch * dots_.pitch / (disc_area * radius * radius);
    const Lens lens{text_.em, params_.perspective};
    c_.device.scatter(glow, DrawParticleGlow{*points_, dots_.instances[1], *link_table_, lens, radius, strength},
                      particles_);
    draw_springs(glow, radius, {4.0F, 0.0F}, {0.0F, 4.0F});
}

void ChainFigure::draw(Field& sharp, Field* tints) const {
    draw_springs(sharp, std::max(wire_thickness * text_.em, 1.4F * c_.pixel()), {1.0F, 1.0F}, {1.0F, -1.0F});
    // Particles too close to be told apart are merged into even ink, or they would beat against the pixels.
    const float distinct = c_.is_timed ? 0.0F : smoothstep(2.2F, 4.6F, dots_.pitch / c_.pixel());
    const float size = params_.particle_size * dots_.pitch;
    const Spot spot{.flat_radius = size * mix(mix(0.95F, 0.68F, distinct), 0.52F, look_.dimmed),
                    .flat_brightness = mix(c_.is_timed ? 5.0F : 3.5F, 6.5F, distinct),
                    .folded_radius = 0.6F * size};
    const Lens lens{text_.em, params_.perspective};
    c_.device.scatter(sharp, DrawParticle{*points_, dots_.instances[1], *link_table_, lens, spot, look_.wipe},
                      particles_);
    if (tints == nullptr) return;
    const DrawTint marks{*points_, dots_.instances[1], *link_table_, lens, spot, look_.wipe, tints_.table, tints_.area};
    c_.device.scatter(*tints, marks, particles_);
}

}  // namespace wm::sidechain
