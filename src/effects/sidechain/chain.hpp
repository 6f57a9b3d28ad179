// The physics: a taut string of Verlet links for each line. It runs in ticks, and in spacings, with the links evenly
// spaced and x in the direction of reading, so that narrow letters and spaces do not reflect the wave.
#pragma once

#include <array>

#include "effects/sidechain/params.hpp"
#include "effects/sidechain/rigging.hpp"

namespace wm::sidechain {

inline constexpr double breezes_a_second = 0.28;

// Places are measured from the link's home.
struct Node {
    Vec2 at;
    Vec2 before;     // one sub-step ago
    Vec2 last_tick;  // for drawing between ticks
    float pulse = 0.0F;
    float last_pulse = 0.0F;
};

struct Motion {
    std::array<Node, most_links> nodes{};
    // A kick is a quick push and a slow pull of the same impulse. These are the parts of them still to come, in kicks.
    float push = 0.0F;
    float pull = 0.0F;
    float gravity = 0.0F;  // the share of it under which the links hang

    // A link that is still down takes less, so that a storm of clicks cannot drive it out of the frame.
    void kick(float strength);
};

// What acts on a chain besides its kicks.
struct Weather {
    float gravity = 1.0F;           // the share of it that is on
    std::optional<Vec2> pointer{};  // on the canvas
    float breeze = 0.0F;            // 0 to 1
    float breeze_angle = 0.0F;
};

class Chain {
  public:
    // Lets the chain settle, and tries one silent kick on it to learn how fast each link moves.
    Chain(const Rigging& rigging, const Params& params);

    void step(Motion& motion, const Weather& weather);

    // At rest under gravity.
    const Motion& hanging() const { return hanging_; }
    // On the canvas.
    Vec2 moved_by(Vec2 at, const Strand& strand) const { return Vec2{at.x * strand.direction, at.y} * spacing_; }
    // Of the spring after this link against its length when hanging, in spacings.
    float stretch(const Motion& motion, int link) const;

  private:
    void advance(Motion& motion, const Weather& weather, float damping);
    void gather_loads(const Motion& motion, const Strand& strand, const Weather& weather);
    void add_breeze(const Strand& strand, const Weather& weather);
    void coast(Motion& motion, const Strand& strand, Vec2 drive, float keep) const;
    void constrain(Motion& motion, const Strand& strand);
    float lightness(int link, const Strand& strand) const;

    const Rigging& rigging_;
    const Params& params_;
    float spacing_;  // in canvas units
    float speed_;    // of the wave
    int substeps_;
    float substep_;
    float anchor_;
    float gravity_ = 0.0F;

    Motion hanging_;
    std::array<float, most_links> top_speeds_{};  // downward, after one kick
    std::array<Vec2, most_links> loads_{};
    std::array<std::pair<Vec2, float>, most_links> springs_{};  // each one's direction, and XPBD's multiplier
};

}  // namespace wm::sidechain
