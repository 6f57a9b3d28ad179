// Letters of something that is suspended in a fluid, as smoke is in air and dye in water. They have four parts: a body
// that the flow can smear, ribbons that circle within it, loose ribbons that stream away, and a cloud whose weight
// drives the flow. An effect gives their amounts, and turns their density into colour.
#pragma once

#include "effects/toolkit/canvas.hpp"
#include "effects/toolkit/veils/ribbons.hpp"

namespace wm {

// Lengths are letter heights.
struct VeilMotion {
    float way = -1.0F;      // -1 for matter that rises and 1 for matter that sinks
    float buoyancy = 1.0F;  // this and the next two are multiples of the usual amount
    float turbulence = 1.0F;
    float curls = 1.0F;
    float billow = 0.0F;   // 0 to 1: the cloud rolls out in thick lumps
    float wind = 0.0F;     // letter heights a second, to the right
    Vec2 leaving{};        // the wind during the exit, in letter heights a second
    float life = 5.0F;     // the seconds for which a loose ribbon's nodes last
    bool is_firm = false;  // only the pointer and the exit move the body
};

// The density of each part, as multiples of the usual.
struct VeilAmounts {
    float body = 1.0F;
    float bound = 1.0F;
    float loose = 1.0F;
    float cloud = 1.0F;
    float softness = 1.0F;  // of the body's edge
    bool arrives_as_drops = false;
};

class Veils {
  public:
    Veils(PartOwner* owner, const SurroundingsOptions& options);

    void step(const Step& step, const VeilMotion& motion);

    // Returns the density (x), and that times its depth (y), where depth runs from 0 at the front to 1 at the back.
    // Both are zero where the clip has no room.
    const Field& density(const Canvas& canvas, const VeilAmounts& amounts) const;
    // Lays `colour`, which the effect has made from the density, on the canvas. Over it go the clean letters at the
    // opacity `solid`, displaced by the flow.
    void lay(const Canvas& canvas, const Field& colour, Colour ink, float solid) const;
    // The root mean square of the fluid's speed, in ems a second.
    float speed(const Moment& moment) const;

    Surveyor surveyor;

  private:
    // Describes the text in which the ribbons were planted, so that a change can be noticed.
    struct Planted {
        int passage = -1;
        std::uint32_t letters = 0;
        std::size_t glyphs = 0;
        float fineness = 0.0F;
        float detail = 1.0F;  // the fineness of the ribbons' lattices, which are coarser when there are many ribbons
    };

    static constexpr float drop_life = 6.0F;  // seconds, which a slow exit may double

    bool has_drops() const { return recent_.since_click < 2.0F * drop_life; }
    void plant(const Step& step, const Surroundings& round, const VeilMotion& motion);
    void advance(const Step& step, const VeilMotion& motion, float seconds);

    Fluid fluid_;
    Buffer cloud_;
    // The offset from each place to where its part of the body came from.
    Buffer origin_x_;
    Buffer origin_y_;
    Ribbons bound_;
    Ribbons loose_;
    Ribbons drops_;
    State<Planted> planted_;
    State<RecentInput> recent_;
};

}  // namespace wm
