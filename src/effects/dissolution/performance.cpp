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

// A light touch, from which the letters heal.
void graze(Hand& hand, const Shape& shape, const Params& params) {
    const Rect& line = shape.lines.front().ink;
    const float sigma = 0.5F * params.heat_radius * Site::of(shape).scale;
    const Vec2 touched{line.x + 0.62F * line.width, line.y + 0.1F * line.height};
    hand.glide(std::array{touched + Vec2{-2.0F, -1.6F} * sigma, touched, touched + Vec2{2.0F, -1.4F} * sigma}, 0.45);
    hand.leave();
    hand.wait(time_to_cool(params, 0.7F) + 0.6 * time_to_settle(params));
}

}  // namespace

Performance perform(std::span<const ShapePtr> shapes, const Params& params, const Context& context) {
    Hand hand(context.canvas(), context.seed, context.pace);
    const double reforming = time_to_cool(params, params.heat_limit) + time_to_settle(params);
    const auto hold = [&](const Shape& shape, double forming, bool last) {
        hand.mark_poster(std::max<double>(forming, params.opening) + (last && !params.caption.empty() ? 1.5 : 0.2));
        hand.wait(forming + reading_time(shape) - 0.3 + (last ? 1.6 : 0.0));
    };

    for (std::size_t passage = 0; passage < shapes.size(); ++passage) {
        const Shape& shape = *shapes[passage];
        const bool last = passage + 1 == shapes.size();
        hand.begin_chapter(static_cast<int>(passage));
        const double opening = std::max<double>(params.opening, 1.2 * time_to_settle(params));
        // A word that follows itself gets no chill.
        const double forming = shapes.size() == 1 ? reforming : reforming / forming_chill + 0.2;
        hold(shape, passage == 0 && !context.loops ? opening : forming, last && passage > 0);
        if (last && passage > 0 && !context.loops) break;
        if (passage == 0 && !shape.lines.empty() && !context.brief && !context.loops) graze(hand, shape, params);
        sweep(hand, shape, params);
        if (!last || context.loops) continue;
        context.brief ? hand.wait(1.0) : hold(shape, reforming, false);
    }
    Performance performance = hand.finish();
    performance.seam = performance.chapters[0].poster;
    return performance;
}

}  // namespace wm::dissolution
