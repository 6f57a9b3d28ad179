// Thermal: a cold plate on which letters show only where it is warm.
#pragma once

#include "effects/thermal/kernels.hpp"
#include "effects/thermal/params.hpp"
#include "effects/toolkit/ramp.hpp"

namespace wm::thermal {

// Lengths on the plate follow this. It is 1 for the headline that the defaults suit.
float scale_of(const Text& text);

struct ThermalPalette {
    std::array<RampStop, 8> stops;
    float tint = 0.0F;      // how much of a warm letter is the ink
    bool is_flame = false;  // round tinted letters the plate has the hot colours alone
    const Field& table;     // for ramp()
};

// The physics are in plate.cpp, the look in renderer.cpp, and the colours in palette.cpp.
class Thermal : public Params {
  public:
    void step(const Step& s) override { advance(s, 0.0F, 0.0F); }
    void draw(const Canvas& c) const override { render(c, palette(c), 1.0F, {}); }
    void paint_scenery(const Context& context, Field& pixels) const override;
    void read(const Moment& m, Value& readings) const override;

    static constexpr float cells = 384.0F * 216.0F;
    Grid heat{this, cells};

  protected:
    // One tick. The thermostat under the text warms at `fill_rate`, and `chill` cools beyond the half-life, a second.
    void advance(const Step& s, float fill_rate, float chill);
    // One tick of a source of heat that is `strength` times the pointer.
    void touch(const Step& s, float4 stroke, float strength);
    // `presence` fades the letters in, 0 to 1. Returns the heat at the centre of the saturation, as one cell.
    const Field& render(const Canvas& c, const ThermalPalette& colours, float presence,
                        const Saturation& saturation) const;
    ThermalPalette palette(const Context& context) const;

  private:
    // What is fixed while one text is on the plate.
    struct Maps {
        Field conductivity;
        Field uptake;
        Field halo;       // the letters, slightly blurred
        Field heat_mask;  // 1 on and between them
    };

    const Maps& maps(const Moment& m) const;
    const Field& patches(const Step& s) const;
    void fill(const Step& s, float rate);
    void flow(const Step& s, float chill);
    void brand(const Step& s);

    Cached<Maps> maps_;
    Cached<Field> ramp_;
};

// The colours of the plate, from cold to white heat.
std::array<RampStop, 8> stops_of(const Params& p, const Context& context);

}  // namespace wm::thermal
