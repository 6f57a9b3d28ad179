// Blows a flat shape up into a smooth solid, in which a disc becomes a sphere and a stroke a tube with no crease.
#pragma once

#include <vector>

#include "core/geometry.hpp"

namespace wm {

// Solves ∇²u = -1 within the shape, with u = 0 on its edge, after Sýkora and others (2014). The solid's height is
// 2√u. Outside the shape u goes on smoothly and is negative, so that it can be sampled anywhere, and adding to it makes
// the shape swell. `depths` are signed distances to the edge, positive inside. All lengths are cells, and the time is
// linear in their number.
std::vector<float> inflated(const std::vector<float>& depths, Size size);

// Applies a box blur of radius `reach` cells twice, which is nearly a Gaussian blur.
std::vector<float> softened(std::vector<float> values, Size size, int reach);

}  // namespace wm
