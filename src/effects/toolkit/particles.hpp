// Particles that each have a home in the text. A particle is one cell of each buffer.
#pragma once

#include <deque>

#include "effects/toolkit/parts.hpp"
#include "effects/toolkit/stipple.hpp"

namespace wm {

class Particles {
    struct Homes {
        int count = 0;
        float spacing = 0.0F;
        // These describe the text that the homes lie in.
        int passage = 0;
        std::uint32_t letters = 0;
        Rect ink;
        float em = 0.0F;
    };

  public:
    explicit Particles(PartOwner* owner)
        : motion(owner), home(owner), owner_(owner), homes_(owner), glyph_inks_(owner) {}

    // Adds a buffer for another attribute, such as heat. It is zeros at first, and again when the number of particles
    // changes.
    Buffer& attribute(int channels);

    // Spreads `count` homes evenly over the step's text, and returns whether that is a different text from the last. On
    // the first call the particles start at home and at rest. For a different text they stay where they are. If the
    // same passage has only been laid out again, each particle keeps its place in its letter: those near home move with
    // the letter, and the rest fly on.
    bool settle(const Step& step, int count);

    int count() const { return homes_.count; }
    // The side of the square of ink that each home has to itself.
    float spacing() const { return homes_.spacing; }
    // The options for a scatter pass that draws one mark for each particle.
    ScatterOptions marks() const { return {.grid = motion.size(), .count = count()}; }

    Buffer motion;  // place and velocity
    Buffer home;    // the place of each home; particles are numbered roughly from left to right

  private:
    // Moves the particles with their letters. `homes` are newly spread ones, which it reorders or replaces.
    void follow(const Step& step, Stipple& homes);

    PartOwner* owner_;
    State<Homes> homes_;
    StateList<Rect> glyph_inks_;
    std::deque<Buffer> attributes_;
    std::vector<int> attribute_channels_;
};

}  // namespace wm
