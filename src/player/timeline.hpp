// Takes a layer through its scene, tick by tick, forwards or backwards. It creates each clip when that is due, and a
// seek skips the clips that end before its target.
#pragma once

#include "player/checkpoints.hpp"
#include "player/loop_blend.hpp"
#include "player/prepared_scene.hpp"
#include "player/recorder.hpp"

namespace wm {

class Timeline {
  public:
    explicit Timeline(PreparedLayer prepared);
    Timeline(const Timeline&) = delete;

    const LayerScene& source() const { return prepared_; }
    const Scene& scene() const { return prepared_.scene; }
    const PlayerOptions& options() const { return prepared_.options; }

    // Goes back to time zero, at which the scene's clock has already run for `lead` ticks.
    void rewind(TickIndex lead = 0);
    void run_to(TickIndex target);
    // Runs one tick, and leaves its events in `outputs`.
    void step();
    // Queues the user's input. The state then no longer follows from the scene alone, so checkpoints are not used.
    void interrupt(InputEvent what);
    // Does what ScenePlayer::cut_hold does, in seconds at speed 1.
    double cut_hold();
    // Applies the queued changes of settings, using ticks that advance the scene's clock but not the schedule.
    void show_changes();
    // Runs one tick that advances the clock but not the schedule, so that the clips pick up a new layout of their text.
    void step_in_place();

    // The ticks since time zero, including the wait of a layer that begins late.
    TickIndex ticks() const { return waited_ + ticks_; }
    // Whether the layer shows in a frame that is `lag` ticks before the end of the last tick.
    bool has_begun(float lag) const;
    // The number of ticks in which anything was simulated.
    std::int64_t ticks_run() const { return ticks_run_; }
    Instant now(float lag = 0.0F) const;
    std::span<const std::unique_ptr<Clip>> clips() const { return clips_; }
    // The passage that is showing.
    std::optional<int> passage() const;
    // The last title to have begun, `lag` ticks ago, or else the first title. There is none in an untimed layer.
    std::optional<int> latest_title(float lag) const;
    // Adds the effect's readings. They come from the latest clip or, between titles, from a clip whose title has left.
    void read(Value& readings);

  private:
    PreparedLayer prepared_;  // declared before the members that refer to it

  public:
    Layer* const layer;
    Settings first_settings;  // the settings at time zero, with the user's changes, which a seek does not undo
    InputRouter router;
    Checkpoints checkpoints;
    std::optional<Recorder> recorder;
    std::vector<OutputEvent> outputs;

  private:
    // What has happened to the layer since the clips were last brought into step with it.
    struct Changes {
        bool has_new_settings = false;
        bool has_new_words = false;
        bool has_jumped = false;  // the playhead has jumped
    };

    void tick(bool simulates = true);
    Changes change_settings(bool from_first);
    // Creates and drops clips to match the schedule. Returns false if a clip is missing because its start was skipped.
    bool choose_clips(Changes changes);
    void step_clips(std::optional<Vec2> pointer_from, Changes changes);
    void skip_toward(TickIndex target);
    void restore(const Checkpoint& saved);
    void preroll();

    const TickIndex delay_;  // ticks before the layer begins
    TickIndex waited_ = 0;
    std::vector<ClipPlan> plans_;
    std::vector<std::unique_ptr<Clip>> clips_;  // in the order of their plans
    std::unique_ptr<Clip> spent_;               // a finished clip, which gives the readings between titles
    LoopBlend loop_blend_;
    TickIndex ticks_ = 0;
    TickIndex lead_ = 0;
    std::int64_t ticks_run_ = 0;
    bool is_interrupted_ = false;
    bool has_all_clips_ = true;  // false while a seek has left out clips that end before its target
    std::vector<InputEvent> inputs_;
};

}  // namespace wm
