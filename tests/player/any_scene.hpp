// Random scenes for an effect, from its table alone. They favour the ends of each range, where faults lie.
#pragma once

#include <cstdint>
#include <span>

#include "core/scene.hpp"
#include "effects/registry.hpp"

namespace wm {

// Seconds within which all of a scene's track and events lie.
inline constexpr double any_scene_span = 2.0;

// One seed gives the same draws with any standard library.
class Dice {
  public:
    explicit Dice(std::uint32_t seed) : seed_(seed) {}

    double between(double low, double high);
    int below(int count) { return static_cast<int>(between(0.0, count)); }
    bool one_in(int count) { return below(count) == 0; }
    // Either end, or anything between.
    double within(Range range);

    template <typename List>
    auto one_of(const List& list) {
        return std::data(list)[below(static_cast<int>(std::size(list)))];
    }

  private:
    std::uint32_t seed_;
    std::uint32_t draws_ = 0;
};

// Small, and of any shape that the limits allow.
Size any_size(Dice& dice);
// In fractions of the frame.
Vec2 any_place(Dice& dice);
// The effect may refuse it, as when the text cannot fit.
InputEvent any_input(const EffectInfo& effect, Dice& dice);
Scene any_scene(const EffectInfo& effect, Dice& dice);

}  // namespace wm
