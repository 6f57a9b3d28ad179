#include "effects/sidechain/figure.hpp"

#include <numbers>

#include "core/random.hpp"
#include "effects/sidechain/kernels.hpp"
#include "effects/toolkit/timing.hpp"

namespace wm::sidechain {
namespace {

constexpr float radians_a_degree = std::numbers::pi_v<float> / 180.0F;
constexpr float disc_area = 0.785F;  // the sum of a disc's weights, over its radius squared
constexpr float held_fold = 0.055F;  // what is left of the fold in a passage that is being read
constexpr float held_calm = 0.4F;    // the share of its swing that is not shown
constexpr float tilt_share = 0.4F;   // of the chain's slope; tall letters that took it all would collide
constexpr float vivid_stretch = 0.03F;
constexpr double twinkles_a_second = 0.7;
constexpr int most_spots = 2048;  // of one spring
constexpr std::uint32_t tumble_stream = 2;

// Ems.
constexpr float wire_thickness = 0.009F;
constexpr float coil_radius = 0.038F;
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
    dots_.print(rigging_, params_, context_, frame.pixel());
    links_.open(device, {rigging_.count(), 4});
    springs_.open(device, {rigging_.count() + static_cast<int>(rigging_.strands.size()), 3});
    longest_spring_ = 0.0F;
    int column = 0;
    for (const Strand& strand : rigging_.strands) {
        for (int link = strand.first; link <= strand.last; ++link) {
            const Node& node = motion.nodes[link];
            const Vec2 hung = chain.hanging().nodes[link].at * bearing.gravity;
            const Vec2 at = mix(mix(node.at, node.last_tick, frame.lag), hung, held_calm * bearing.held);
            places_[link] = rigging_.links[link].home + chain.moved_by(at, strand);
        }
        pose_links(frame, motion, strand);
        pose_springs(motion, strand, column);
        column += strand.count() + 1;
    }
    links_.upload();
    springs_.upload();
    points_.fit(device, dots_.homes.spec());
    device.shade(points_, FoldParticle{.home = dots_.homes, .nature = dots_.natures, .links = links_.field});
}

void Figure::pose_links(const Frame& frame, const Motion& motion, const Strand& strand) {
    const float em = rigging_.shape->em;
    const float opacity = (1.0F - bearing_.burst) * (1.0F - bearing_.burst);
    const auto shift = [&](int link) { return places_[link] - rigging_.links[link].home; };
    const float turned =
        angle_at(frame.time, params_.tumble) + 6.0F * unit_interval(hash(context_.seed, tumble_stream));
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
        const float burst =
            std::max(bearing_.burst, 0.24F * smoothstep(1.0F, 0.1F, wipe) * smoothstep(wipe_end, 0.1F, wipe));
        const float angle = radians_a_degree * mix(params_.first_fold, params_.last_fold, link.place) + 1.2F * burst;
        const float sway = turned - 0.55F * static_cast<float>(index - strand.first);
        const float thickness = params_.thickness * (std::min(angle, 1.2F) + 1.5F * burst);

        const float folded = mix(slack * mix(1.0F, held_fold * bearing_.gravity, bearing_.held), 1.0F, burst);
        folds_[index] = angle * folded;

        links_.set(index, 0, {places_[index].x, places_[index].y, std::cos(tilt), std::sin(tilt)});
        links_.set(index, 1,
                   {strand.direction * angle * (0.9F + 0.2F * std::sin(sway)), 0.75F * angle * std::cos(sway),
                    angle * (0.45F + 0.35F * std::sin(2.0F * sway + 1.0F)), thickness});
        links_.set(index, 2,
                   {folded, mix(slack * bearing_.gravity, 1.0F, burst), pulse * (1.0F - bearing_.dimmed), opacity});
        links_.set(index, 3, {left.x, left.y, right.x, right.y});
    }
}

