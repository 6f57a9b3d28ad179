// Ribbons of smoke or dye, which a flow folds into veils. Each ribbon is a lattice of nodes that spans some depth. Its
// root emits one column of nodes at a time, and reuses the oldest column for the next. Loose particles would look like
// cotton however many there were, so each cell of the lattice is drawn as a streak, whose mass stays the same as it is
// stretched.
#pragma once

#include "effects/toolkit/fluid/fluid.hpp"
#include "effects/toolkit/veils/kernels.hpp"
#include "effects/toolkit/veils/roots.hpp"

namespace wm {

struct RibbonForm {
    int columns = 2;
    int across = 2;
    float depth = 0.5F;    // the share of the fluid's depth that each ribbon spans
    float radius = 0.05F;  // of the arc from which it streams, in letter heights
    float sway = 0.0F;     // how far that arc sways, in letter heights
    float threads = 0.0F;  // the share of ribbons that are fine threads
};

// Each layer holds the mass for each unit of area, and that times its depth. Broad streaks go to the coarse layer,
// where they cost less.
struct RibbonLayers {
    Field& fine;
    Field& coarse;
};

class Ribbons {
  public:
    explicit Ribbons(PartOwner* owner) : nodes(owner), roots_(owner), planted_(owner) {}

    // Starts a ribbon at each root, with no mass at first.
    void plant(const Step& step, const std::vector<Root>& roots, const RibbonForm& form, std::uint32_t key);

    // Moves the nodes along a flow for `seconds`. Each node returns to its root after `life` seconds of the scene's
    // clock.
    void stream(const Step& step, const Surroundings& round, const Field& progress, const Field& u, const Field& v,
                float seconds, float life);
    // The next two are for ribbons that do not stream from a root. release() lets go the next ribbon whole, as a ball
    // at `place`, and drift() moves the released ones along a flow.
    void release(const Step& step, const Surroundings& round, Vec2 place);
    void drift(const Step& step, const Surroundings& round, const Field& u, const Field& v, float seconds, float life);

    void draw(const Moment& moment, const Surroundings& round, const Field& progress, veils::RibbonLook look,
              const RibbonLayers& layers) const;

    Buffer nodes;  // place, the share of its mass that it was born with, and its age from 0 to 1

  private:
    struct Planted {
        RibbonForm form;
        std::uint32_t key = 0;
        std::uint32_t released = 0;
    };
    // Each field has one cell for each row of nodes. A kernel reads that cell for every node in the row.
    struct Rows {
        Field homes;   // place, depth and phase
        Field traits;  // its glyph's centre, its share of a ribbon's mass, and a random number that is that ribbon's
    };

    const Rows& rows(const Moment& moment, const Surroundings& round) const;

    StateList<Root> roots_;
    State<Planted> planted_;
    Cached<Rows> rows_;
};

}  // namespace wm
