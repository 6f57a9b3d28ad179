// The field of moisture, and all that changes it. It lives on the cpu device.
#pragma once

#include "effects/toolkit/layers.hpp"
#include "effects/vapor/layout.hpp"

namespace wm::vapor {

// How far from a title its mist reaches, at a scale of 1.
inline constexpr float title_reach = 0.42F;

// The humid air at the glass during one tick.
struct Air {
    std::optional<Stroke> breath{};
    Rect block{};  // under a long breath
    float block_strength = 0.0F;
    float fog_height = 0.0F;  // 0 to 1
    double time = 0.0;
    float gust = 0.0F;  // the least share of saturation that a tick brings, for a beat or a title's entrance
};

class Glass {
  public:
    Glass(Context& context, const Params& params) : context_(context), params_(params) {}

    // About 512 x 512 cells, square at any shape.
    Size grid() const;
    // A quarter of that each way.
    Size coarse_grid() const;

    void make_dry();
    // To a new canvas, keeping the moisture.
    void adapt();
    // Call it before anything below. It does nothing if the text is already there.
    void print(const LayoutPtr& layout);

    // Each of these is one tick.
    void condense(const Air& air);
    void settle();
    // To what the fronts of a title allow. With `round_text`, the rest of the glass dries too.
    void dry(Vec2 fronts, bool round_text);

    // How near to saturation the glass is, 0 to 1, on the coarse grid.
    const Field& wetness();
    // The text, blurred as the wetness is.
    const Field& coarse_letters() const { return coarse_letters_; }

    Field moisture;  // the state

  private:
    void coarsen(Field& target, const Field& source);

    Context& context_;
    const Params& params_;
    LayoutPtr layout_;
    Field uptake_;
    Field coarse_letters_;
    Field humid_;
    Field next_;
    Field halved_;
    Field coarse_;
    Field wetness_;
    Blur blur_;
};

}  // namespace wm::vapor
