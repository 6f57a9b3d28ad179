// Vortex: a grid of characters in which each cell, each tick, copies the one that a pattern names. The grid is always
// on the cpu device, since a terminal prints it.
#pragma once

#include "effects/vortex/words.hpp"

namespace wm::vortex {

inline constexpr int most_ripples = 6;

// All that moves the cells in one tick.
struct VortexMotion {
    struct Ripple {
        Vec2 centre{};
        TickIndex began = long_ago;
        float strength = 0.0F;
    };

    // It takes the place of the oldest.
    void launch(const Ripple& ripple) { *std::ranges::min_element(ripples, {}, &Ripple::began) = ripple; }

    TickIndex ticks = 0;  // on the scene's clock, at the tick's end
    int pattern = 0;
    int fading_pattern = 0;
    float faded = 1.0F;        // how far the crossfade has come
    double clock = 0.0;        // the patterns' own seconds
    double fading_lead = 0.0;  // how far ahead of that the fading pattern's are
    float pace = 0.0F;         // of them, in this tick
    bool kaleidoscope = false;

    Vec2 pointer{};      // where it last was
    float scale = 1.0F;  // of the pointer's radii
    float wake = 0.0F;   // 0 to 1, as the pointer comes and goes
    float well = 0.0F;
    std::array<Ripple, most_ripples> ripples{};
};

struct VortexState {
    VortexMotion motion{};
    int turn = 0;  // of the patterns
    TickIndex turn_began = 0;
    bool is_strayed = false;  // the turn chooses the pattern, even if the parameter names one
    bool is_hidden = false;   // the hidden pattern has this turn
    float breath = 0.0F;      // its phase
    float drift = 0.0F;       // degrees of hue
};

// A passage on its way through the field.
struct VortexShowing {
    const VortexText* text = nullptr;
    Vec2 progress{};        // of its forming and of its dissolving, each 0 to 1
    std::uint32_t key = 0;  // for its letters' random numbers
    float age = 0.0F;       // seconds
};

// A line's letters, each of which shows as random glyphs before it settles and again before it goes.
Inscription inscribe(const VortexShowing& showing, Colour ink, Colour tint, const Progress* title,
                     std::vector<Inscription::Letter>& letters);

class Vortex : public Params {
  public:
    // Two scratch fields, whose channels grid.glsl describes.
    struct Steering {
        Field& course;
        Field& swell;
    };

    void step(const Step& s) override;
    void draw(const Canvas& c) const override;
    void read(const Moment& moment, Value& readings) const override;

    // The two halves of a tick. `progress` is the words', and `fresh` the share of cells that get a new glyph.
    Steering steer(const Context& context, const VortexMotion& motion) const;
    void copy(const Moment& moment, Steering steering, Vec2 progress, TickIndex tick, float fresh);

    State<VortexState> now{this};
    // The cells under the clip's area. Cells, in grid.glsl, says what their channels hold.
    Grid grid{this, [this](const Context& c) { return c.within_area(grid_size(c)); }, {.channels = 3, .on_cpu = true}};
    Grid aura{this, [this](const Context& c) { return c.within_area(grid_size(c)); }, {.channels = 2, .on_cpu = true}};

  protected:
    struct Modifiers {
        bool kaleidoscope;
        bool well;
        bool wake;
    };

    // Those that are on.
    virtual Modifiers modifiers(const Step& /*s*/) const { return {kaleidoscope, well, wake}; }
    // The clip's text at this time, and one that is still dissolving, if there is any.
    virtual VortexShowing latest(const Moment& moment, double time) const;
    virtual VortexShowing previous(const Moment& /*moment*/) const { return {}; }

    static std::uint32_t letters_key(const Context& context, TickIndex began);
    int pattern_of(int turn, const Context& context) const;
    void next_turn(TickIndex tick);
    // How many are spreading.
    int ripples() const;
    Colour drifted_accent() const;

  private:
    double turn_ticks(const LoopClock& loop) const;
    float crossfade_time(const LoopClock& loop) const;
    void start_clocks(const Step& s);
    void take_turns(const Step& s);
    void follow_input(const Step& s);
    void advance_clocks(const Step& s);
    // `rim` is the distance from the centre at which `tints` end.
    GlyphGrid dress(const Canvas& c, const Field& tints, float rim) const;

    Cached<std::array<Field, 2>> polar_;    // the results of polar_tables, in patterns.glsl
    Cached<std::array<Field, 2>> imprint_;  // the text's coverage, and a blurred copy
    mutable std::array<Inscription, 2> inscriptions_;
    mutable std::array<std::vector<Inscription::Letter>, 2> letters_;
};

}  // namespace wm::vortex
