// How a sheet breaks round a blow, after Müller, Chentanez and Kim (2013). Lengths are canvas units.
#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry.hpp"

namespace wm::shatter {

// The corners of a convex polygon, clockwise as seen on the canvas.
using Polygon = std::vector<Vec2>;

// Breaks `sheet` into cells that tile it exactly. Cracks radiate from the impact. Cells are about `finest` across
// there, and are larger further off.
std::vector<Polygon> fracture(Rect sheet, Vec2 impact, float finest, std::uint32_t key);

float area_of(const Polygon& polygon);
Rect bounds_of(const Polygon& polygon);

// The share of a square's area that lies inside the polygon. It is used as a pixel's coverage.
float share_in(const Polygon& polygon, Vec2 centre, float side);

}  // namespace wm::shatter
