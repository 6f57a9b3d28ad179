// One passage as it is drawn: the tables that pose its letters and springs, and the marks that they make.
#pragma once

#include "effects/sidechain/chain.hpp"
#include "effects/sidechain/dots.hpp"

namespace wm::sidechain {

inline constexpr float wipe_end = -1.5F;

// How a passage looks at one moment, besides its motion.
struct Bearing {
    float gravity = 1.0F;  // the share of it that is on, with which the springs appear
    float held = 0.0F;     // 1 while it is kept flat to be read
    float burst = 0.0F;    // 1 where it has flown apart and gone, before it arrives and after it leaves
    float dimmed = 0.0F;   // 1 where flat letters must be no brighter than folded ones
    // A line's slope and its value at x = 0. The title's type is solid above 1 and gone below 0, and its particles
    // have settled below `wipe_end`.
    Vec2 wipe{0.0F, wipe_end};

    Vec2 fronts = wholly_there;  // of a title
    bool is_title = false;
    float stirred = 0.0F;  // 1 while a title comes and goes, when its wave is deep and its springs show
    float shimmer = 0.0F;  // how far a held title's letters fold as the wave passes

    float wipe_at(float x) const { return wipe.x * x + wipe.y; }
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
    void pose_springs(const Motion& motion);
    int particles() const { return bearing_.held > 0.0F && !bearing_.is_title ? 2 * dots_.count : dots_.count; }
    void draw_springs(const Frame& frame, Field& layer, float radius, float4 tints) const;

    Context& context_;
    const Params& params_;
    const Rigging& rigging_;
    Bearing bearing_;
    std::array<Vec2, most_links> places_{};               // of the links, on the canvas
    std::array<std::array<Vec2, 2>, most_links> ties_{};  // where the springs before and after each link end
    std::array<float, most_links> aways_{};               // 1 for a link of a title that has yet to come, or has gone
    float longest_spring_ = 0.0F;

    Dots dots_;
    Field points_;
    Sheet links_;
    Sheet springs_;
};

}  // namespace wm::sidechain
