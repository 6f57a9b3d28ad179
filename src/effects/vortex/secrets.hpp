// The Konami code and the achievements. The performer can earn none of them.
#pragma once

#include "effects/vortex/grid.hpp"

namespace wm::vortex {

// Part of the state.
class Secrets {
  public:
    // Says whether this key completed the code.
    bool hear(std::string_view action, std::vector<Signal>& signals);
    void saw_by_choice(int pattern, std::vector<Signal>& signals);
    // `centre` is the patterns'.
    void watch(const Tick& tick, Vec2 centre, int ripples, bool all_modifiers, std::vector<Signal>& signals);

  private:
    enum Achievement : std::uint8_t { old_code, downpour, full_stack, eye_of_the_storm, stirrer, collector };

    void award(Achievement achievement, std::vector<Signal>& signals);

    std::uint32_t awarded_ = 0;
    std::uint64_t patterns_seen_ = 0;
    int code_keys_ = 0;              // how many are right so far
    bool had_all_modifiers_ = true;  // so that a scene that starts with them earns nothing
    int ticks_in_the_eye_ = 0;
    float stirred_ = 0.0F;  // radians round the centre, since the pointer came
};

}  // namespace wm::vortex
