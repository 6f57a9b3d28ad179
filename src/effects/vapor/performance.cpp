#include "effects/vapor/performance.hpp"

#include "effects/toolkit/hand.hpp"

namespace wm::vapor {
namespace {

constexpr double wetting_time = 1.0;
constexpr double poster_delay = 1.3;  // after that, so that drips have begun to run

// The hand draws the passage out of the frost, and one long breath then holds it to be read.
void reveal(Hand& hand, const Shape& block, float sigma) {
    const std::vector<Vec2> path = hand.path_over(block, std::max(2.6F * sigma, block.ink.height / 4.0F));
    hand.wait(0.1);
    hand.glide(path, std::clamp(length_of(path) / (3.6 * sigma), 1.0, 3.2));
    hand.press(breathe_action);
    hand.wait(0.3, 0.01F);
    hand.leave();
    hand.mark_poster(wetting_time + poster_delay - 0.3);
    hand.wait(long_breath_time(block) - 0.2);
}

}  // namespace

float long_breath_time(const Shape& block) { return static_cast<float>(wetting_time + reading_time(block)); }

Performance perform(const Layout& layout, const Params& params, const Context& context) {
    Hand hand(layout.canvas, context.seed, context.pace);
    for (std::size_t passage = 0; passage < layout.blocks.size(); ++passage) {
        hand.begin_chapter(static_cast<int>(passage));
        reveal(hand, *layout.blocks[passage], params.breath_radius * layout.scale);
    }
    // Several passages end by showing together.
    if (layout.blocks.size() > 1 && !context.brief) {
        hand.press(fog_action);
        hand.wait(params.fog_time + fog_hold);
    }
    // Until the words have dried, and the last trails have closed.
    const double drying = std::clamp(std::max(4.5 * params.half_life, 2.8 + params.trail_time), 3.0, 8.0);
    hand.wait(context.brief ? 0.35 * drying : drying);
    return hand.finish();
}

}  // namespace wm::vapor
