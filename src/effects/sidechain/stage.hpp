// Puts figures in their surroundings: lit air, rays and a floor, and the backdrop behind all of them.
#pragma once

#include "effects/sidechain/figure.hpp"

namespace wm::sidechain {

// The first figure is the one that is showing, and any other is leaving.
using Figures = std::span<const ChainFigure* const>;

void draw_staged(const Canvas& canvas, const Params& params, const Palette& hues, Figures figures);
void paint_backdrop(const Context& context, const Params& params, Field& pixels);

}  // namespace wm::sidechain
