// How large letters must be to be read as a picture.
#pragma once

#include "core/shape.hpp"
#include "hosts/terminal/display.hpp"

namespace wm::terminal {

// Gives the shape if it is large enough to read, or the text set a little larger if that is enough, or else null.
// `cell` is in canvas units.
std::shared_ptr<const Shape> readable_as_picture(const TextRequest& request, const std::shared_ptr<const Shape>& shape,
                                                 const Display& display, Vec2 cell, Typesetter& typesetter);

}  // namespace wm::terminal
