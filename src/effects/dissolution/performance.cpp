#include "effects/dissolution/performance.hpp"

#include "effects/dissolution/swarm.hpp"
#include "effects/toolkit/hand.hpp"

namespace wm::dissolution {
namespace {

constexpr double longest_wait = 20.0;

// From this heat until the spring takes hold, under dT/dt = -cooling (1 + T).
double time_to_cool(const Params& params, float heat) {
    return std::min(std::log((1.0 + heat) / (1.0 + std::min(0.3F * params.release, heat))) / params.cooling,
                    longest_wait);
}

// For the slower mode of the damped spring to die down to a fortieth.
double time_to_settle(const Params& params) {
    const double half_drag = params.cold_drag / 2.0;
    const double rate = half_drag - std::sqrt(std::max(half_drag * half_drag - params.spring, 0.0));
    return std::min(3.7 / std::max(rate, 1e-3), longest_wait);
}

// Quick enough that the first letters are still in the air when the last take off.
void sweep(Hand& hand, const Shape& shape, const Params& params) {
    const float sigma = 0.5F * params.heat_radius * Site::of(shape).scale;
    const std::vector<Vec2> path = hand.path_over(shape, std::max(3.7F * sigma, shape.ink.height / 6.0F));
    const double unhurried = length_of(path) / (5.5 * sigma);
    hand.glide(path, std::max(std::min({unhurried, 0.9 * time_to_cool(params, params.heat_limit), 3.0}), 0.7));
    hand.wait(0.1);
    hand.leave();
}

}  // namespace

Performance perform(std::span<const ShapePtr> shapes, const Params& params, const Context& context) {
    Hand hand(context.canvas(), context.seed);
    const double reforming = time_to_cool(params, params.heat_limit) + time_to_settle(params);
    const auto hold = [&](const Shape& shape, double forming, bool last) {
        hand.mark_poster(std::max<double>(forming, params.opening) + (last && !params.caption.empty() ? 1.5 : 0.2));
        hand.wait(forming + reading_time(shape) - 0.3 + (last ? 1.6 : 0.0));
    };

    for (std::size_t passage = 0; passage < shapes.size(); ++passage) {
        const Shape& shape = *shapes[passage];
        const bool last = passage + 1 == shapes.size();
        hand.begin_chapter(static_cast<int>(passage));
        hold(shape, passage == 0 ? std::max<double>(params.opening, 1.2 * time_to_settle(params)) : reforming,
             last && passage > 0);
        if (last && passage > 0) break;
        sweep(hand, shape, params);
        if (last) hold(shape, reforming, false);
    }
    return hand.finish();
}

}  // namespace wm::dissolution
