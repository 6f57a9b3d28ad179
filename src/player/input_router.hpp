// Decides, tick by tick, who moves the pointer and what happens: the scene, the user or autoplay.
#pragma once

#include "player/layer.hpp"

namespace wm {

// It is part of every checkpoint.
struct RouterState {
    std::optional<Vec2> pointer{};  // at the end of the last tick, in fractions of the frame
    bool autoplays = false;
    TickIndex playhead = 0;   // within the schedule
    int chapter = -1;         // the last that was cued
    int passage = 0;          // the last that showed
    TickIndex untouched = 0;  // ticks since the user last acted
    float pulse = 0.0F;       // of the last beat, at the end of the last tick
    float pulse_fading = 0.0F;
    TickIndex since_beat = 60;
    // On the scene's clock, for the hint.
    std::optional<TickIndex> first_touch{};
    std::optional<TickIndex> first_click{};
    std::vector<int> press_counts{};  // of each of the effect's actions
};

class InputRouter {
  public:
    // No beat leaves a trace after this many ticks.
    static constexpr TickIndex memory = 360;

    // The scene's pointer mode is set. The beats' ticks are of output.
    InputRouter(const Scene& scene, Layer& layer, std::vector<Event> beats);

    void restart();
    // Puts the track back to its start and, with `cuts`, autoplay to where a loop is cut.
    void begin_lap(bool cuts, std::vector<InputEvent>& inputs);

    void point(std::optional<Vec2> at);
    bool takes_pointer() const { return scene_.pointer == PointerMode::live || scene_.pointer == PointerMode::assist; }
    std::vector<InputEvent> queued;  // by the user, for the next tick

    // In a loop, ticks here count from the start of the lap.
    // Adds what comes from outside in this tick: the scene's events, and then the user's.
    void gather(TickIndex tick, std::vector<InputEvent>& inputs);
    // Once any settings among those are in place: moves the pointer, and adds cues and autoplay's events.
    void route(TickIndex tick, bool wants_next, std::vector<InputEvent>& inputs);
    // Moves the playhead on by a tick, with the cue, the events and the pointer that the schedule has there.
    void follow_script(std::vector<InputEvent>& inputs);
    // Adds the beats of the scene's audio, which no recording keeps, and takes note of beats, keys and clicks.
    void listen(TickIndex tick, TickIndex clock, std::vector<InputEvent>& inputs);

    // How many ticks from this one on have no input that still matters `memory` ticks later, in a timed layer.
    TickIndex quiet_ticks(TickIndex tick) const;
    // Passes over that many, or fewer. The state is right again after `memory` more ticks have been routed.
    void skip(TickIndex ticks);

    RouterState now;

  private:
    void take_turns_with_user();
    void go_to(int passage);

    const Scene& scene_;
    Layer& layer_;
    std::vector<Event> beats_;
    std::vector<TickIndex> lasting_inputs_;  // the ticks of the scene's that are remembered, in order
    bool scene_has_cues_ = false;
    std::optional<Vec2> user_pointer_;
    bool user_acted_ = false;
};

}  // namespace wm
