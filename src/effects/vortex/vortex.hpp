// Vortex: a grid of characters in which each cell, each tick, copies the cell upstream of it in a pattern's flow. The
// grid is always on the cpu device, since a terminal prints it.
//
// In this folder, the "field" is the whole spread of characters, and its "eye" is the patterns' centre. A pattern's
// "figure" is the picture that it draws, whose brightness in a cell is that cell's "ink". The "hush" is the dimming of
// the field round the words, and the "body" is the solid fill of large letters.
#pragma once

#include "effects/vortex/words.hpp"

namespace wm::vortex {

// These are declared here so that this header need not include kernels.hpp, which is slow to compile.
struct Camera;
struct Swarm;

inline constexpr int most_ripples = 6;

// How far the opening of an untimed scene has come, 0 to 1: the field bursts from its eye. A loop has none.
inline float opening_of(const Moment& moment) {
    constexpr double seconds = 1.3;
    return moment.is_timed || moment.loop.ticks > 0 ? 1.0F : static_cast<float>(std::min(moment.time / seconds, 1.0));
}

// The distance from the patterns' centre at which the palette ends.
inline float rim_distance(Vec2 extent) { return 0.425F * length(extent); }

// The colour with each channel squared. That is near its linear light and, taken as a colour, a deeper shade of it.
inline Colour deepened(Colour colour) {
    return {colour.red * colour.red, colour.green * colour.green, colour.blue * colour.blue, colour.alpha};
}

// Whether the ground is too light for faint glyphs and thin letters, which show only on a dark one.
inline bool needs_body(const Context& context) { return context.ground && context.ground->lightest > 0.05F; }

// Everything that moves the cells in one tick.
struct VortexMotion {
    struct Ripple {
        Vec2 centre{};
        TickIndex began = long_ago;
        float strength = 0.0F;
    };

    // Starts a ripple, which replaces the oldest one.
    void launch(const Ripple& ripple) { *std::ranges::min_element(ripples, {}, &Ripple::began) = ripple; }

    TickIndex ticks = 0;  // on the scene's clock, at the tick's end
    int pattern = 0;
    int fading_pattern = 0;
    float faded = 1.0F;        // how far the crossfade has come
    double clock = 0.0;        // the patterns' own seconds
    double fading_lead = 0.0;  // how far the outgoing pattern's clock is ahead of `clock`
    float pace = 0.0F;         // the patterns' seconds that pass in this tick
    bool kaleidoscope = false;

    Vec2 pointer{};      // the pointer's last known place
    float scale = 1.0F;  // multiplies the radii of the pointer's wake and well
    float wake = 0.0F;   // 0 to 1, as the pointer comes and goes
    float well = 0.0F;
    std::array<Ripple, most_ripples> ripples{};
};

struct VortexState {
    VortexMotion motion{};
    int turn = 0;  // how many times the pattern has changed
    TickIndex turn_began = 0;
    bool is_strayed = false;  // a key has changed the pattern, so `turn` chooses it even if the parameter names one
    bool is_hidden = false;   // the Konami code's hidden pattern is showing in this turn
    float breath = 0.0F;      // the phase of the breathing, in turns
    float drift = 0.0F;       // degrees of hue
    int chain_count = 0;      // the number of chains in the last tick
};

// The state of a passage as it forms in the field, holds and dissolves.
struct VortexShowing {
    const VortexText* text = nullptr;
    Vec2 progress{};        // of its forming and of its dissolving, each 0 to 1
    std::uint32_t key = 0;  // for its letters' random numbers
    float age = 0.0F;       // seconds
};

// Makes the inscription for a passage that is set as a line. Outside a title, each letter shows as random glyphs before
// it settles and again before it goes.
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

    Camera camera(const Context& context) const;
    // The two halves of a tick. `progress` is that of the words, and `fresh` is the share of cells that get a new
    // glyph.
    Steering steer(const Context& context, const VortexMotion& motion) const;
    void copy(const Moment& moment, Steering steering, Vec2 progress, TickIndex tick, float fresh);

