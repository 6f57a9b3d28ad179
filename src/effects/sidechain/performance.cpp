#include "effects/sidechain/performance.hpp"

#include "effects/toolkit/hand.hpp"

namespace wm::sidechain {
namespace {

constexpr double silent_beat = 0.5;   // seconds that a beat counts for where there is no tempo
constexpr double least_folded = 1.0;  // seconds of each passage
constexpr int fewest_beats = 4;       // of each, where time is short
constexpr double stroke_time = 2.2;

// Up under the last line, along it against the wave, and away.
void bend_chain(Hand& hand, const Shape& shape, const Params& params, double tempo) {
    const TextLine& line = shape.lines.back();
    const float reach = params.pointer_radius * shape.em;
    const auto under = [&](float part, float depth) {
        return Vec2{line.ink.x + line.ink.width * (line.right_to_left ? 1.0F - part : part),
                    line.ink.centre().y + depth * reach};
    };
    hand.glide(std::array{under(0.9F, 1.1F), under(0.68F, 0.4F), under(0.5F, 0.25F)}, stroke_time / 2.0);
    // Between two beats, so that its wave and the drum's are on the chain together. It must not start a title card
    // that waits, or add to music that drives the chain.
    if (tempo > 0.0 && !params.wait) {
        const double off_beat = (std::ceil(hand.time() * tempo - 0.5) + 0.5) / tempo - hand.time();
        hand.wait(std::min(off_beat, silent_beat));
        hand.click();
    }
    hand.glide(std::array{under(0.35F, 0.4F), under(0.2F, 1.1F)}, stroke_time / 2.0);
    hand.leave();
}

}  // namespace

double tempo_of(const Params& params, const Context& context) {
    return context.has_music ? 0.0 : context.lap.rate(params.bpm / 60.0);
}

double title_time(const Params& params) {
    return params.opening ? *params.opening : std::min(0.8 + static_cast<double>(params.caption.size()) / 50.0, 3.0);
}

double time_held(const Shape& shape, const Params& params) {
    return params.reading_time ? *params.reading_time : reading_time(shape);
}

Performance perform(std::span<const Rigging> passages, const Params& params, const Context& context) {
    Hand hand(context.canvas(), context.seed);
    const double tempo = tempo_of(params, context);
    const double beat = tempo > 0.0 ? 1.0 / tempo : silent_beat;
    const auto in_whole_beats = [&](double seconds) { return std::ceil(seconds / beat - 1e-6) * beat; };
    const int beats = context.brief ? std::min(params.beats_per_passage, fewest_beats) : params.beats_per_passage;
    // The tempo keeps its pace, so a passage gains or loses whole beats.
    double unpaced_end = 0.0;
    for (std::size_t passage = 0; passage < passages.size(); ++passage) {
        const Shape& shape = *passages[passage].shape;
        const bool opens = passage == 0 && !context.loops;
        const double held = time_held(shape, params);
        const double title = opens ? title_time(params) : 0.0;
        const double silent = opens ? in_whole_beats(title + drum_from) : 0.0;
        unpaced_end += std::max(silent + beats * beat, in_whole_beats(title + held + least_folded));
        const double end = std::max(std::round(unpaced_end * context.pace / beat) * beat, hand.time() + beat);

        hand.begin_chapter(static_cast<int>(passage));
        hand.mark_poster((title + std::min<double>(held, drum_from)) / context.haste());
        // The drum has the chain to itself first.
        const double flat = (title + held) / context.haste();
        const double spare = end - hand.time() - flat - stroke_time - silent_beat;
        if (spare > 0.5 && !shape.lines.empty()) {
            hand.wait(flat + 0.8 * spare);
            bend_chain(hand, shape, params, tempo);
        }
        hand.wait(end - hand.time());
    }
    Performance performance = hand.finish();
    performance.seam = std::min(in_whole_beats(arriving_time), performance.length - beat);
    return performance;
}

}  // namespace wm::sidechain
