// How a sheet breaks round a blow, after Müller, Chentanez and Kim (2013). Lengths are canvas units.
#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry.hpp"

namespace wm::shatter {

// Convex, and clockwise as seen on the canvas.
using Polygon = std::vector<Vec2>;

// Cells that tile `sheet` exactly. Cracks run out from the impact, and cells are `finest` across there and grow further
// off.
std::vector<Polygon> fracture(Rect sheet, Vec2 impact, float finest, std::uint32_t key);

float area_of(const Polygon& polygon);
Rect bounds_of(const Polygon& polygon);

// The share of a square of this side, round this place, that lies in the polygon.
float share_in(const Polygon& polygon, Vec2 centre, float side);

}  // namespace wm::shatter