    State<VortexState> now{this};
    // The cells under the clip's area. Cells, in grid.glsl, says what their channels hold.
    Grid grid{this, [this](const Context& c) { return c.within_area(grid_size(c)); }, {.channels = 3, .on_cpu = true}};
    Grid aura{this, [this](const Context& c) { return c.within_area(grid_size(c)); }, {.channels = 3, .on_cpu = true}};
    // The glyphs that have left the grid. strands.glsl says what its cells hold.
    Grid chains{this, [this](const Context& c) { return chain_placement(c); }, {.channels = 4, .on_cpu = true}};

  protected:
    struct Modifiers {
        bool kaleidoscope;
        bool well;
        bool wake;
    };

    // The modifiers that are switched on.
    virtual Modifiers modifiers(const Step& /*s*/) const { return {kaleidoscope, well, wake}; }
    // latest() is the clip's text at this time, and previous() is the passage that is still dissolving, if there is
    // one.
    virtual VortexShowing latest(const Moment& moment, double time) const;
    virtual VortexShowing previous(const Moment& /*moment*/) const { return {}; }

    static std::uint32_t letters_key(const Context& context, TickIndex began);
    int pattern_of(int turn, const Context& context) const;
    void next_turn(TickIndex tick);
    // The number of ripples that are spreading.
    int ripples() const;
    Colour drifted_accent() const;

  private:
    // The text's coverage of the cells, and a blurred copy.
    struct Imprint {
        Field letters;
        Field halo;
    };
    // What draw() leaves for paint(). The fields are scratch fields of the cpu device.
    struct Dressed {
        const Field* tints = nullptr;     // the palette, from the centre to the rim
        const Field* progress = nullptr;  // the progress of the entrance and the exit
        const Field* light = nullptr;     // Dress, in look.glsl, says what its channels hold
        Colour core{};                    // the palette's two ends
        Colour rim{};
    };
    // The four results of dress_letters and the result of bake_letters, in letters.glsl, on the device that draws.
    struct Faces {
        const Field& glyphs;
        const Field& strengths;
        const Field& body;
        const Field& solid;
        const Field& shares;
    };
    // The four parts of Poses, in strand_look.glsl.
    struct Posed {
        Field& baselines;
        Field& uprights;
        Field& colours;
        Field& threads;
    };

    double turn_ticks(const LoopClock& loop) const;
    float crossfade_time(const LoopClock& loop) const;
    void start_clocks(const Step& s);
    void take_turns(const Step& s);
    void follow_input(const Step& s);
    void advance_clocks(const Step& s);

    const Imprint& imprint(const Moment& moment) const;
    GlyphGrid dress(const Canvas& c) const;
    void paint(const Canvas& c, const GlyphAtlas& atlas) const;
    const Field& lit_ground(const Canvas& c, const Field& light, const Posed& posed, const Faces* faces) const;

    Faces dress_faces(const Canvas& c) const;
    float body_opacity(const Canvas& c) const;
    // Whether large letters must be the ink's own colour, and take none of the palette's.
    bool keeps_to_ink(const Context& context) const;
    void draw_letters(const Canvas& c, const GlyphAtlas& atlas, const Faces& faces) const;

    Swarm swarm(const Context& context) const;
    Placement chain_placement(const Context& context) const;
    void move_chains(const Step& s, const Field& course);
    Posed pose_chains(const Canvas& c, const GlyphAtlas& atlas, const Field& light) const;

    Cached<std::array<Field, 2>> polar_;  // the results of polar_tables, in patterns.glsl
    Cached<Imprint> imprint_;
    Cached<Field> letter_shares_;
    mutable Dressed dressed_;
    mutable std::array<Inscription, 2> inscriptions_;
    mutable std::array<std::vector<Inscription::Letter>, 2> letters_;
};

}  // namespace wm::vortex
