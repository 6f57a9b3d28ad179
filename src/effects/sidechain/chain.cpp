#include "effects/sidechain/chain.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "effects/toolkit/timing.hpp"

namespace wm::sidechain {
namespace {

constexpr float ems_a_spacing = 0.6F;
constexpr float rest_length = 0.5F;
constexpr int constraint_passes = 4;
constexpr float longest_stride = 0.5F;  // that the wave may take in one sub-step
constexpr float push_ticks = 3.5F;
constexpr float tallest_em = 0.25F;  // in canvas units; larger letters are kicked no further, to stay in the frame
// Also backward, which stretches each spring as the wave reaches it.
constexpr Vec2 kick_direction{-0.16F, 1.0F};
// The pulse runs from 0 to 1 between these shares of a link's top speed.
constexpr float least_speed = 0.16F;
constexpr float full_speed = 0.68F;

constexpr float settling_damping = 8.0F;  // a second
constexpr int settling_ticks = 240;

// Longer passages take longer, but only a little, so that one wave has left before the next sets out.
float ticks_to_cross(int links, const Params& params) {
    return params.travel_time / tick_seconds * std::pow(static_cast<float>(std::max(links, 3)) / 9.0F, 0.1F);
}

// Lines above one another move less, or they would tangle.
float headroom(const Rigging& rigging) { return rigging.strands.size() > 1 ? 0.65F : 1.0F; }

Vec2 span_after(const Motion& motion, int link) {
    return Vec2{1.0F, 0.0F} + motion.nodes[link + 1].at - motion.nodes[link].at;
}

}  // namespace

void Motion::kick(float strength) {
    const float taken = strength / (1.0F + 2.0F * pull * pull);
    push += taken;
    pull += taken;
}

Chain::Chain(const Rigging& rigging, const Params& params)
    : rigging_(rigging),
      params_(params),
      spacing_(ems_a_spacing * rigging.shape->em),
      speed_(static_cast<float>(std::max(rigging.count(), 3)) / ticks_to_cross(rigging.count(), params)),
      substeps_(static_cast<int>(std::ceil(speed_ / longest_stride))),
      substep_(1.0F / static_cast<float>(substeps_)),
      anchor_(params.anchor * tick_seconds * tick_seconds) {
    // A string of n spans sags by g n² / 8c².
    int spans = 1;
    for (const Strand& strand : rigging.strands) spans = std::max(spans, strand.count() - 1);
    const float sag =
        params.drape * headroom(rigging) * static_cast<float>(std::min(spans, rigging.strands.size() > 1 ? 8 : 20));
    gravity_ = 8.0F * speed_ * speed_ * sag / static_cast<float>(spans * spans);
    for (int tick = 0; tick < settling_ticks; ++tick) advance(hanging_, {}, settling_damping);

    Motion trial = hanging_;
    trial.kick(1.0F);
    for (auto left = static_cast<int>(1.5F * ticks_to_cross(rigging.count(), params)) + 20; left > 0; --left) {
        advance(trial, {}, params.damping);
        for (int link = 0; link < rigging.count(); ++link) {
            const Node& node = trial.nodes[link];
            top_speeds_[link] = std::max({top_speeds_[link], node.at.y - node.before.y, 1e-5F});
        }
    }
}

void Chain::step(Motion& motion, const Weather& weather) {
    advance(motion, weather, params_.damping);
    const float keep = kept_per_tick(1.0F / params_.fold_release);
    for (int link = 0; link < rigging_.count(); ++link) {
        Node& node = motion.nodes[link];
        // Only downward speed counts, or the rebound would flatten each letter a second time.
        const float share = (node.at.y - node.before.y) / top_speeds_[link];
        node.last_pulse = node.pulse;
        node.pulse = std::max(std::min((share - least_speed) / (full_speed - least_speed), 1.0F),
                              node.pulse > 1e-4F ? keep * node.pulse : 0.0F);
    }
}

float Chain::stretch(const Motion& motion, int link) const {
    return length(span_after(motion, link)) - mix(1.0F, length(span_after(hanging_, link)), motion.gravity);
}

void Chain::advance(Motion& motion, const Weather& weather, float damping) {
    // The chain is lowered into its drape, since a fall would flatten the letters as a kick does.
    const float lowered = weather.gravity - std::exchange(motion.gravity, weather.gravity);
    for (int link = 0; link < rigging_.count(); ++link) {
        Node& node = motion.nodes[link];
        const Vec2 drop = hanging_.nodes[link].at * lowered;
        node.last_tick = node.at;
        node.at = node.at + drop;
        node.before = node.before + drop;
    }
    for (const Strand& strand : rigging_.strands) {
        gather_loads(motion, strand, weather);
        add_breeze(strand, weather);
    }

    const float keep = std::exp(-damping * tick_seconds * substep_);
    const float pushed = 1.0F - std::exp(-substep_ / push_ticks);
    const float pulled = 1.0F - std::exp(-substep_ * tick_seconds / params_.kick_release);
    // The pull sets in before the push is spent, which costs about half of the depth.
    const float room = std::min(headroom(rigging_) * headroom(rigging_), tallest_em / rigging_.shape->em);
    const float depth = 2.0F * params_.kick_depth * room / ems_a_spacing;
    for (int substep = 0; substep < substeps_; ++substep) {
        Vec2 drive = kick_direction * (depth * (pushed * motion.push - pulled * motion.pull));
        motion.push = motion.push > 1e-6F ? motion.push * (1.0F - pushed) : 0.0F;
        motion.pull = motion.pull > 1e-6F ? motion.pull * (1.0F - pulled) : 0.0F;
        for (const Strand& strand : rigging_.strands) {
            coast(motion, strand, drive, keep);
            constrain(motion, strand);
            // What one line's end absorbs drives the next line, so the wave keeps to the order of reading.
            const Node& end = motion.nodes[strand.last];
            drive = end.at - end.before;
        }
    }
}

// The pointer is given as the distance that it should bend the chain, whatever its tension.
void Chain::gather_loads(const Motion& motion, const Strand& strand, const Weather& weather) {
    const float tension = speed_ * speed_;
    const float reach = params_.pointer_radius / ems_a_spacing;

    const float spans = static_cast<float>(std::max(strand.count() - 1, 1));
    Vec2 on_first;
    Vec2 on_last;
    for (int link = strand.first; link <= strand.last; ++link) {
        const auto along = static_cast<float>(link - strand.first);

        Vec2 pushed;
        if (weather.pointer) {
            const Vec2 place = rigging_.links[link].home + moved_by(motion.nodes[link].at, strand);
            const Vec2 away = (place - *weather.pointer) / (reach * spacing_);
            const float strength = smoothstep(1.0F, 0.0F, length(away)) / (length(away) + 0.15F);
            pushed =
                Vec2{0.6F * away.x * strand.direction, away.y} * (strength * params_.pointer_push * headroom(rigging_));
        }
        const float pointer_stiffness = 24.0F / (reach * std::max(spans, 2.0F * reach));
        const Vec2 bending =
            pushed * (pointer_stiffness * tension / ems_a_spacing) + Vec2{0.0F, weather.gravity * gravity_};
        loads_[link] = bending + pushed * (anchor_ / ems_a_spacing);
        on_first = on_first + bending * (1.0F - along / spans);
        on_last = on_last + bending * (along / spans);
    }
    // The ends bear the load and keep the string taut, as if they ran over pulleys. Pinned, they could not duck.
    loads_[strand.first] = loads_[strand.first] - on_first - Vec2{tension, 0.0F};
    loads_[strand.last] = loads_[strand.last] - on_last + Vec2{tension, 0.0F};
}

// The forces that would hold the springs, anchors and dampers in a slow sine that runs along the chain.
void Chain::add_breeze(const Strand& strand, const Weather& weather) {
    constexpr float radians_a_tick = 2.0F * std::numbers::pi_v<float> * breezes_a_second * tick_seconds;
    const float wavenumber = 5.0F / static_cast<float>(std::max(strand.count(), 6));
    const float height = weather.breeze * params_.breeze / ems_a_spacing;
    const auto angle = [&](int link) { return weather.breeze_angle - wavenumber * static_cast<float>(link); };
    for (int link = strand.first; link <= strand.last; ++link) {
        const float sway = std::sin(angle(link));
        float force = (anchor_ - radians_a_tick * radians_a_tick) * sway;
        for (const int next : {link - 1, link + 1}) {
            force += next < strand.first || next > strand.last ? speed_ * radians_a_tick * std::cos(angle(link))
                                                               : speed_ * speed_ * (sway - std::sin(angle(next)));
        }
        loads_[link].y += height * force;
    }
}

// Each end has a damper that matches the string, and so reflects nothing. Through it, `drive` moves the first link.
void Chain::coast(Motion& motion, const Strand& strand, Vec2 drive, float keep) const {
    const float damper = speed_ * substep_;
    for (int link = strand.first; link <= strand.last; ++link) {
        Node& node = motion.nodes[link];
        Vec2 step = (node.at - node.before) * keep + (loads_[link] - node.at * anchor_) * (substep_ * substep_);
        if (link == strand.first) step = step + drive * (2.0F * damper);
        node.before = node.at;
        node.at = node.at + step * lightness(link, strand);
        // Through 1 + at, so that a chain at rest comes to exactly zero and not to denormals.
        node.at = (node.at + Vec2{1.0F, 1.0F}) - Vec2{1.0F, 1.0F};
    }
}

// XPBD, on springs twice as stiff as the tension, so that at half their hanging length they are slack.
void Chain::constrain(Motion& motion, const Strand& strand) {
    const float compliance = (1.0F - rest_length) / (speed_ * speed_ * substep_ * substep_);
    // Directions are taken once. Taken as each spring is solved, they would favour one end and tilt the chain.
    for (int link = strand.first; link < strand.last; ++link) {
        const Vec2 span = span_after(motion, link);
        springs_[link] = {span / std::max(length(span), 1e-3F), 0.0F};
    }
    for (int pass = 0; pass < constraint_passes; ++pass) {
        for (int link = strand.first; link < strand.last; ++link) {
            auto& [along, tension] = springs_[link];
            const float near = lightness(link, strand);
            const float far = lightness(link + 1, strand);
            const float stretched = dot(span_after(motion, link), along) - rest_length;
            const float change = (stretched - compliance * tension) / (near + far + compliance);
            tension += change;
            motion.nodes[link].at = motion.nodes[link].at + along * (near * change);
            motion.nodes[link + 1].at = motion.nodes[link + 1].at - along * (far * change);
        }
    }
}

// An end's damper is stepped implicitly, which weighs on the link as extra mass would.
float Chain::lightness(int link, const Strand& strand) const {
    const int dampers = (link == strand.first ? 1 : 0) + (link == strand.last ? 1 : 0);
    return 1.0F / (1.0F + static_cast<float>(dampers) * speed_ * substep_);
}

}  // namespace wm::sidechain
