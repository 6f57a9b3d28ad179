// The space round a text in which matter is simulated, with cells and lengths that follow the size of its letters.
#pragma once

#include "effects/toolkit/cached.hpp"
#include "effects/toolkit/parts.hpp"

namespace wm {

inline constexpr float capital_height = 0.72F;  // ems, in most faces

struct SurroundingsOptions {
    // How far matter may go from the text, in letter heights.
    float side = 1.0F;
    float above = 1.0F;
    float below = 1.0F;
    // The cells to a letter's height, and the limit on their total, at normal detail. Cells grow to keep to the limit.
    float cells_to_height = 40.0F;
    float most_cells = 40'000.0F;
    float map_fineness = 2.0F;  // cells of the map to one cell of the simulation, along each axis
};

struct Surroundings {
    // The simulation's grid, which may pass the canvas's edges. Sides are multiples of 16, to be halved four times.
    Placement cells;
    Rect visible;  // the part of its area that the clip may draw in
    // The letter height: that of a capital in canvas units, but at least six cells and at most a third of the canvas.
    float height = 0.0F;
    // In letter heights: the usual width of a stroke, and the area of all the ink.
    float stroke = 0.0F;
    float ink_area = 0.0F;
    // The map covers the same area as `cells`, and its channels are:
    //   x  the distance to the letters' edge in letter heights, positive inside
    //   y  1 among the letters, where matter must be thin for them to be read, and 0 above and below them
    //   z  1 where there is room for matter, falling to 0 before it would be cut off
    //   w  a smooth random number from 0 to 1, for ragged fronts
    Field map{};
    std::vector<float> depths{};  // a copy of the map's first channel

    // 1 for a bold face or a logo, down to 0.15 for hairlines, which matter must treat more gently.
    float boldness() const { return std::clamp(stroke / 0.18F, 0.15F, 1.0F); }
    float depth_at(Vec2 place) const;
    // The centres of the map's cells whose depth is within these bounds.
    std::vector<Vec2> places_between(float least, float most) const;

    // Fits a buffer to a placement, such as `cells` or the map's. A new buffer is zeros, and an existing one is
    // resampled.
    static void fit(const Workspace& work, Buffer& buffer, Placement placement, int channels);
};

// The frame's pixels under an area. If there are many more than `most_to_unit` of them to a canvas unit, it returns
// coarser cells over the same area.
Placement pixels_under(Placement pixels, Rect area, float most_to_unit = HUGE_VALF);

// How much of the clean letters must show through an effect's material, from 0 to 1. It is 1 with a brand's ink, and
// partial for hairlines, a terminal, footage, or a ground whose contrast with the ink is below the given one.
float plain_share(const Context& context, const Surroundings& round, Colour ink, Colour usual_ink,
                  float ample_contrast);

// How much faster than usual matter must move to be gone by the end of the exit. `usual_exit` is in seconds.
float haste_of(const Progress& progress, float usual_exit);

// An opacity for lingering matter. It is 1, except that it fades in as an entrance starts and out as an exit ends.
float presence_of(const Progress& progress);

// Caches a clip's Surroundings, and works them out again only when the text or the canvas has changed.
class Surveyor {
  public:
    explicit Surveyor(const SurroundingsOptions& options) : options_(options) {}

    const Surroundings& of(const Moment& moment) const;

  private:
    SurroundingsOptions options_;
    Cached<Surroundings> kept_;
};

// Warms up a simulation, so that matter is in full flow from its first frame. It calls advance(step, seconds) for each
// of the `steps` steps of that length that lead up to this one. It releases all scratch fields.
template <typename Advance>
void lead_up_to(const Step& step, int steps, float seconds, const Advance& advance) {
    Step earlier = step;
    for (int left = steps; left > 0; --left) {
        earlier.time = step.time - static_cast<double>(left) * seconds;
        earlier.tick = step.tick - left;
        advance(earlier, seconds);
        step.device.flush();
        step.pool.release();
    }
}

// A clip's latest click and touch. An effect keeps it as a State, and updates it first in each step.
struct RecentInput {
    Vec2 click;
    // Both times are in seconds, and stop growing at 1,000.
    float since_click = 1e3F;
    float idle = 1e3F;  // since the pointer, a click or the exit last touched the clip
    // Whether a passage's entrance begins with this step, so that nothing should be left of the last passage.
    bool begins = false;
    double age = 0.0;

    void update(const Step& step);
};

}  // namespace wm