void Figure::pose_springs(const Motion& motion, const Strand& strand, int column) {
    const float em = rigging_.shape->em;
    // Dimmer while the passage is being read, or they would cross its stems like bars.
    const float shown =
        params_.springs * bearing_.gravity * smoothstep(0.6F, 0.0F, bearing_.burst) * mix(1.0F, 0.6F, bearing_.held);
    const auto showing_through = [&](int link) { return 0.04F + 0.7F * smoothstep(0.1F, 0.6F, folds_[link]); };
    const auto add = [&](Vec2 from, Vec2 to, Vec2 gap, float stretch, float4 form) {
        const float warmth = -stretch / std::hypot(stretch, vivid_stretch);
        springs_.set(column, 0, {from.x, from.y, to.x, to.y});
        springs_.set(column, 1, {gap.x, gap.y, warmth, shown * (1.0F + 1.6F * warmth * warmth)});
        springs_.set(column++, 2, form);
        const float coiled = 8.0F * form.x * coil_radius * em / std::max(gap.y - gap.x, 0.1F);
        longest_spring_ = std::max(longest_spring_, length(to - from) + coiled);
    };

    for (int index = strand.first; index < strand.last; ++index) {
        const Link& link = rigging_.links[index];
        const Link& next = rigging_.links[index + 1];
        const float apart = std::max(length(places_[index + 1] - places_[index]), 1e-3F * em);
        const float room = (std::abs(next.home.x - link.home.x) - link.half_width - next.half_width) / em;
        // `coils` is for the usual gap of a fifth of an em. Tight letters leave room for a line alone.
        const float turns =
            room < 0.1F ? 0.0F : std::round(static_cast<float>(params_.coils) * std::min(room / 0.24F, 3.0F));
        add(places_[index], places_[index + 1], {link.half_width / apart, 1.0F - next.half_width / apart},
            chain.stretch(motion, index), {turns, 0.0F, showing_through(index), showing_through(index + 1)});
    }
    // The lines that hold the ends, and fade into the dark.
    for (const auto& [index, outward] : {std::pair{strand.first, -1.0F}, std::pair{strand.last, 1.0F}}) {
        const Link& link = rigging_.links[index];
        const float reach = link.half_width + tether_length * em;
        const Vec2 hung = link.home + chain.moved_by(chain.hanging().nodes[index].at, strand) * bearing_.gravity;
        const Vec2 peg = hung + Vec2{outward * strand.direction, -4.0F * params_.drape * bearing_.gravity} * reach;
        add(places_[index], peg, {link.half_width / reach, 1.0F},
            (length(peg - places_[index]) / length(peg - hung) - 1.0F), {0.0F, 1.0F, showing_through(index), 1.0F});
    }
}

float Figure::wire_radius(const Frame& frame) const {
    return std::max(wire_thickness * rigging_.shape->em, 1.4F * frame.pixel());
}

// Spots that are under two thirds of a radius apart make an even line.
Size Figure::spring_spots(float radius) const {
    return {std::clamp(static_cast<int>(1.5F * longest_spring_ / radius), 8, most_spots), springs_.field.size().width};
}

void Figure::draw_glow(const Frame& frame, Field& glow) const {
    Device& device = context_.device;
    const float em = rigging_.shape->em;
    const float radius = 1.5F / glow.size().extent().y;
    device.scatter(glow,
                   DrawParticleGlow{.point = points_,
                                    .nature = dots_.natures,
                                    .links = links_.field,
                                    .em = em,
                                    .perspective = params_.perspective,
                                    .radius = radius,
                                    .strength = dots_.pitch * dots_.pitch / (disc_area * radius * radius)},
                   {.grid = points_.size(), .count = dots_.count, .extent = frame.canvas});

    const Size spots = spring_spots(radius);
    // As if nearly straight, or a coil would outshine the letters.
    const float thinness = 0.024F * em / radius;
    device.scatter(glow,
                   DrawSpringGlow{.springs = springs_.field,
                                  .wire = {radius, 0.3F * coil_radius * em, thinness / spots.extent().x}},
                   {.grid = spots, .extent = frame.canvas});
}

void Figure::draw(const Frame& frame, Field& sharp) const {
    Device& device = context_.device;
    const float em = rigging_.shape->em;
    const float radius = wire_radius(frame);
    const Size spots = spring_spots(radius);
    // A wire that has been widened to a pixel is dimmed to match, or it would strike small letters out.
    const float thinness = std::pow(wire_thickness * em / radius, 0.8F);
    device.scatter(
        sharp, DrawSpring{.springs = springs_.field, .wire = {radius, coil_radius * em, thinness / spots.extent().x}},
        {.grid = spots, .extent = frame.canvas});

    // Particles too close to be told apart are merged into even ink, or they would beat against the pixels.
    const float distinct = smoothstep(2.2F, 4.6F, dots_.pitch / frame.pixel());
    const float size = params_.particle_size * dots_.pitch;
    device.scatter(sharp,
                   DrawParticle{.point = points_,
                                .nature = dots_.natures,
                                .links = links_.field,
                                .em = em,
                                .perspective = params_.perspective,
                                .spot = {size * mix(mix(0.95F, 0.68F, distinct), 0.52F, bearing_.dimmed),
                                         mix(3.5F, 6.5F, distinct), 0.52F * size, 3.8F},
                                .wipe = bearing_.wipe,
                                .twinkle = angle_at(frame.time, twinkles_a_second)},
                   {.grid = points_.size(), .count = dots_.count, .extent = frame.canvas});
}

}  // namespace wm::sidechain
