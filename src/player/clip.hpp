// One instance of an effect. It plays one title or a part of one or, in an untimed layer, each passage in turn.
#pragma once

#include "player/layer.hpp"

namespace wm {

// The timeline's clocks at the end of a tick. A frame is drawn `lag` ticks before that, where `lag` is 0 to 1.
struct Instant {
    TickIndex clock = 0;     // ticks on the scene's clock, which in a loop includes its preroll
    TickIndex in_lap = 0;    // ticks since time zero or, in a loop, since the lap began
    TickIndex playhead = 0;  // ticks into the schedule, which a cue can make jump
    float pulse = 0.0F;
    std::optional<Vec2> pointer{};  // in fractions of the frame
    float lag = 0.0F;
    TickIndex laps = 0;  // the ticks of the laps already played, if the layer loops and its scene does not

    double seconds(TickIndex ticks) const { return seconds_at(ticks) - lag / ticks_per_second; }
    CurveTime curve_time() const { return {seconds_at(in_lap), seconds(in_lap), seconds_at(laps)}; }
};

// The input that a clip receives in one tick.
struct TickInput {
    std::optional<Vec2> pointer_from{};
    std::span<const InputEvent> events{};
    std::span<const int> press_counts{};
    bool has_new_words = false;
};

// A copy of an effect's state, for a checkpoint.
struct ClipState {
    struct SavedPart {
        std::vector<std::byte> bytes;
        Device* device = nullptr;  // null if the part has no field
        FieldSpec spec{};
        std::optional<Rect> area{};
        std::vector<float> values{};
    };

    std::pair<std::optional<int>, std::int64_t> key;  // the key() of the clip's plan
    std::vector<SavedPart> parts;
};

class Clip {
    // The passage that the clip shows, and the next one. Without a story, one passage must leave before the next
    // enters.
    struct Turn {
        int passage = 0;
        int next = 0;
        TickIndex began = 0;
        std::optional<TickIndex> leaves{};
    };
    // State that the finishing stages need, which is saved along with the effect's own.
    struct Finish {
        Rect frame{};          // the panel's rectangle, which glides from one passage to the next under a story
        float stirred = 0.0F;  // 1 while the pointer is on the text, and for a while after
    };

  public:
    Clip(Layer& layer, const ClipPlan& planned);
    ~Clip();

    ClipPlan plan;  // only its times may change
    const EffectInfo& info;
    Effect& effect() const { return *effect_; }
    // These three are valid only after a call of `at`.
    const EffectSetup& setup() const { return *setup_; }
    Rect text_frame() const { return plan.title || effect_->story == nullptr ? text().frame : finish_.frame; }
    float stirred() const { return smoothstep(0.0F, 0.6F, finish_.stirred); }
    // False for a caption's line and for a counter's unchanged digits (unless solid), which are drawn as clean type.
    bool is_simulated() const { return !plan.is_line && (!plan.is_steady || info.is_solid); }

    // Resets the state to what it was before the first step. The effect's caches are kept.
    void rewind();
    // Runs the effect's first step, unless that has been run. `tick` is the next tick that the timeline will run.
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
        use(Moment{*context_, text(), progress, turn_.passage, now.seconds(now.clock), pulse_at(now), pointer_at(now)});
    }
    // Whether the clip shows in this frame. A frame lies between ticks, so a clip may exist but not be due yet.
    bool is_visible(const Instant& now);
    std::optional<int> showing(const Instant& now);
    // Whether an untimed clip would go on to the next passage of its own accord.
    bool wants_next(const Instant& now);

  private:
    // Both bring the clip's parameters and texts up to date, and return whether it has a text.
    bool update(const Instant& now);
    bool take_up_changes(const Instant& now);
    void load(const ClipState& state);
    void take_turns(const Instant& now, const TickInput& input);
    void run(TickIndex tick, const Instant& now, const TickInput& input, std::vector<OutputEvent>& outputs);
    const Text& text() const { return *texts_[plan.title ? 0 : turn_.passage]; }
    Progress progress_at(const Instant& now);
    float pulse_at(const Instant& now) const;
    std::optional<Vec2> pointer_at(const Instant& now) const;

    Layer& layer_;
    std::unique_ptr<Effect> effect_;
    State<Turn> turn_;
    State<Finish> finish_;
    ClipState blank_;
    SetupPtr setup_;
    std::uint32_t setup_revision_ = 0;
    Stagger stagger_;
    Layer::Version version_;
    Layer::Version layout_version_;
    std::optional<Context> context_;
    std::vector<TextPtr> texts_;
    TextPtr stepped_;  // the text of the last step; null before the first
    std::optional<Turns> turns_;
    CacheKey turns_key_;
};

// The autoplay script for an effect with no story. Each passage enters and is read, and the pointer then passes through
// it.
AutoplayScript usual_autoplay(const EffectInfo& effect, std::span<const TextPtr> texts, const Context& context,
                              const Pacing& pacing);

}  // namespace wm
