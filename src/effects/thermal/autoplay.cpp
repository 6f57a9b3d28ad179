// How the intro and the automatic pointer play the plate.
#include "effects/thermal/story.hpp"

namespace wm::thermal {
namespace {

constexpr double fill_time = 0.7;

std::vector<Vec2> sweep(PointerPath& pointer, const Text& text, float sigma) {
    return pointer.path_over(text.shape(), std::max(4.2F * sigma, text.ink.height / 4.0F), 0.34F);
}

// The pointer draws the passage out of the cold, and the plate then holds it to be read.
void reveal(PointerPath& pointer, const Text& text, float sigma) {
    const std::vector<Vec2> path = sweep(pointer, text, sigma);
    pointer.wait(0.25);
    pointer.glide(path, std::clamp(length_of(path) / (7.0 * sigma), 1.2, 3.4));
    pointer.press(fill_action);
    pointer.wait(0.2, 0.01F);
    pointer.leave();
    pointer.mark_poster(fill_time);
    pointer.wait(fill_time + reading_time(text.shape()));
}

// Rests the pointer until the hidden line has been read. It keeps clear of the letters if there is room: below them, or
// else above.
void dwell(PointerPath& pointer, Rect letters, const Text& hidden) {
    const float gap = 0.5F * hidden.ink.height + 0.07F;
    const float below = letters.bottom() + 1.5F * gap;
    const bool goes_below = below + gap <= 1.0F || letters.y < 1.0F - letters.bottom() + 0.01F;
    const float y = goes_below ? std::min(below, 1.0F - gap) : std::max(letters.y - 1.5F * gap, gap);
    pointer.glide(std::array{Vec2{letters.x + 0.74F * letters.width, y}}, 0.1);
    pointer.wait(2.0 + reading_time(hidden.shape()), 0.005F);
    pointer.leave();
}

}  // namespace

Track comet_over(const Moment& m, const Params& params) {
    PointerPath pointer(m.extent, m.seed + 1);
    pointer.wait(0.1);
    pointer.glide(sweep(pointer, m.text, params.heat_radius * scale_of(m.text)), intro_fill + 0.2);
    pointer.leave();
    return pointer.finish().track;
}

AutoplayScript write_autoplay(const Context& context, const Params& params, const Story& story, const Text* hidden) {
    PointerPath pointer(context.extent, context.seed, story.pacing.pace);
    for (int passage = 0; passage < story.passage_count; ++passage) {
        const Text& text = *story.texts[passage];
        pointer.begin_chapter(passage);
        // This stops the passage from announcing itself, since the pointer is about to reveal it.
        if (story.passage_count > 1) pointer.press(cool_action);
        if (passage == 0 && params.intro && !story.pacing.loops) {
            pointer.press(intro_action);
            pointer.mark_poster(intro_fill + 0.2 + fill_time);
            pointer.wait(intro_end);
            // The intro has shown it, unless it is too long to read in that time or there is nothing else to play.
            const bool was_read = reading_time(text.shape()) < intro_cool - intro_fill;
            if (was_read && (story.passage_count > 1 || story.pacing.is_brief)) continue;
        }
        reveal(pointer, text, params.heat_radius * scale_of(text));
        if (hidden != nullptr && !story.pacing.is_brief && passage + 1 == story.passage_count)
            dwell(pointer, text.ink, *hidden);
        pointer.press(cool_action);
        pointer.wait(intro_end - intro_cool);
    }
    return pointer.finish();
}

}  // namespace wm::thermal
