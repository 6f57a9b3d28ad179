// One effect at work on one title or, in an untimed layer, on each passage in turn.
#pragma once

#include "player/layer.hpp"

namespace wm {

// Where the timeline stands: at the end of a tick, or for a frame, `lag` ticks before that.
struct Instant {
    TickIndex clock = 0;     // ticks on the scene's clock, which in a loop includes its preroll
    TickIndex in_lap = 0;    // since time zero, or since the lap began
    TickIndex playhead = 0;  // within the schedule
    float pulse = 0.0F;
    std::optional<Vec2> pointer{};  // in fractions of the frame
    float lag = 0.0F;

    double seconds(TickIndex ticks) const { return seconds_at(ticks) - lag / ticks_per_second; }
    CurveTime curve_time() const { return {seconds_at(in_lap), seconds(in_lap)}; }
};

// What comes from outside in one tick.
struct TickInput {
    std::optional<Vec2> pointer_from{};
    std::span<const InputEvent> events{};
    std::span<const int> press_counts{};
    bool has_new_words = false;
};

// The parts of an effect, copied.
struct ClipState {
    struct SavedPart {
        std::vector<std::byte> bytes;
        Device* device = nullptr;  // none where the part has no field
        FieldSpec spec{};
        std::optional<Rect> area{};
        std::vector<float> values{};
    };

    std::optional<int> title;
    std::vector<SavedPart> parts;
};

class Clip {
    // Which passage it has. Under an effect with no story, one must leave before the next enters.
    struct Turn {
        int passage = 0;
        int next = 0;
        TickIndex began = 0;
        std::optional<TickIndex> leaves{};
    };

  public:
    Clip(Layer& layer, std::optional<int> title_number);
    ~Clip();

    const std::optional<int> title;  // its place in the schedule
    Effect& effect() const { return *effect_; }

    // Back to before its first step. What the effect has cached is kept.
    void rewind();
    // Runs the first step, unless it has been run. `tick` is the next one.
    void start(TickIndex tick, const Instant& now, std::span<const int> press_counts,
               std::vector<OutputEvent>& outputs);
    // Runs the tick that ends now.
    void step(const Instant& now, const TickInput& input, std::vector<OutputEvent>& outputs);

    ClipState save() const;
    void restore(const ClipState& state, const Instant& now);

    // Calls use(const Moment&), unless the clip's text could not be set.
    template <typename Use>
    void at(const Instant& now, const Use& use) {
        if (!update(now)) return;
        const Progress progress = progress_at(now);
        use(Moment{*context_, text(), progress, turn_.passage, now.seconds(now.clock), now.pulse, pointer_at(now)});
    }
    std::optional<int> showing(const Instant& now);
    // Whether an untimed clip would go on to the next passage of its own accord.
    bool wants_next(const Instant& now);

  private:
    // Takes up the layer's parameters and texts. Says whether there is a text.
    bool update(const Instant& now);
    void load(const ClipState& state);
    void take_turns(const Instant& now, const TickInput& input);
    void run(TickIndex tick, const Instant& now, const TickInput& input, std::vector<OutputEvent>& outputs);
    const Text& text() const { return *texts_[title ? 0 : turn_.passage]; }
    Progress progress_at(const Instant& now);
    std::optional<Vec2> pointer_at(const Instant& now) const;

    Layer& layer_;
    std::unique_ptr<Effect> effect_;
    State<Turn> turn_;
    ClipState blank_;
    Layer::Version version_;
    Layer::Version layout_version_;
    std::optional<Context> context_;
    std::vector<TextPtr> texts_;
    TextPtr stepped_;  // the text of the last step; null before the first
    Cached<Turns> turns_;
};

// For an effect with no story. Each passage enters and is read, and the pointer then passes through it.
AutoplayScript usual_autoplay(const EffectInfo& effect, std::span<const TextPtr> texts, const Context& context,
                              const Pacing& pacing);

}  // namespace wm
