// A story is an effect's own way of laying out its passages and of going from one to the next. Without a story, the
// player lays out each passage in the box, and has them enter and leave in turn.
#pragma once

#include "effects/toolkit/autoplay.hpp"
#include "effects/toolkit/typesetting.hpp"

namespace wm {

// What a scene's duration and loop ask of autoplay.
struct Pacing {
    double pace = 1.0;      // multiplies autoplay's times
    bool is_brief = false;  // time is short, so autoplay leaves out what it can
    bool loops = false;     // the end leads into the beginning, so there is no opening

    // How many times faster than usual autoplay runs, and at least 1. Effects multiply their rates by it, so that a
    // hurried stroke of the pointer achieves as much as a usual one.
    float haste() const { return static_cast<float>(std::max(1.0 / pace, 1.0)); }
};

// An effect with a story derives from this class as well, in a file of its own. In an untimed layer the player hands
// such an effect each new passage with its entrance already complete, and the effect animates the change itself.
class Story {
  public:
    virtual ~Story() = default;

    // The next three methods may depend on the parameters, but not on the state.
    // May add passages after the user's, such as a finale.
    virtual Status add_passages(const Typesetting& /*setting*/, std::vector<Passage>& /*passages*/) const { return {}; }
    // Lays out one passage. It may instead return an error that says what would fit.
    virtual Result<TextPtr> typeset(const Typesetting& setting, int passage) const {
        return text_of(setting.set(passage));
    }
    // Writes the automatic pointer's script for an untimed layer, with a chapter for each of `texts`.
    virtual AutoplayScript autoplay(const Context& context) const = 0;

    // The player calls the next two methods only in an untimed layer, after a step.
    // Whether the story is ready to move on to the next passage. Autoplay and recordings overrule this.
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
