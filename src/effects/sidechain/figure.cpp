#include "effects/sidechain/figure.hpp"

#include <numbers>

#include "core/random.hpp"
#include "effects/sidechain/kernels.hpp"
#include "effects/toolkit/timing.hpp"

namespace wm::sidechain {
namespace {

constexpr float radians_a_degree = std::numbers::pi_v<float> / 180.0F;
constexpr float disc_area = 0.785F;  // the sum of a disc's weights, over its radius squared
constexpr float echo_brightness = 0.17F;
constexpr float echo_thickness = 0.42F;  // ems at most, past which its sheets curl back on themselves
constexpr float roomy_em = 0.3F;         // in canvas units; larger letters open less, to stay in the frame
constexpr float held_calm = 0.7F;        // the share of its swing that is not shown
constexpr float level_calm = 0.86F;
constexpr float tilt_share = 0.25F;   // of the chain's slope; tall letters that took it all would collide
constexpr float title_burst = 0.62F;  // how far a title's letters fold as they come and go
constexpr float vivid_stretch = 0.022F;
constexpr int most_spots = 2048;  // of one spring
constexpr std::uint32_t tumble_stream = 2;

// Ems.
constexpr float wire_thickness = 0.009F;
constexpr float tether_length = 1.1F;

}  // namespace

void Sheet::open(Device& device, Size size) {
    field.fit(device, {{std::max(size.width, 1), size.height}, 4});
    values.resize(field.spec().value_count());
}

void Sheet::set(int column, int row, float4 value) {
    std::ranges::copy(std::array{value.x, value.y, value.z, value.w},
                      values.begin() + 4 * (row * field.size().width + column));
}

void Figure::pose(const Frame& frame, const Motion& motion, const Bearing& bearing) {
    Device& device = context_.device;
    bearing_ = bearing;
    // A title that does not hang is a strip, which must look level.
    const float calm =
        mix(bearing.is_title && bearing.gravity == 0.0F ? level_calm : held_calm, 0.5F * held_calm, bearing.stirred);
    dots_.print(rigging_, params_, device, frame.pixel(), bearing.is_title);
    links_.open(device, {2 * rigging_.count(), 4});
    for (const Strand& strand : rigging_.strands) {
        for (int link = strand.first; link <= strand.last; ++link) {
            const Node& node = motion.nodes[link];
            const Vec2 hung = chain.hanging().nodes[link].at * bearing.gravity;
            Vec2 at = mix(mix(node.at, node.last_tick, frame.lag), hung, calm * bearing.held);
            const float turn = static_cast<float>(link) / static_cast<float>(std::max(rigging_.count() - 1, 1));
            const Vec2 own = own_fronts(bearing.fronts, {turn, turn});
            const float to_come = (1.0F - own.x) * (1.0F - own.x);
            aways_[link] = std::max((1.0F - own.x) * std::sqrt(1.0F - own.x), own.y);
            // It is reeled in from further along the chain, and let go the same way.
            at = at + Vec2{0.9F * (to_come + own.y * own.y), -0.35F * (to_come + own.y * own.y)};
            places_[link] = rigging_.links[link].home + chain.moved_by(at, strand);
        }
        pose_links(frame, motion, strand);
    }
    pose_springs(motion);
    links_.upload();
    springs_.upload();
    points_.fit(device, dots_.homes.spec());
    device.shade(points_, FoldParticle{.at_rest = dots_.homes, .link = dots_.owners, .links = links_.field});
}

void Figure::pose_links(const Frame& frame, const Motion& motion, const Strand& strand) {
    const float em = rigging_.shape->em;
    const float opacity = (1.0F - bearing_.burst) * (1.0F - bearing_.burst);
    // Lines above one another open less, or they would merge, and rest darker, so that the wave stands out.
    const bool is_stacked = rigging_.strands.size() > 1;
    const float room = std::min(is_stacked ? 0.62F : 1.0F, std::sqrt(roomy_em / em));
    const auto shift = [&](int link) { return places_[link] - rigging_.links[link].home; };
    const float turned =
        context_.lap.angle(frame.time, params_.tumble) + 6.0F * unit_interval(hash(context_.seed, tumble_stream));
    for (int index = strand.first; index <= strand.last; ++index) {
        const Link& link = rigging_.links[index];
        const int before = std::max(index - 1, strand.first);
        const int after = std::min(index + 1, strand.last);

        // Joined letters shear to meet halfway, and the rest stay rigid and tilt.
        const bool joins_before = before != index && rigging_.links[before].joined;
        const auto to_meet = [&](int other, bool joins) {
            return joins ? (shift(other) - shift(index)) * (em / (link.half_width + rigging_.links[other].half_width))
                         : Vec2{};
        };
        Vec2 left = to_meet(before, joins_before);
        Vec2 right = to_meet(after, link.joined);
        if (strand.direction < 0.0F) std::swap(left, right);
        const Vec2 along = (places_[after] - places_[before]) * strand.direction;
        const float tilt = joins_before || link.joined ? 0.0F : tilt_share * std::atan2(along.y, std::abs(along.x));

        const Node& node = motion.nodes[index];
        const float pulse = mix(node.pulse, node.last_pulse, frame.lag);
        const float slack = std::pow(1.0F - pulse, 1.3F);
        // Particles shiver loose as the solid type gives way to them.
        const float wipe = bearing_.wipe_at(link.home.x);
        const float away = aways_[index];
        const float shiver = 0.24F * smoothstep(1.0F, 0.1F, wipe) * smoothstep(wipe_end, 0.1F, wipe);
        const float burst =
            std::max({bearing_.burst, shiver, bearing_.shimmer * pulse, title_burst * away * (2.0F - away)});
        const float flown = smoothstep(0.25F, 1.0F, away);
        const float angle = radians_a_degree * mix(params_.first_fold, params_.last_fold, link.place) + 1.2F * burst;
        const float sway = turned - 0.55F * static_cast<float>(index - strand.first);
        const float thickness = params_.thickness * (std::min(angle, 1.2F) + burst) * room;
        const float folded = mix(slack * (1.0F - bearing_.held), 1.0F, burst);
        const float brightness =
            mix(mix(is_stacked ? 0.36F : 0.7F, 1.0F, bearing_.held), 1.9F, pulse * pulse * (1.0F - bearing_.dimmed));

        // Springs end at the letter's edges, and meet in its middle only once it is past reading.
        const Vec2 turn{std::cos(tilt), std::sin(tilt)};
        for (const int edge : {0, 1}) {
            const Vec2 tie = dots_.ties[index][edge] * (em * smoothstep(0.95F, 0.45F, angle * folded));
            ties_[index][strand.direction < 0.0F ? 1 - edge : edge] =
                places_[index] + turn * tie.x + Vec2{-turn.y, turn.x} * tie.y;
        }

        for (const int column : {index, index + rigging_.count()}) {
            links_.set(column, 0, {places_[index].x, places_[index].y, turn.x, turn.y});
            links_.set(column, 3, {left.x, left.y, right.x, right.y});
        }
        links_.set(index, 1,
                   {strand.direction * angle * (0.3F + 0.15F * std::sin(sway)), angle * (0.6F + 0.1F * std::cos(sway)),
                    angle * (0.4F + 0.15F * std::sin(2.0F * sway + 1.0F)), thickness});
        links_.set(index, 2, {folded, opacity * brightness, flown, 0.0F});
        // A letter that is held flat has a faint echo. It turns in YW alone, so that it does not crease across the
        // face.
        links_.set(index + rigging_.count(), 1,
                   {0.0F, 0.65F * angle, 0.0F, std::min(1.15F * thickness, echo_thickness * room)});
        const float echo = echo_brightness * bearing_.held * bearing_.gravity * smoothstep(0.15F, 0.9F, angle);
        links_.set(index + rigging_.count(), 2, {slack * bearing_.gravity, opacity * echo, 0.0F, 0.0F});
    }
}

void Figure::pose_springs(const Motion& motion) {
    springs_.open(context_.device, {rigging_.count() + 1, 2});
    std::ranges::fill(springs_.values, 0.0F);
    longest_spring_ = 0.0F;
    const float strung = bearing_.is_title ? std::max(1.5F * bearing_.stirred, bearing_.gravity) : bearing_.gravity;
    const float shown = params_.springs * strung * smoothstep(0.6F, 0.0F, bearing_.burst);
    const auto add = [&](int column, Vec2 from, Vec2 to, float stretch, float fading) {
        const float away = std::max(aways_[std::max(column - 1, 0)], aways_[std::min(column, rigging_.count() - 1)]);
        const float warmth = -stretch / std::hypot(stretch, vivid_stretch);
        springs_.set(column, 0, {from.x, from.y, to.x, to.y});
        springs_.set(column, 1,
                     {warmth, shown * smoothstep(0.9F, 0.3F, away) * (0.8F + 1.8F * warmth * warmth), fading, 0.0F});
        longest_spring_ = std::max(longest_spring_, length(to - from));
    };
    // The lines that hold the passage's two ends, and fade into the dark.
    const auto tether = [&](const Strand& strand, int index, int end) {
        const Link& link = rigging_.links[index];
        const Vec2 hung = link.home + chain.moved_by(chain.hanging().nodes[index].at, strand) * bearing_.gravity;
        const Vec2 outward{end == 0 ? -strand.direction : strand.direction, -4.0F * params_.drape * bearing_.gravity};
        const Vec2 peg = hung + outward * (link.half_width + tether_length * rigging_.shape->em);
        add(index + end, ties_[index][end], peg, length(peg - places_[index]) / length(peg - hung) - 1.0F, 1.0F);
    };

    for (const Strand& strand : rigging_.strands) {
        if (strand.first == 0) tether(strand, 0, 0);
        if (strand.last == rigging_.count() - 1) tether(strand, strand.last, 1);
        for (int index = strand.first; index < strand.last; ++index) {
            if (rigging_.links[index].joined) continue;
            add(index + 1, ties_[index][1], ties_[index + 1][0], chain.stretch(motion, index), 0.0F);
        }
    }
}

// Spots that are under two thirds of a radius apart make an even line.
void Figure::draw_springs(const Frame& frame, Field& layer, float radius, float4 tints) const {
    const int spots = std::clamp(static_cast<int>(1.5F * longest_spring_ / radius), 8, most_spots);
    // A wire that has been widened to a cell is dimmed to match, or it would outshine small letters.
    const float share = std::pow(wire_thickness * rigging_.shape->em / radius, 0.8F) / static_cast<float>(spots);
    context_.device.scatter(layer,
                            DrawSpring{.springs = springs_.field, .radius = radius, .share = share, .tints = tints},
                            {.grid = {spots, springs_.field.size().width}, .extent = frame.canvas});
}

void Figure::draw_glow(const Frame& frame, Field& glow) const {
    Device& device = context_.device;
    const float em = rigging_.shape->em;
    const float radius = 1.5F / glow.size().extent().y;
    device.scatter(glow,
                   DrawParticleGlow{.point = points_,
                                    .link = dots_.owners,
                                    .links = links_.field,
                                    .em = em,
                                    .perspective = params_.perspective,
                                    .radius = radius,
                                    .strength = dots_.pitch * dots_.pitch / (disc_area * radius * radius)},
                   {.grid = points_.size(), .count = particles(), .extent = frame.canvas});
    draw_springs(frame, glow, radius, {4.0F, 0.0F, 0.0F, 4.0F});
}

void Figure::draw(const Frame& frame, Field& sharp) const {
    Device& device = context_.device;
    const float em = rigging_.shape->em;
    draw_springs(frame, sharp, std::max(wire_thickness * em, 1.4F * frame.pixel()), {1.0F, 1.0F, 1.0F, -1.0F});

    // Particles too close to be told apart are merged into even ink, or they would beat against the pixels.
    const float distinct = smoothstep(2.2F, 4.6F, dots_.pitch / frame.pixel()) * (bearing_.is_title ? 0.0F : 1.0F);
    const float size = params_.particle_size * dots_.pitch;
    device.scatter(sharp,
                   DrawParticle{.point = points_,
                                .link = dots_.owners,
                                .links = links_.field,
                                .em = em,
                                .perspective = params_.perspective,
                                .spot = {size * mix(mix(0.95F, 0.68F, distinct), 0.52F, bearing_.dimmed),
                                         mix(bearing_.is_title ? 5.0F : 3.5F, 6.5F, distinct), 0.6F * size, 6.0F},
                                .wipe = bearing_.wipe},
                   {.grid = points_.size(), .count = particles(), .extent = frame.canvas});
}

}  // namespace wm::sidechain
