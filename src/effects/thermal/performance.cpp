#include "effects/thermal/performance.hpp"

#include "effects/thermal/headline.hpp"
#include "effects/toolkit/hand.hpp"

namespace wm::thermal {
namespace {

constexpr double fill_time = 0.7;
constexpr double cool_time = intro_end - intro_cool;

float sigma_for(const Shape& shape, const Params& params) { return params.heat_radius * scale_of(shape); }

std::vector<Vec2> sweep(Hand& hand, const Shape& shape, const Params& params) {
    return hand.path_over(shape, std::max(4.2F * sigma_for(shape, params), shape.ink.height / 4.0F), 0.34F);
}

// Clear of the letters if there is room: below them, or else above.
Vec2 resting_place(const Shape& shape, const Shape& hidden) {
    const float gap = 0.5F * hidden.ink.height + 0.07F;
    const float below = shape.ink.bottom() + 1.5F * gap;
    const float y = below + gap <= 1.0F || shape.ink.y < 1.0F - shape.ink.bottom() + 0.01F
                        ? std::min(below, 1.0F - gap)
                        : std::max(shape.ink.y - 1.5F * gap, gap);
    return {shape.ink.x + 0.74F * shape.ink.width, y};
}

// The hand draws the passage out of the cold, and the plate then holds it to be read.
void reveal(Hand& hand, const Shape& shape, const Params& params) {
    const std::vector<Vec2> path = sweep(hand, shape, params);
    hand.wait(0.25);
    hand.glide(path, std::clamp(length_of(path) / (7.0 * sigma_for(shape, params)), 1.2, 3.4));
    hand.press(develop_action);
    hand.wait(0.2, 0.01F);
    hand.leave();
    hand.mark_poster(fill_time);
    hand.wait(fill_time + reading_time(shape));
}

void dwell(Hand& hand, const Shape& shape, const Shape& hidden) {
    hand.glide(std::array{resting_place(shape, hidden)}, 0.1);
    hand.wait(2.0 + reading_time(hidden), 0.005F);
    hand.leave();
}

}  // namespace

Track comet_over(const Shape& shape, const Params& params, const Context& context) {
    Hand hand(context.canvas(), context.seed + 1);
    hand.wait(0.1);
    hand.glide(sweep(hand, shape, params), intro_fill + 0.2);
    hand.leave();
    return hand.finish().track;
}

Performance perform(std::span<const ShapePtr> shapes, const ShapePtr& hidden, const Params& params,
                    const Context& context) {
    Hand hand(context.canvas(), context.seed, context.pace);
    for (std::size_t passage = 0; passage < shapes.size(); ++passage) {
        const Shape& shape = *shapes[passage];
        hand.begin_chapter(static_cast<int>(passage));
        if (passage == 0 && params.intro && !context.loops) {
            hand.press(intro_action);
            hand.mark_poster(intro_fill + 0.2 + fill_time);
            hand.wait(intro_end);
            // The intro has shown it, unless it is too long to read in that time or the hand has nothing else to play.
            if ((shapes.size() > 1 || context.brief) && reading_time(shape) < intro_cool - intro_fill) continue;
        }
        reveal(hand, shape, params);
        if (hidden && !context.brief && passage + 1 == shapes.size()) dwell(hand, shape, *hidden);
        hand.press(cool_action);
        hand.wait(cool_time);
    }
    return hand.finish();
}

}  // namespace wm::thermal
