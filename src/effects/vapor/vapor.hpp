// The window's physics, in step.cpp, and its look, in draw.cpp.
#pragma once

#include "effects/vapor/drips.hpp"
#include "effects/vapor/pane.hpp"

namespace wm::vapor {

// How far below a title its drips may reach, in ems.
inline constexpr float title_run = 0.7F;

struct VaporState {
    // The humid air apart from the pointer's, which the story sets: a breath over a whole block, and fog.
    Rect breath_box{};
    float breath = 0.0F;  // its strength, 0 to 1
    float fog = 0.0F;     // its height, 0 to 1

    std::optional<Vec2> last_pointer{};  // none until the glass has been touched
    float halo_strength = 0.0F;          // 0 to 1
    float drips_due = 0.0F;
    float rain_due = 0.0F;
};

class Vapor : public Params {
  public:
    void step(const Step& s) override;
    void draw(const Canvas& c) const override;
    void paint_scenery(const Context& context, Field& pixels) const override { pane_.paint_dry(context, pixels); }
    void read(const Moment& m, Value& readings) const override;

    // Each applies one tick of a law of the moisture: condensation with evaporation, and sagging with coalescence.
    void condense(const Step& s);
    void settle(const Step& s);

    Grid moisture{this, fine_cells, {.on_cpu = true}};
    State<VaporState> now{this};
    StateList<Drip> running{this};  // in order of birth, so that a newer trail lies over an older one

  private:
    // About 512 x 512 cells to the canvas at normal detail, square at any shape; and a quarter of that each way.
    static Placement fine_cells(const Context& context);
    static Placement coarse_cells(const Context& context);
    // The mean of a field over the whole canvas, taking it as zero outside its area.
    static float mean_of(const Moment& m, const Field& field);

    const Field& humid_air(const Step& s) const;
    void keep_to_title(const Step& s);
    void move_drips(const Step& s);
    void shed_drip(const Step& s);
    void let_rain_run(const Step& s);
    const Field& letters(const Moment& m) const { return m.text.coverage(m.cpu.device, moisture.placement()); }
    // These two are on the coarse grid, and blurred alike. Wetness is how near to saturation the glass is, 0 to 1.
    const Field& coarse_letters(const Moment& m) const;
    const Field& wetness(const Moment& m) const;
    const Beading& beading(const Moment& m) const;

    const Field& cloud(const Canvas& c) const;
    const Field& condensation(const Canvas& c, const Field& wet) const;
    void upload_drips(const Canvas& c) const;
    Pool pool(const Canvas& c) const;
    // The level of the letters' pool at each pixel of the clip's area. See pool_levels.
    const Field& levels(const Canvas& c) const;

    Pane pane_{*this};
    Cached<Field> coarse_letters_;
    Cached<Field> cloud_;
    Cached<Field> levels_;
    Cached<Beading> beading_;
    mutable std::vector<DripPiece> traced_;
    mutable Instances pieces_;
};

}  // namespace wm::vapor
