// Gives the particles and the threads their homes in the text, whenever the text or its layout has changed.
#include "effects/dissolution/dissolution.hpp"

namespace wm::dissolution {
namespace {

constexpr float easing_rate = 1.2F;  // a second: slow enough that threads in the air bend and do not snap

}  // namespace

void Dissolution::follow_text(const Step& s) {
    const float former_spacing = std::max(swarm.spacing(), 1e-9F);
    // A pending count of displaced particles is discarded, since it was taken from another total.
    if (particles != swarm.count()) displaced_count.forget();
    if (!s.is_first && s.passage != state.passage) {
        const Field& worn = wear_of_letters(s);
        former_wear.fit(s.device, worn.spec());
        former_wear.cover(worn.area());
        s.device.copy(former_wear, worn);
        state.former = {state.passage, state.letters, s.tick};
    }
    const bool is_another = s.is_new_text && swarm.settle(s, particles);
    if (is_another) {
        state.formed.reset();
        displaced_count.forget();
        // The flow's time depends on the title and the word, so that each has its own pattern of threads.
        state.title_time = s.progress.start + 97.0 * s.text.ink.width + 3.0 * s.text.shape().clusters.size();
    } else if (s.is_new_text) {
        state.spacing *= swarm.spacing() / former_spacing;  // at once, as the letters themselves have changed size
    }
    const float easing = s.is_first ? 1.0F : 1.0F - kept_per_tick(easing_rate);
    state.centre = mix(state.centre, s.text.ink.centre(), easing);
    state.scale = mix(state.scale, scale_of(s.text.ink), easing);
    state.spacing = mix(state.spacing, swarm.spacing(), easing);
    state.ink = s.text.ink;
    state.passage = s.passage;
    state.letters = s.text.letters_hash;

    if (s.is_new_text) bind_swarm(s, is_another && !s.is_first);
    if (s.is_new_text || silk.home.size() != lattice_size(s)) bind_silk(s, is_another && !s.is_first);
}

void Dissolution::bind_swarm(const Step& s, bool is_another) {
    const Field& map = letters_of(s.passage).map(s, s.text).cells;
    s.device.shade(bond.next(), ParticleBonds{swarm.home, map, to_float4(map.area()), s.key(depth_stream)});
    if (is_another) wear.update(Unbind{wear, bond, bond.next(), burn_time});
    bond.flip();
}

// At normal thread density and detail there is one ribbon for every 190 particles, within limits.
Size Dissolution::lattice_size(const Context& context) const {
    const float ribbons =
        std::clamp(static_cast<float>(particles) / 190.0F, 20.0F, 160.0F) * std::pow(context.fineness, 1.3F);
    const int wanted = gathering > 0.0F ? static_cast<int>(std::min(thread_density * ribbons, 480.0F)) : 0;
    const int nodes = 2 * static_cast<int>((15.0F + 3.0F * thread_density) * std::sqrt(context.fineness));
    return {threads_to_a_ribbon * std::max(wanted, 1), nodes};
}

void Dissolution::bind_silk(const Step& s, bool is_another) {
    const Size size = lattice_size(s);
    const bool is_fresh = silk.motion.fit(s.device, {size, 4});
    silk.heat.fit(s.device, {size, 1});
    silk.wear.fit(s.device, {size, 1});
    silk.home.fit(s.device, {size, 2});
    silk.bond.fit(s.device, {size, 3});
    const BurnMap& map = letters_of(s.passage).map(s, s.text);
    s.device.shade(
        {&silk.home.next(), &silk.bond.next()},
        PlantThreads{swarm.home, static_cast<float>(swarm.count()), size.extent().x / threads_to_a_ribbon, map.cells,
                     to_float4(map.cells.area()), map.stroke, scale_of(s.text.ink), s.key(traits_stream)});
    if (is_fresh) {
        silk.motion.update(AtHome{silk.home.next()});
    } else if (is_another) {
        silk.wear.update(Unbind{silk.wear, silk.bond, silk.bond.next(), burn_time});
    } else {
        silk.motion.update(FollowHomes{silk.motion, silk.home, silk.home.next(), flow_at(s)});
    }
    silk.home.flip();
    silk.bond.flip();
}

}  // namespace wm::dissolution
