// The field of heat, and all that changes it.
#pragma once

#include "effects/thermal/params.hpp"

namespace wm::thermal {

class Plate {
  public:
    Plate(Context& context, const Params& params) : context_(context), params_(params) {}

    // Cells of about 1/216 of the height at 16:9, and square at any shape.
    Size grid() const {
        return grid_of(384.0F * 216.0F * context_.fineness() * context_.fineness(), context_.canvas());
    }

    void make_cold();
    // To a new canvas, keeping the heat.
    void adapt();
    // To the size of the text, 1 for a usual headline. Call it before anything below.
    void scale_to(float scale);

    // Each of these is one tick.
    void touch(Stroke stroke, float strength = 1.0F);
    void develop(const Field& blanket, float rate, double time);
    // `blanket` and `halo` are a Headline's.
    void brand(const Field& blanket, const Field& halo, float4 sweep, double time);
    void strike(const Field& blanket, const Field& halo, float strength);
    // `chill` is cooling beyond the half-life's, a second, and `draught` adds to the updraught.
    void flow(double time, float chill = 0.0F, float draught = 0.0F);

    const Field& uptake() const { return uptake_; }

    Field heat;  // the state

  private:
    template <typename Call>
    void advance(const Call& call);
    void wander(double time);

    Context& context_;
    const Params& params_;
    float scale_ = 1.0F;
    float unevenness_ = 0.0F;
    Vec2 canvas_;
    Field conductivity_;
    Field uptake_;
    Field swell_;
    Field next_;
};

}  // namespace wm::thermal
