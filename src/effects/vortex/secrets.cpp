#include "effects/vortex/secrets.hpp"

#include <bit>
#include <utility>

namespace wm::vortex {
namespace {

constexpr std::array code{up_action.name,    up_action.name,   down_action.name,  down_action.name, left_action.name,
                          right_action.name, left_action.name, right_action.name, b_action.name,    a_action.name};
constexpr std::array achievement_names{"old-code",         "downpour", "full-stack",
                                       "eye-of-the-storm", "stirrer",  "collector"};

constexpr float eye_radius = 0.06F;
constexpr int ticks_to_rest = 4 * 60;
constexpr float three_turns = 6.0F * std::numbers::pi_v<float>;
constexpr int patterns_to_collect = 12;

}  // namespace

bool Secrets::hear(std::string_view action, std::vector<Signal>& signals) {
    if (action == code[code_keys_]) {
        ++code_keys_;
    } else if (action == code[0]) {
        code_keys_ = code_keys_ == 2 ? 2 : 1;  // a third "up" still leaves two
    } else {
        code_keys_ = 0;
    }
    if (code_keys_ < static_cast<int>(code.size())) return false;
    code_keys_ = 0;
    award(old_code, signals);
    return true;
}

void Secrets::saw_by_choice(int pattern, std::vector<Signal>& signals) {
    patterns_seen_ |= std::uint64_t{1} << pattern;
    if (std::popcount(patterns_seen_) >= patterns_to_collect) award(collector, signals);
}

void Secrets::watch(const Tick& tick, Vec2 centre, int ripples, bool all_modifiers, std::vector<Signal>& signals) {
    const bool clicked =
        std::ranges::any_of(tick.happenings, [](const Happening& what) { return std::holds_alternative<Click>(what); });
    if (clicked && ripples == most_ripples) award(downpour, signals);
    if (!std::exchange(had_all_modifiers_, all_modifiers) && all_modifiers) award(full_stack, signals);

    if (!tick.pointer) {
        ticks_in_the_eye_ = 0;
        stirred_ = 0.0F;
        return;
    }
    const Vec2 from = tick.pointer->from - centre;
    const Vec2 to = tick.pointer->to - centre;
    ticks_in_the_eye_ = length(to) < eye_radius ? std::min(ticks_in_the_eye_ + 1, ticks_to_rest) : 0;
    if (ticks_in_the_eye_ == ticks_to_rest) award(eye_of_the_storm, signals);
    stirred_ += std::atan2(from.x * to.y - from.y * to.x, dot(from, to));
    if (std::abs(stirred_) >= three_turns) award(stirrer, signals);
}

void Secrets::award(Achievement achievement, std::vector<Signal>& signals) {
    const std::uint32_t bit = 1U << achievement;
    if ((awarded_ & bit) == 0) signals.push_back({"achievement", achievement_names[achievement]});
    awarded_ |= bit;
}

}  // namespace wm::vortex
