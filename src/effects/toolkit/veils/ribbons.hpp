// Ribbons of smoke or dye, which a flow folds into veils. Each is a lattice of nodes that spans some depth: a column
// leaves its root at a time, and the oldest comes round again. Loose particles would look like cotton however many
// there were, so each cell of the lattice is drawn as a streak, whose mass stays the same as it is stretched.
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
    float sway = 0.0F;     // of that arc
    float threads = 0.0F;  // the share of ribbons that are fine threads
};

// Both have a mass for each unit of area, and that times its depth. Broad streaks go to the coarse one, and cost less.
struct RibbonLayers {
    Field& fine;
    Field& coarse;
};

class Ribbons {
  public:
    explicit Ribbons(PartOwner* owner) : nodes(owner), roots_(owner), planted_(owner) {}

    // Starts a ribbon at each root, with no mass at first.
    void plant(const Step& step, const std::vector<Root>& roots, const RibbonForm& form, std::uint32_t key);

    // Moves the nodes along a flow for this long. Each lives `life` seconds of the scene's clock.
    void stream(const Step& step, const Surroundings& round, const Field& progress, const Field& u, const Field& v,
                float seconds, float life);
    // For ribbons that do not stream, but are each let go whole as a ball, in turn.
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
    // One cell for each row of nodes, which a kernel reads stretched along that row.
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
