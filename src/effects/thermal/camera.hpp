// Draws the plate.
#pragma once

#include <array>

#include "effects/thermal/headline.hpp"
#include "effects/toolkit/meter.hpp"
#include "effects/toolkit/notices.hpp"

namespace wm::thermal {

// The line that shows at white heat.
struct HiddenLine {
    ShapePtr shape;  // round the origin; none where there is no line
    Vec2 at;
};

// What the HUD shows, as heat.
struct Gauges {
    std::optional<float> probe{};
    float peak = 0.0F;
};

class Camera {
  public:
    Camera(Context& context, const Params& params) : context_(context), params_(params) {}

    void paint_cold_plate(Field& backdrop);
    // `presence` fades the letters in, 0 to 1.
    void draw(Frame& frame, const Plate& plate, Headline& headline, float presence, const HiddenLine& hidden);
    void draw_hud(Frame& frame, const Gauges& gauges, std::optional<Vec2> pointer);

  private:
    using Stops = std::array<RampStop, 8>;

    Stops stops() const;
    // What the ramp's table is made from.
    struct Palette {
        Stops stops;
        bool is_glow = false;   // over footage: a grey stop is only thin white, and no dark rim
        bool is_flame = false;  // round tinted letters: the hot colours alone
        bool is_thin = false;   // the cool colours are nearly clear

        bool operator==(const Palette&) const = default;
    };

    void prepare_colours(const Palette& wanted);
    void draw_hidden(Frame& frame, const HiddenLine& hidden);

    Context& context_;
    const Params& params_;
    Palette palette_;
    Field colours_;
    Field exposure_;
    Field spot_;  // the heat at the middle of the hidden line
    Field hidden_pixels_;
    ShapePtr hidden_in_pixels_;
    std::array<Readout, 3> readouts_;
};

}  // namespace wm::thermal
