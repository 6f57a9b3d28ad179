// The Konami code and the achievements. Autoplay can earn none of them.
#pragma once

#include <bit>

#include "effects/vortex/vortex.hpp"

namespace wm::vortex {

// Part of the story's state.
class VortexSecrets {
  public:
    // Follows the keys pressed in this tick, and returns whether one of them completed the code.
    bool hear(const Step& s) {
        bool is_complete = false;
        for (const InputEvent& input : s.inputs) {
            const auto* key = std::get_if<KeyPress>(&input);
            if (key == nullptr) continue;
            if (key->action == code[code_keys_]) {
                ++code_keys_;
            } else if (key->action == code[0]) {
                code_keys_ = code_keys_ == 2 ? 2 : 1;  // a third "up" still leaves two
            } else {
                code_keys_ = 0;
            }
            is_complete = is_complete || code_keys_ == code.size();
            code_keys_ %= code.size();
        }
        if (is_complete) award(s, old_code);
        return is_complete;
    }

    void saw_by_choice(const Step& s, int pattern) {
        patterns_seen_ |= std::uint64_t{1} << pattern;
        if (std::popcount(patterns_seen_) >= patterns_to_collect) award(s, collector);
    }

    // Awards the achievements for the pointer and the modifiers. `centre` is the centre of the patterns.
    void watch(const Step& s, Vec2 centre, int ripples, bool has_all_modifiers) {
        if (s.click() && ripples == most_ripples) award(s, downpour);
        if (!std::exchange(had_all_modifiers_, has_all_modifiers) && has_all_modifiers) award(s, full_stack);

        const Vec2 from = Vec2{s.stroke.x, s.stroke.y} - centre;
        const Vec2 to = Vec2{s.stroke.z, s.stroke.w} - centre;
        ticks_in_the_eye_ = s.pointer && length(to) < eye_radius ? std::min(ticks_in_the_eye_ + 1, ticks_to_rest) : 0;
        if (ticks_in_the_eye_ == ticks_to_rest) award(s, eye_of_the_storm);
        stirred_ = s.pointer ? stirred_ + std::atan2(from.x * to.y - from.y * to.x, dot(from, to)) : 0.0F;
        if (std::abs(stirred_) >= three_turns) award(s, stirrer);
    }

  private:
    enum Achievement : std::uint8_t { old_code, downpour, full_stack, eye_of_the_storm, stirrer, collector };

    static constexpr std::array names{"old-code", "downpour", "full-stack", "eye-of-the-storm", "stirrer", "collector"};
    static constexpr std::array code{"up", "up", "down", "down", "left", "right", "left", "right", "b", "a"};
    static constexpr float eye_radius = 0.06F;
    static constexpr int ticks_to_rest = 4 * 60;
    static constexpr float three_turns = 6.0F * std::numbers::pi_v<float>;
    static constexpr int patterns_to_collect = 12;

    void award(const Step& s, Achievement achievement) {
        const std::uint32_t bit = 1U << achievement;
        if ((awarded_ & bit) == 0) s.emit({"achievement", names[achievement]});
        awarded_ |= bit;
    }

    std::uint32_t awarded_ = 0;
    std::uint64_t patterns_seen_ = 0;
    std::size_t code_keys_ = 0;      // how many keys of the code have been pressed correctly so far
    bool had_all_modifiers_ = true;  // so that a scene that starts with them earns nothing
    int ticks_in_the_eye_ = 0;
    float stirred_ = 0.0F;  // radians round the centre, since the pointer came
};

}  // namespace wm::vortex
