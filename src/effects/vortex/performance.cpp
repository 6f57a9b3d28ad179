#include "effects/vortex/performance.hpp"

#include "effects/toolkit/hand.hpp"

namespace wm::vortex {
namespace {

constexpr float longest_stroke = 3.2F;  // seconds

// Through the words in reading order, so that the wake carries them off, and then out into the field.
std::array<Vec2, 4> stroke_through(const Passage& passage, float bend, Vec2 canvas) {
    const Rect ink = passage.ink();
    const float way = passage.right_to_left() ? -1.0F : 1.0F;
    const Vec2 along{0.5F * way * ink.width, 0.0F};
    const Vec2 aside{0.0F, 0.25F * bend * ink.height};
    const Vec2 field = canvas * Vec2{0.5F + 0.16F * way, 0.5F - 0.22F * bend};
    return {ink.centre() - along - aside, ink.centre() - along * 0.2F + aside, ink.centre() + along * 0.7F, field};
}

}  // namespace

// The hand keeps away while a passage is read, sweeps it off as it dissolves, and ends with a click.
Performance perform(std::span<const Passage> passages, const Params& params, const Context& context) {
    Hand hand(context.canvas(), context.seed, context.pace);
    for (int index = 0; const Passage& passage : passages) {
        const Schedule schedule(passage, params, context);
        const float bend = (index + context.seed) % 2 == 0 ? 1.0F : -1.0F;
        const float spare = schedule.next - schedule.leaving;
        const float stroke = std::min(spare, longest_stroke);

        hand.begin_chapter(index++);
        hand.mark_poster(std::min(schedule.formed + 0.6F, schedule.leaving));
        hand.wait(schedule.leaving);
        hand.glide(stroke_through(passage, bend, context.canvas()), 0.55F * stroke);
        // Not where the next passage would come before the ring has faded.
        if ((spare - 0.55F * stroke) * context.pace > 0.4F * params.ripple_time) hand.click();
        hand.wait(0.2F * stroke, 0.03F);
        hand.leave();
        hand.wait(spare - 0.75F * stroke);
    }
    return hand.finish();
}

}  // namespace wm::vortex
