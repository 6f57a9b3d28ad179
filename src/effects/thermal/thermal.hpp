// Thermal: a cold plate on which letters show only where it is warm.
#pragma once

#include "effects/thermal/air.hpp"
#include "effects/thermal/kernels.hpp"
#include "effects/thermal/params.hpp"
#include "effects/toolkit/ramp.hpp"

namespace wm::thermal {

// A stream for each use of random numbers.
enum Stream : std::uint8_t {
    metal_stream,
    wind_stream,
    patches_stream,
    plate_surface_stream,
    letter_surface_stream,
    shimmer_stream,
    air_stream,
    spark_stream,
    grain_stream,
};

// The text's size, by which lengths on the plate are multiplied. It is 1 for the headline that the defaults suit.
float scale_of(const Text& text);

struct ThermalPalette {
    std::array<RampStop, 8> stops;
    float tint = 0.0F;      // how much of a warm letter is the ink
    bool is_flame = false;  // the plate round tinted letters uses only the ramp's hot colours
    const Field& table;     // for ramp()
};

// A line that shows at white heat. Its text is set round the origin.
struct HiddenLine {
    const Text* text = nullptr;
    Vec2 at{};
};

// The physics are in plate.cpp and air.cpp, the baked surfaces in surface.cpp, the look in renderer.cpp, and the
// colours in palette.cpp.
class Thermal : public Params {
  public:
    void step(const Step& s) override { advance(s, 0.0F, 0.0F); }
    void draw(const Canvas& c) const override { render(c, palette(c), 1.0F, {}); }
    void paint_scenery(const Context& context, Field& pixels) const override;
    void read(const Moment& m, Value& readings) const override;

    static constexpr float cells = 384.0F * 216.0F;
    Grid heat{this, cells};
    Air air{this};

  protected:
    // Advances the plate by one tick. The thermostat, a heater under the text, warms it at `fill_rate`, and `chill` is
    // a rate of cooling in addition to the half-life's. Both rates are per second.
    void advance(const Step& s, float fill_rate, float chill);
    // One tick of a source of heat that is `strength` times the pointer.
    void touch(const Step& s, float4 stroke, float strength);
    // One tick of a ring of heat that crosses the text from its middle as `share` goes from 0 to 1.
    void announce(const Step& s, float share);
    // `presence` fades the letters in, 0 to 1.
    void render(const Canvas& c, const ThermalPalette& colours, float presence, HiddenLine hidden) const;
    // The letters' coverage of the plate's cells.
    const Field& letters(const Moment& m) const { return maps(m).letters; }
    ThermalPalette palette(const Context& context) const;

  private:
    // What is fixed while one text is on the plate.
    struct Maps {
        Field conductivity;
        Field uptake;
        Field letters;
        // x  the letters slightly blurred, and 1 in the middle of the thickest stroke
        // y  the thermostat's share of its level: about 1 under the letters, and less between them
        // z  1 on and between the letters
        Field shapes;
        Field densest;  // one cell: the peak of the blurred letters before x is normalised; low for a thin font
    };

    // The two results of expose() in exposure.glsl.
    struct Exposures {
        Field& plate;
        Field& letters;
    };

    const Maps& maps(const Moment& m) const;
    const Field& patches(const Step& s) const;
    void fill(const Step& s, float rate);
    void flow(const Step& s, float chill);
    void brand(const Step& s);

    View plate_view(const Context& context) const;
    View letters_view(const Moment& m) const;
    // How far a text's letters stand out from the plate, in canvas units.
    float depth_of(const Text& text) const;
    Finish finish_of(const Context& context, float pixel) const;
    // Bakes the plate's emissivity on these pixels. Without `pixels`, the result is one cell of plain metal.
    Field baked_plate(const Context& context, std::optional<Placement> pixels) const;
    const Field& plate_surface(const Canvas& c) const;
    const Field& letter_surface(const Canvas& c) const;

    Exposures expose(const Canvas& c, const Sensor& sensor, const Field& plume, const Field& spot,
                     const HiddenSpot& hidden) const;
    void draw_plate(const Canvas& c, const Field& places, const Field* plume, const Field& colours) const;
    const Field& hidden_surface(const Canvas& c, const Text& line) const;

    Cached<Maps> maps_;
    Cached<Field> plate_surface_;
    Cached<Field> letter_surface_;
    Cached<Field> hidden_surface_;
    Cached<Field> ramp_;
};

// The colours of the plate, from cold to white heat.
std::array<RampStop, 8> stops_of(const Params& p, const Context& context);

}  // namespace wm::thermal
