// What letters with thickness share: their colour, their sides, and their shadow on a floor.
#pragma once

#include "effects/toolkit/canvas.hpp"
#include "effects/toolkit/common_params.hpp"
#include "effects/toolkit/surroundings.hpp"

namespace wm {

// The default of `ink`. It is not quite white, so that a user who asks for white can be told from one who does not.
inline constexpr const char* unused_ink = "#fefefe";

// The colour of solid letters. It is the accent, unless an ink is given or the letters stand in for clean ones.
struct Material {
    Colour colour;
    float plain = 0.0F;  // from 0 to 1, how closely a face must keep to that colour, to be legible or to match a brand
    bool is_exact = false;  // letters at rest must be just as they were set
};

Material material_of(const Canvas& canvas, const CommonParams& params, const Surroundings& round);

// Pictures of the frame's size: the faces of the letters, and the colours that their sides have at each edge.
struct Faces {
    Field& front;
    Field& side;
    CellRange region;  // the cells that the effect must shade in both pictures
    CellRange shown;
    int depth = 0;  // in pixels
};

// Makes the two pictures for letters within `bounds`. `depth` is in canvas units. Sides run up and to the right.
Faces faces_within(const Canvas& canvas, Rect bounds, float depth);
// Lays the sides and then the faces over the picture. `fading` is how much darker the far end of a side is.
void draw_solid(const Canvas& canvas, const Faces& faces, float fading = 0.45F, float roughness = 0.0F);

// The y of the floor on which the text stands: its last baseline, or the bottom of a logo.
float floor_of(const Text& text);

// Draws a pool of light on the effect's own backdrop, which fades in and out with the letters.
void draw_spotlight(const Canvas& canvas, Colour colour);
// Draws the letters' reflection in the floor. `height` is a letter's height.
void draw_reflection(const Canvas& canvas, const Faces& faces, float height, float strength);

struct FloorShadow {
    float strength = 0.6F;
    Vec2 cast{0.9F, -0.16F};  // the offset of a point's shadow along the floor, as a multiple of the point's height
};
void draw_floor_shadow(const Canvas& canvas, const Faces& faces, float height, const FloorShadow& shadow);

}  // namespace wm
