// Turns posed passages into the picture.
#pragma once

#include "effects/sidechain/figure.hpp"
#include "effects/toolkit/bloom.hpp"
#include "effects/toolkit/notices.hpp"

namespace wm::sidechain {

class Light {
  public:
    Light(Context& context, const Params& params) : context_(context), params_(params) {}

    void paint_room(Field& backdrop);
    // `bearing` is that of the passage that is showing. There may be none that is leaving.
    void draw(Frame& frame, const Figure& showing, const Bearing& bearing, const Figure* leaving);
    // The tempo, the count of kicks, and a meter for each link.
    void draw_hud(Frame& frame, std::span<const Node> nodes, std::int64_t kicks);

  private:
    Colour cool() const;
    void cloud(const Frame& frame, const Field& glow);

    Context& context_;
    const Params& params_;
    Bloom bloom_;
    Field smoke_;
    Field glow_;
    Field sharp_;
    Field title_;
    ShapePtr title_shape_;
    Readout readout_;
};

}  // namespace wm::sidechain
