// The physics: each line of text is a taut string, on which each glyph is a point mass called a link, stepped by Verlet
// integration. Time is in ticks, x runs in the direction of reading, and lengths are in spacings between links. Links
// count as evenly spaced, so that narrow letters and spaces do not reflect the wave.
#pragma once

#include "effects/sidechain/params.hpp"

namespace wm::sidechain {

inline constexpr int most_links = 400;           // the state has room for this many
inline constexpr float landing_progress = 0.8F;  // a title's letter lands at this share of its entrance
inline constexpr double breezes_a_second = 0.28;

// Where a link rests on the canvas, with no gravity.
inline Vec2 home_of(const Text& text, int link) {
    return {text.glyphs[link].ink.centre().x, text.lines[text.glyphs[link].line].centre().y};
}

// Whether two neighbouring letters in a line touch, as in Arabic.
inline bool are_joined(const Text& text, int link, int other) {
    const Rect one = text.glyphs[link].ink;
    const Rect two = text.glyphs[other].ink;
    return link != other && std::max(one.x - two.right(), two.x - one.right()) < 0.004F * text.em;
}

struct ChainMotion {
    // Places are measured from the link's home.
    struct Node {
        Vec2 at;
        Vec2 before;     // one sub-step ago
        Vec2 last_tick;  // for drawing between ticks
        float pulse = 0.0F;
        float last_pulse = 0.0F;
        // The last strike, which is when a wave reached this link: how many ticks ago, how hard in kicks, and a random
        // whole number that seeds its sparks.
        float since_struck = forgotten;
        float strike = 0.0F;
        float chance = 0.0F;
        int deaf_ticks = 0;  // for this many more ticks, waves still move the link, but neither flatten nor strike it

        static constexpr float forgotten = 60.0F;
        void begin_strike(float strength, std::uint32_t key) {
            since_struck = 0.0F;
            strike = strength;
            chance = static_cast<float>(key >> 16U);
        }
    };

    std::array<Node, most_links> nodes{};
    // A kick is a quick push and a slow pull of the same impulse. These are the amounts still to come, in kicks.
    float push = 0.0F;
    float pull = 0.0F;
    float gravity = 0.0F;  // the share of full gravity that the links now hang under

    // A kick is weakened while earlier ones are still being pulled back, so that a storm of clicks cannot drive the
    // chain out of the frame.
    void kick(float strength) {
        const float taken = strength / (1.0F + 2.0F * pull * pull);
        push += taken;
        pull += taken;
    }
};

// What acts on a chain besides its kicks.
struct ChainForces {
    float gravity = 1.0F;           // the share of full gravity that applies
    std::optional<Vec2> pointer{};  // on the canvas
    float breeze = 0.0F;            // 0 to 1
    float breeze_angle = 0.0F;
    std::uint32_t key = 0;  // seeds the random numbers of this tick's strikes
};

class Chain {
  public:
    // Links `first` to `last`, both included.
    struct Line {
        int first = 0;
        int last = 0;
        float direction = 1.0F;  // -1 for right to left
    };

    // Lets the chain settle, and then simulates one kick to measure each link's top speed.
    Chain(const Text& passage, const Params& params);

    void step(ChainMotion& motion, const ChainForces& forces);
    // Turns a link's offset into canvas units.
    Vec2 moved_by(Vec2 at, const Line& line) const { return Vec2{at.x * line.direction, at.y} * spacing_; }
    // How much longer the spring after this link is than when the chain hangs at rest, in spacings.
    float stretch(const ChainMotion& motion, int link) const;

    const Text& text;
    const int count;  // the number of links
    std::vector<Line> lines;
    ChainMotion hanging;  // at rest under gravity

  private:
    void advance(ChainMotion& motion, const ChainForces& forces, float damping);
    void gather_loads(const ChainMotion& motion, const Line& line, const ChainForces& forces);
    void add_breeze(const Line& line, const ChainForces& forces);
    void coast(ChainMotion& motion, const Line& line, Vec2 drive, float keep) const;
    void constrain(ChainMotion& motion, const Line& line);
    float inverse_mass(int link, const Line& line) const;

    const Params& params_;
    float headroom_ = text.lines.size() > 1 ? 0.65F : 1.0F;  // stacked lines move less, or they would tangle
    float spacing_;                                          // in canvas units
    float speed_;                                            // of the wave, in spacings a tick
    int substeps_;
    float substep_ = 1.0F / static_cast<float>(substeps_);
    float anchor_ = params_.anchor * tick_seconds * tick_seconds;
    float gravity_ = 0.0F;

    struct Link {
        float top_speed = 1e-5F;  // downward, after one kick
        Vec2 load;
        Vec2 along;            // the direction of the spring after it
        float tension = 0.0F;  // that spring's Lagrange multiplier in XPBD
    };
    std::vector<Link> links_ = std::vector<Link>(text.glyphs.size());
};

}  // namespace wm::sidechain
