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
    TickIndex playhead = 0;  // within the performance
    int chapter = -1;        // the last that was cued
    int passage = -1;        // the last that showed
    TickIndex last_touched = 0;
};

class Director {
  public:
    // The scene's pointer mode is set.
    explicit Director(const Scene& scene);

    void restart();

    void point(std::optional<Vec2> at);
    void queue(Happening what) { queued_.push_back(std::move(what)); }
    bool takes_pointer() const { return scene_.pointer == PointerMode::live || scene_.pointer == PointerMode::assist; }

    // Adds what comes from outside in this tick: the scene's events, and then the user's.
    void gather(TickIndex tick, std::vector<Happening>& happenings);
    // Once any settings among those are in place: moves the pointer, and adds cues and the performer's events.
    void direct(TickIndex tick, Cast& cast, std::vector<Happening>& happenings);

    Direction now;

  private:
    void change_hands(TickIndex tick, Cast& cast);
    void go_to(int passage, const Performance& performance);
    void perform(const Performance& performance, std::vector<Happening>& happenings);

    const Scene& scene_;
    bool scene_has_cues_;
    std::optional<Vec2> user_pointer_;
    bool user_acted_ = false;
    std::vector<Happening> queued_;
};

}  // namespace wm
