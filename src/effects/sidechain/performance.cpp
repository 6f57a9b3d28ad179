#include "effects/sidechain/performance.hpp"

#include "effects/toolkit/hand.hpp"

namespace wm::sidechain {
namespace {

constexpr double silent_beat = 0.5;   // seconds that a beat counts for where there is no tempo
constexpr double least_folded = 1.0;  // seconds of each passage
constexpr double stroke_time = 2.2;

// Up under the last line, along it against the wave, and away.
void bend_chain(Hand& hand, const Shape& shape, const Params& params, double beat) {
    const TextLine& line = shape.lines.back();
    const float reach = params.pointer_radius * shape.em;
    const auto under = [&](float part, float depth) {
        return Vec2{line.ink.x + line.ink.width * (line.right_to_left ? 1.0F - part : part),
                    line.ink.centre().y + depth * reach};
    };
    hand.glide(std::array{under(0.9F, 1.1F), under(0.68F, 0.4F), under(0.5F, 0.25F)}, stroke_time / 2.0);
    // Between two beats, so that its wave and the drum's are on the chain together. It must not start a title card
    // that waits, or add to music that drives the chain.
    if (params.bpm > 0.0F && !params.wait) {
        const double off_beat = (std::ceil(hand.time() / beat - 0.5) + 0.5) * beat - hand.time();
        hand.wait(std::min(off_beat, silent_beat));
        hand.click();
    }
    hand.glide(std::array{under(0.35F, 0.4F), under(0.2F, 1.1F)}, stroke_time / 2.0);
    hand.leave();
}

}  // namespace

double title_time(const Params& params) {
    return params.opening ? *params.opening : std::min(0.8 + static_cast<double>(params.caption.size()) / 50.0, 3.0);
}

double time_held(const Shape& shape, const Params& params) {
    return params.reading_time ? *params.reading_time : reading_time(shape);
}

Performance perform(std::span<const Rigging> passages, const Params& params, const Context& context) {
    Hand hand(context.canvas(), context.seed);
    const double beat = params.bpm > 0.0F ? 60.0 / params.bpm : silent_beat;
    const auto in_whole_beats = [&](double seconds) { return std::ceil(seconds / beat - 1e-6) * beat; };
    for (std::size_t passage = 0; passage < passages.size(); ++passage) {
        const Shape& shape = *passages[passage].shape;
        const double held = time_held(shape, params);
        const double title = passage == 0 ? title_time(params) : 0.0;
        const double silent = passage == 0 ? in_whole_beats(title + drum_from) : 0.0;
        const double length =
            std::max(silent + params.beats_per_passage * beat, in_whole_beats(title + held + least_folded));
        const double end = hand.time() + length;

        hand.begin_chapter(static_cast<int>(passage));
        hand.mark_poster(title + std::min<double>(held, drum_from));
        // The drum has the chain to itself first.
        const double spare = length - title - held - stroke_time - silent_beat;
        if (spare > 0.5 && !shape.lines.empty()) {
            hand.wait(title + held + 0.8 * spare);
            bend_chain(hand, shape, params, beat);
        }
        hand.wait(end - hand.time());
    }
    return hand.finish();
}

}  // namespace wm::sidechain
