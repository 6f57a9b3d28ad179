// Takes a cast through a scene, tick by tick, forwards or backwards.
#pragma once

#include "stage/cast.hpp"
#include "stage/checkpoints.hpp"
#include "stage/director.hpp"
#include "stage/opening.hpp"
#include "stage/recorder.hpp"
#include "stage/seam.hpp"

namespace wm {

class Runner {
  public:
    // The scene, as open_scene left it, and the options must outlive the runner.
    Runner(const Scene& scene, const StageOptions& options, Opening opening);

    // To time zero, at which the effect's own clock has already run for `lead` ticks.
    void rewind(TickIndex lead = 0);
    void run_to(TickIndex target);
    // The effect's signals are left in its context.
    void step();

    // Since time zero.
    TickIndex ticks() const { return ticks_; }
    // The effect's own time, which in a loop includes the laps that it ran before time zero.
    double clock() const { return seconds_at(lead_ + ticks_); }
    std::int64_t ticks_run() const { return ticks_run_; }
    // The one that is showing.
    std::optional<int> passage() const;

    // Queues what the user has sent. No state from then on is the scene's own, so none is gone back to.
    void interrupt(Happening what);

    const std::unique_ptr<Cast> cast;
    Settings first_settings;  // with all that the user has sent, which a seek does not undo
    Director director;
    Checkpoints checkpoints;
    std::optional<Recorder> recorder;

  private:
    void tick();
    void change_settings(bool from_first);
    void run_up();

    const Scene& scene_;
    const StageOptions& options_;
    Seam seam_;
    TickIndex ticks_ = 0;
    TickIndex lead_ = 0;
    std::int64_t ticks_run_ = 0;
    bool interrupted_ = false;
    std::vector<Happening> happenings_;
};

}  // namespace wm
