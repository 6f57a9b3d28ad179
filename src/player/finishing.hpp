// What the compositor adds to an effect's drawing. Most of these functions take the picture so far, and draw their
// result over the canvas.
#pragma once

#include "effects/toolkit/common_params.hpp"
#include "player/offscreens.hpp"

namespace wm::finishing {

// The outline and the shadow's colour, with `auto` resolved. Each is transparent where there is to be none.
Outline outline_of(const CommonParams& params, const Moment& moment);
Colour shadow_of(const CommonParams& params, const Moment& moment);

// How the effect's picture of a title (its matter) is replaced by clean artwork, which is the plain logo or lettering.
struct Resolving {
    bool has_letters = false;  // letters become clean too, and not only logos and emoji
    float strength = 0.0F;     // the artwork's opacity where the entrance has finished
    float hidden = 0.0F;       // the share of all the matter that is gone, however far from the letters
    float cleared = 1.0F;      // the share that is gone from close round the artwork
};

// Draws the matter and the artwork that replaces it. If `matter` is null, only the artwork is drawn, at full opacity.
void draw_resolved(const Canvas& canvas, const Offscreen* matter, Colour ink, const Resolving& how);
void draw_outlined(const Canvas& canvas, const Offscreen& picture, const Outline& outline);
void draw_with_bloom(const Canvas& canvas, const Offscreen& picture, float bloom);
// `size` is in canvas units.
void draw_with_shadow(const Canvas& canvas, const Offscreen& picture, Colour colour, float size);
// Draws the panel, which wipes open at the start of `times` and shut at their end. `age` counts from their start.
// During a wipe, this returns the part of the canvas between the panel's moving edges.
std::optional<Rect> draw_panel(const Canvas& canvas, const CommonParams& params, Rect frame, const Title& times,
                               double age);

}  // namespace wm::finishing
