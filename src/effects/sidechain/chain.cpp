#include "effects/sidechain/chain.hpp"

namespace wm::sidechain {
namespace {

constexpr float ems_a_spacing = 0.6F;
constexpr float rest_length = 0.5F;
constexpr int constraint_passes = 4;
constexpr float longest_stride = 0.5F;  // the most spacings that the wave may travel in one sub-step
constexpr float push_ticks = 3.5F;
constexpr float tallest_em = 0.25F;  // in canvas units; larger letters are kicked no further, to stay in the frame
// A kick also pushes backward a little, which stretches each spring as the wave reaches it.
constexpr Vec2 kick_direction{-0.16F, 1.0F};
// A link's pulse, which flattens its letter, runs from 0 to 1 between these shares of the link's top speed.
constexpr float least_speed = 0.16F;
constexpr float full_speed = 0.68F;
// A link is struck when its pulse rises past this. The strike's strength is the greatest speed in the next few ticks.
constexpr float striking_pulse = 0.6F;
constexpr float striking_ticks = 3.0F;
constexpr float least_strike = 0.9F;  // in kicks

constexpr float settling_damping = 8.0F;  // a second
constexpr int settling_ticks = 240;

// The ticks that a wave takes to cross the chain. Longer passages take only a little longer, so that one wave has left
// before the next sets out.
float ticks_to_cross(int links, const Params& params) {
    return params.travel_time / tick_seconds * std::pow(static_cast<float>(std::max(links, 3)) / 9.0F, 0.1F);
}

Vec2 span_after(const ChainMotion& motion, int link) {
    return Vec2{1.0F, 0.0F} + motion.nodes[link + 1].at - motion.nodes[link].at;
}

}  // namespace

Chain::Chain(const Text& passage, const Params& params)
    : text(passage),
      count(static_cast<int>(text.glyphs.size())),
      params_(params),
      spacing_(ems_a_spacing * text.em),
      speed_(static_cast<float>(std::max(count, 3)) / ticks_to_cross(count, params)),
      substeps_(static_cast<int>(std::ceil(speed_ / longest_stride))) {
    int spans = 1;  // the number of springs in the longest line
    for (int link = 0; link < count; ++link) {
        const Glyph& glyph = text.glyphs[link];
        const bool leftward = glyph.shape->lines[glyph.shape->clusters[glyph.cluster].line].right_to_left;
        if (link == 0 || glyph.line != text.glyphs[link - 1].line)
            lines.push_back({link, link, leftward ? -1.0F : 1.0F});
        lines.back().last = link;
        spans = std::max(spans, link - lines.back().first);
    }
    // A string of n spans sags by g n² / 8c².
    const float sag = params.drape * headroom_ * static_cast<float>(std::min(spans, lines.size() > 1 ? 8 : 20));
    gravity_ = 8.0F * speed_ * speed_ * sag / static_cast<float>(spans * spans);
    for (int tick = 0; tick < settling_ticks; ++tick) advance(hanging, {}, settling_damping);

    ChainMotion trial = hanging;
    trial.kick(1.0F);
    for (auto left = static_cast<int>(1.5F * ticks_to_cross(count, params)) + 20; left > 0; --left) {
        advance(trial, {}, params.damping);
        for (int link = 0; link < count; ++link) {
            const auto& node = trial.nodes[link];
            links_[link].top_speed = std::max(links_[link].top_speed, node.at.y - node.before.y);
        }
    }
}

void Chain::step(ChainMotion& motion, const ChainForces& forces) {
    advance(motion, forces, params_.damping);
    const float keep = kept_per_tick(1.0F / params_.fold_release);
    for (int link = 0; link < count; ++link) {
        auto& node = motion.nodes[link];
        // Only downward speed counts, or the rebound would flatten each letter a second time.
        const float share = node.deaf_ticks > 0 ? 0.0F : (node.at.y - node.before.y) / links_[link].top_speed;
        node.deaf_ticks = std::max(node.deaf_ticks - 1, 0);
        node.last_pulse = node.pulse;
        node.pulse = std::max(std::min((share - least_speed) / (full_speed - least_speed), 1.0F),
                              node.pulse > 1e-4F ? keep * node.pulse : 0.0F);

        node.since_struck = std::min(node.since_struck + 1.0F, ChainMotion::Node::forgotten);
        if (node.pulse >= striking_pulse && node.last_pulse < striking_pulse)
            node.begin_strike(least_strike, forces.key);
        if (node.since_struck <= striking_ticks) node.strike = std::max(node.strike, std::min(share, 2.0F));
    }
}

float Chain::stretch(const ChainMotion& motion, int link) const {
    return length(span_after(motion, link)) - mix(1.0F, length(span_after(hanging, link)), motion.gravity);
}

void Chain::advance(ChainMotion& motion, const ChainForces& forces, float damping) {
    // When gravity changes, the links are moved straight to their new sag, since a fall would flatten the letters as a
    // kick does.
    const float lowered = forces.gravity - std::exchange(motion.gravity, forces.gravity);
    for (int link = 0; link < count; ++link) {
        auto& node = motion.nodes[link];
        const Vec2 drop = hanging.nodes[link].at * lowered;
        node.last_tick = node.at;
        node.at = node.at + drop;
        node.before = node.before + drop;
    }
    for (const Line& line : lines) {
        gather_loads(motion, line, forces);
        add_breeze(line, forces);
    }

    const float keep = std::exp(-damping * tick_seconds * substep_);
    const float pushed = 1.0F - std::exp(-substep_ / push_ticks);
    const float pulled = 1.0F - std::exp(-substep_ * tick_seconds / params_.kick_release);
    // The pull sets in before the push is spent, which costs about half of the depth.
    const float room = std::min(headroom_ * headroom_, tallest_em / text.em);
    const float depth = 2.0F * params_.kick_depth * room / ems_a_spacing;
    for (int substep = 0; substep < substeps_; ++substep) {
        Vec2 drive = kick_direction * (depth * (pushed * motion.push - pulled * motion.pull));
        motion.push = motion.push > 1e-6F ? motion.push * (1.0F - pushed) : 0.0F;
        motion.pull = motion.pull > 1e-6F ? motion.pull * (1.0F - pulled) : 0.0F;
        for (const Line& line : lines) {
            coast(motion, line, drive, keep);
            constrain(motion, line);
            // What one line's end absorbs drives the next line, so the wave keeps to the order of reading.
            const auto& end = motion.nodes[line.last];
            drive = end.at - end.before;
        }
    }
}

// Sums the forces of gravity and the pointer on each link. `pointer_push` is the distance that the chain should bend,
// so the pointer's force is scaled by the tension.
void Chain::gather_loads(const ChainMotion& motion, const Line& line, const ChainForces& forces) {
    const float tension = speed_ * speed_;
    const float reach = params_.pointer_radius / ems_a_spacing;

    const float spans = static_cast<float>(std::max(line.last - line.first, 1));
    Vec2 on_first;
    Vec2 on_last;
    for (int link = line.first; link <= line.last; ++link) {
        const auto along = static_cast<float>(link - line.first);

        Vec2 pushed;
        if (forces.pointer) {
            const Vec2 place = home_of(text, link) + moved_by(motion.nodes[link].at, line);
            const Vec2 away = (place - *forces.pointer) / (reach * spacing_);
            const float strength = smoothstep(1.0F, 0.0F, length(away)) / (length(away) + 0.15F);
            pushed = Vec2{0.6F * away.x * line.direction, away.y} * (strength * params_.pointer_push * headroom_);
        }
        const float pointer_stiffness = 24.0F / (reach * std::max(spans, 2.0F * reach));
        const Vec2 bending =
            pushed * (pointer_stiffness * tension / ems_a_spacing) + Vec2{0.0F, forces.gravity * gravity_};
        links_[link].load = bending + pushed * (anchor_ / ems_a_spacing);
        on_first = on_first + bending * (1.0F - along / spans);
        on_last = on_last + bending * (along / spans);
    }
    // The ends bear the load and keep the string taut, as if they ran over pulleys. If they were pinned, a kick could
    // not move them.
    links_[line.first].load = links_[line.first].load - on_first - Vec2{tension, 0.0F};
    links_[line.last].load = links_[line.last].load - on_last + Vec2{tension, 0.0F};
}

// Adds the forces that would keep the chain in a slow travelling sine wave, against its springs, anchors and dampers.
void Chain::add_breeze(const Line& line, const ChainForces& forces) {
    constexpr float radians_a_tick = 2.0F * std::numbers::pi_v<float> * breezes_a_second * tick_seconds;
    const float wavenumber = 5.0F / static_cast<float>(std::max(line.last - line.first + 1, 6));
    const float height = forces.breeze * params_.breeze / ems_a_spacing;
    const auto angle = [&](int link) { return forces.breeze_angle - wavenumber * static_cast<float>(link); };
    for (int link = line.first; link <= line.last; ++link) {
        const float sway = std::sin(angle(link));
        float force = (anchor_ - radians_a_tick * radians_a_tick) * sway;
        for (const int next : {link - 1, link + 1}) {
            force += next < line.first || next > line.last ? speed_ * radians_a_tick * std::cos(angle(link))
                                                           : speed_ * speed_ * (sway - std::sin(angle(next)));
        }
        links_[link].load.y += height * force;
    }
}

// One Verlet sub-step, without the springs. Each end has a damper that matches the string's impedance, and so reflects
// no wave. `drive` moves the first link through its damper.
void Chain::coast(ChainMotion& motion, const Line& line, Vec2 drive, float keep) const {
    const float damper = speed_ * substep_;
    for (int link = line.first; link <= line.last; ++link) {
        auto& node = motion.nodes[link];
        Vec2 step = (node.at - node.before) * keep + (links_[link].load - node.at * anchor_) * (substep_ * substep_);
        if (link == line.first) step = step + drive * (2.0F * damper);
        node.before = node.at;
        node.at = node.at + step * inverse_mass(link, line);
        // Adding and subtracting 1 rounds tiny values to exactly zero, since denormals would be slow.
        node.at = (node.at + Vec2{1.0F, 1.0F}) - Vec2{1.0F, 1.0F};
    }
}

// Solves the springs by extended position-based dynamics (XPBD). Their stiffness is twice the tension, so that they are
// slack at half their hanging length.
void Chain::constrain(ChainMotion& motion, const Line& line) {
    const float compliance = (1.0F - rest_length) / (speed_ * speed_ * substep_ * substep_);
    // The springs' directions are fixed before solving. Updating them spring by spring would favour one end and tilt
    // the chain.
    for (int link = line.first; link < line.last; ++link) {
        const Vec2 span = span_after(motion, link);
        links_[link].along = span / std::max(length(span), 1e-3F);
        links_[link].tension = 0.0F;
    }
    for (int pass = 0; pass < constraint_passes; ++pass) {
        for (int link = line.first; link < line.last; ++link) {
            auto& [top_speed, load, along, tension] = links_[link];
            const float near = inverse_mass(link, line);
            const float far = inverse_mass(link + 1, line);
            const float stretched = dot(span_after(motion, link), along) - rest_length;
            const float change = (stretched - compliance * tension) / (near + far + compliance);
            tension += change;
            motion.nodes[link].at = motion.nodes[link].at + along * (near * change);
            motion.nodes[link + 1].at = motion.nodes[link + 1].at - along * (far * change);
        }
    }
}

// An end's damper is integrated implicitly, which has the same effect on the link as extra mass.
float Chain::inverse_mass(int link, const Line& line) const {
    const int dampers = (link == line.first ? 1 : 0) + (link == line.last ? 1 : 0);
    return 1.0F / (1.0F + static_cast<float>(dampers) * speed_ * substep_);
}

}  // namespace wm::sidechain
