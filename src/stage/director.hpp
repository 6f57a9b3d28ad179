// Decides, tick by tick, who moves the pointer and what happens: the scene, the user or the performer.
#pragma once

#include <optional>
#include <vector>

#include "core/scene.hpp"
#include "stage/cast.hpp"

namespace wm {

// Where the director is. It is part of every checkpoint.
struct Direction {
    std::optional<Vec2> pointer{};  // at the end of the last tick, in fractions of the frame
    bool performing = false;
    TickIndex playhead = 0;   // within the performance
    int chapter = -1;         // the last that was cued
    int passage = -1;         // the last that showed
    TickIndex untouched = 0;  // ticks since the user last acted
    float pulse = 0.0F;       // of the last beat, at the end of the last tick
    float pulse_fading = 0.0F;
    TickIndex since_beat = 60;
};

class Director {
  public:
    // The scene's pointer mode is set. The beats' ticks are of output.
    Director(const Scene& scene, std::vector<Event> beats);

    void restart();
    // Puts the track back to its start and, with `to_seam`, the performer to where a loop is cut.
    void begin_lap(Cast& cast, bool to_seam, std::vector<Happening>& happenings);

    void point(std::optional<Vec2> at);
    void queue(Happening what) { queued_.push_back(std::move(what)); }
    bool takes_pointer() const { return scene_.pointer == PointerMode::live || scene_.pointer == PointerMode::assist; }

    // In a loop, ticks here count from the start of the lap.
    // Adds what comes from outside in this tick: the scene's events, and then the user's.
    void gather(TickIndex tick, std::vector<Happening>& happenings);
    // Once any settings among those are in place: moves the pointer, and adds cues and the performer's events.
    void direct(TickIndex tick, Cast& cast, std::vector<Happening>& happenings);
    // Adds the beats of the scene's audio, which no recording keeps, and lets any beat set the pulse.
    void listen(TickIndex tick, std::vector<Happening>& happenings);
    // Tells the effect of the title and the pulse, `lag` ticks before the end of the last tick.
    void present(Cast& cast, float lag = 0.0F) const;

    Direction now;

  private:
    void change_hands(Cast& cast);
    void go_to(int passage, const Performance& performance);
    void perform(const Performance& performance, bool repeats, std::vector<Happening>& happenings);

    const Scene& scene_;
    std::vector<Event> beats_;
    bool scene_has_cues_;
    std::optional<Vec2> user_pointer_;
    bool user_acted_ = false;
    std::vector<Happening> queued_;
};

}  // namespace wm
