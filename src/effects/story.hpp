// An effect's own way of setting its passages and of going from one to the next. Without one, the player sets each in
// the box, and has them enter and leave in turn.
#pragma once

#include "effects/toolkit/autoplay.hpp"
#include "effects/toolkit/typesetting.hpp"

namespace wm {

// What a scene's duration and loop ask of autoplay.
struct Pacing {
    double pace = 1.0;      // multiplies autoplay's times
    bool is_brief = false;  // time is short, so autoplay leaves out what it can
    bool loops = false;     // the end leads into the beginning, so there is no opening

    // How many times faster than usual autoplay runs. Rates are multiplied by it, so that quick strokes do as much.
    float haste() const { return static_cast<float>(std::max(1.0 / pace, 1.0)); }
};

// An effect derives from it too, in a file of its own. In an untimed layer such an effect is handed each passage at
// once, with its progress at 1, and makes the change itself.
class Story {
  public:
    virtual ~Story() = default;

    // These three depend on the parameters alone, and not on the state.
    // May add passages after the user's, such as a finale.
    virtual Status add_passages(const Typesetting& /*setting*/, std::vector<Passage>& /*passages*/) const { return {}; }
    // Lays out one passage. It may instead return an error that says what would fit.
    virtual Result<TextPtr> typeset(const Typesetting& setting, int passage) const {
        return text_of(setting.set(passage));
    }
    // Writes the automatic pointer's script for an untimed layer, with a chapter for each of `texts`.
    virtual AutoplayScript autoplay(const Context& context) const = 0;

    // These two are asked only in an untimed layer, after a step.
    // Whether its own rule would move on to the next passage. Autoplay and recordings overrule it.
    virtual bool wants_next(const Moment& /*moment*/) const { return false; }
    // The passage that is showing, if any.
    virtual std::optional<int> showing(const Moment& moment) const { return moment.passage; }

    // Changes the hint's words or its delay to suit the state.
    virtual void suit_hint(Hint& /*hint*/) const {}

    // The player keeps these up to date.
    Pacing pacing;
    std::vector<TextPtr> texts;  // every passage in an untimed layer; in a title, only that title's
    int passage_count = 0;       // in the whole layer
};

}  // namespace wm
