// One passage as it is drawn: the tables that pose its letters and springs, and the marks that they make.
#pragma once

#include "effects/sidechain/chain.hpp"
#include "effects/sidechain/dots.hpp"

namespace wm::sidechain {

// How a passage looks at one moment, besides its motion.
struct Bearing {
    float gravity = 1.0F;  // the share of it that is on, with which the springs and the dust appear
    float held = 0.0F;     // 1 while it is kept flat to be read
    float burst = 0.0F;    // 1 where it has flown apart and gone, before it arrives and after it leaves
    Vec2 wipe;  // of the title's solid type: see solid_at() in light.glsl
};

// A table that is filled in for each frame.
struct Sheet {
    void open(Device& device, Size size);
    void set(int column, int row, float4 value);
    void upload() { field.write(values); }

    Field field;
    std::vector<float> values;
};

class Figure {
  public:
    Figure(Context& context, const Params& params, const Rigging& rigging)
        : chain(rigging, params), context_(context), params_(params), rigging_(rigging) {}

    // Uploads, so call it before anything is drawn into a transient layer.
    void pose(const Frame& frame, const Motion& motion, const Bearing& bearing);
    void draw_glow(const Frame& frame, Field& glow) const;
    void draw(const Frame& frame, Field& sharp) const;

    const Rigging& rigging() const { return rigging_; }

    Chain chain;

  private:
    void pose_links(const Frame& frame, const Motion& motion, const Strand& strand);
    void pose_springs(const Motion& motion, const Strand& strand, int column);
    float wire_radius(const Frame& frame) const;
    Size spring_spots(float radius) const;

    Context& context_;
    const Params& params_;
    const Rigging& rigging_;
    Bearing bearing_;
    std::array<Vec2, most_links> places_{};  // of the links, on the canvas
    float longest_spring_ = 0.0F;            // uncoiled

    Dots dots_;
    Field points_;
    Sheet links_;
    Sheet springs_;
};

}  // namespace wm::sidechain
