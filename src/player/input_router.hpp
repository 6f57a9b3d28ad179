// Decides, tick by tick, whether the scene, the user or autoplay moves the pointer and supplies the events.
#pragma once

#include "player/layer.hpp"

namespace wm {

// The router's state, which every checkpoint includes.
struct RouterState {
    std::optional<Vec2> pointer{};  // at the end of the last tick, in fractions of the frame
    bool autoplays = false;
    TickIndex playhead = 0;   // ticks into the schedule
    int chapter = -1;         // the last chapter that was cued
    int passage = 0;          // the last passage that showed
    TickIndex untouched = 0;  // ticks since the user last acted
    float pulse = 0.0F;       // the last beat's fading strength, at the end of the last tick
    float pulse_fading = 0.0F;
    TickIndex since_beat = 60;
    // When the first touch and the first click came, on the scene's clock. The hint fades after them.
    std::optional<TickIndex> first_touch{};
    std::optional<TickIndex> first_click{};
    std::vector<int> press_counts{};  // how many times each of the effect's actions has been pressed
};

class InputRouter {
  public:
    // A beat has no effect on the state after this many ticks.
    static constexpr TickIndex memory = 360;

    // The scene's pointer mode must not be `unset`. The beats' ticks are in output time.
    InputRouter(const Scene& scene, Layer& layer, std::vector<Event> beats);

    void restart();
    // Starts a loop's next lap, which rewinds the pointer's track. With `cuts`, autoplay also jumps to the moment at
    // which a loop starts.
    void begin_lap(bool cuts, std::vector<InputEvent>& inputs);

    void point(std::optional<Vec2> at);
    bool takes_pointer() const { return scene_.pointer == PointerMode::live || scene_.pointer == PointerMode::assist; }
    std::vector<InputEvent> queued;  // what the user has sent, for the next tick

    // In a loop, the `tick` of these methods counts from the start of the lap. This one adds the tick's outside input:
    // the scene's events, and then the user's.
    void gather(TickIndex tick, std::vector<InputEvent>& inputs);
    // Moves the pointer, and adds cues and autoplay's events. Call it after applying any settings among the inputs.
    void route(TickIndex tick, bool wants_next, std::vector<InputEvent>& inputs);
    // Moves the playhead on by a tick, with the cue, the events and the pointer that the schedule has there.
    void follow_script(std::vector<InputEvent>& inputs);
    // Adds the beats of the scene's audio, which recordings do not store. It then updates the pulse, the key counts and
    // the times of the first touch and click.
    void listen(TickIndex tick, TickIndex clock, std::vector<InputEvent>& inputs);

    // For a timed layer, how many ticks from this one can be skipped. None of them has an input that still matters
    // `memory` ticks later.
    TickIndex quiet_ticks(TickIndex tick) const;
    // Skips at most quiet_ticks() ticks. The state is correct again after `memory` more ticks have been routed.
    void skip(TickIndex ticks);

    RouterState now;

  private:
    void take_turns_with_user();
    void go_to(int passage);

    const Scene& scene_;
    Layer& layer_;
    std::vector<Event> beats_;
    std::vector<TickIndex> lasting_inputs_;  // the ticks of the scene's inputs that have a lasting effect, in order
    bool scene_has_cues_ = false;
    std::optional<Vec2> user_pointer_;
    bool user_acted_ = false;
};

}  // namespace wm
