// The double-buffered cells, and the passes that take them through one tick. All of it is on the cpu device.
#pragma once

#include <array>

#include "effects/vortex/words.hpp"

namespace wm::vortex {

inline constexpr int most_ripples = 6;

struct Ripple {
    Vec2 centre{};
    TickIndex began = long_ago;
    float strength = 0.0F;
};

// The newest, each of which has taken the place of the oldest.
struct Ripples {
    void launch(Vec2 centre, TickIndex now, float strength);
    int spreading(double time, const Params& params) const;

    std::array<Ripple, most_ripples> rings{};
    int oldest = 0;
};

// All that moves the cells in one tick.
struct Weather {
    int pattern = 0;
    int fading_pattern = 0;
    float faded = 1.0F;        // how far the crossfade has come
    double clock = 0.0;        // the patterns' own seconds
    double fading_lead = 0.0;  // how far ahead of that the fading pattern's are
    float pace = 0.0F;         // of them, in this tick
    bool kaleidoscope = false;

    Vec2 pointer{};     // where it last was
    float wake = 0.0F;  // 0 to 1, as the pointer comes and goes
    float well = 0.0F;
    Ripples ripples{};
};

class Grid {
  public:
    Grid(Context& context, const Params& params) : context_(context), params_(params) {}

    // Empty.
    void start();
    void adapt();

    // `scale` is that of the pointer's radii.
    void steer(const Weather& weather, float scale, double time);
    // Along the course that `steer` left. `reroll` is the share of fresh cells.
    void copy(const Passage& passage, Fronts fronts, TickIndex tick, float reroll);

    // A cell's place as the patterns see it: x, y, radius and angle.
    const Field& polar(bool kaleidoscope);

    // State; grid.glsl says what the channels hold.
    Field cells;
    Field aura;
    // Of the last tick.
    Field course;

  private:
    void look_through(int pattern, double clock, float share, Blend blend, const Weather& weather);
    float radius() const { return params_.zoom * pattern_radius(context_.aspect); }

    Context& context_;
    const Params& params_;

    std::array<float, 5> polar_form_{};  // what the tables were made for
    Field seen_;
    Field home_;
    Imprint imprint_;

    Field lens_;
    Field rings_;
    Field swell_;
    Field next_cells_;
    Field next_aura_;
};

}  // namespace wm::vortex
