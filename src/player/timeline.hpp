// Takes a layer through its scene, tick by tick, forwards or backwards. It makes each clip when its time comes, and
// simulates no clip that cannot be seen at the time that it is asked for.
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

    // To time zero, at which the scene's clock has already run for `lead` ticks.
    void rewind(TickIndex lead = 0);
    void run_to(TickIndex target);
    // One tick, whose events are left in `outputs`.
    void step();
    // Queues what the user has sent. No state from then on is the scene's own, so none is gone back to.
    void interrupt(InputEvent what);
    // As ScenePlayer's, in seconds at speed 1.
    double cut_hold();
    // Takes up the queued changes of settings, by ticks that move only the scene's clock.
    void show_changes();
    // One such tick, in which clips take up text that has been set anew.
    void step_in_place();

    // Since time zero, which for a layer that begins late includes its wait.
    TickIndex ticks() const { return waited_ + ticks_; }
    // Whether the layer shows in a frame that is `lag` ticks before the end of the last.
    bool has_begun(float lag) const;
    // In which anything was simulated.
    std::int64_t ticks_run() const { return ticks_run_; }
    Instant now(float lag = 0.0F) const;
    std::span<const std::unique_ptr<Clip>> clips() const { return clips_; }
    // The one that is showing.
    std::optional<int> passage() const;
    // The last to have begun in a frame that is `lag` ticks early, or else the first. None in an untimed layer.
    std::optional<int> latest_title(float lag) const;
    // The effect's readings: of the latest clip or, between titles, of one that has left.
    void read(Value& readings);

  private:
    PreparedLayer prepared_;  // before the members that refer to it

  public:
    Layer* const layer;
    Settings first_settings;  // with all that the user has sent, which a seek does not undo
    InputRouter router;
    Checkpoints checkpoints;
    std::optional<Recorder> recorder;
    std::vector<OutputEvent> outputs;

  private:
    // What has happened to the layer since the clips were last brought into step with it.
    struct Upset {
        bool has_new_settings = false;
        bool has_new_words = false;
        bool has_jumped = false;  // the playhead has
    };

    void tick(bool simulates = true);
    Upset change_settings(bool from_first);
    // Says whether every clip that should be there is.
    bool choose_clips(Upset upset);
    void step_clips(std::optional<Vec2> pointer_from, Upset upset);
    void skip_toward(TickIndex target);
    void restore(const Checkpoint& saved);
    void preroll();

    const TickIndex delay_;  // before the layer begins
    TickIndex waited_ = 0;
    std::vector<ClipPlan> plans_;
    std::vector<std::unique_ptr<Clip>> clips_;  // in the order of their plans
    std::unique_ptr<Clip> spent_;               // for readings between titles
    LoopBlend loop_blend_;
    TickIndex ticks_ = 0;
    TickIndex lead_ = 0;
    std::int64_t ticks_run_ = 0;
    bool is_interrupted_ = false;
    bool has_all_clips_ = true;  // a skip leaves out those that end before its target
    std::vector<InputEvent> inputs_;
};

}  // namespace wm
