// sRGB's primaries in linear light, which every conversion of a colour goes through.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "core/colour.hpp"

namespace wm::light {

using Triple = std::array<double, 3>;
using Matrix = std::array<Triple, 3>;

inline Triple times(const Matrix& matrix, const Triple& v) {
    const auto dot = [&](const Triple& row) { return row[0] * v[0] + row[1] * v[1] + row[2] * v[2]; };
    return {dot(matrix[0]), dot(matrix[1]), dot(matrix[2])};
}

// Converts one channel from sRGB's encoding to linear light.
inline double decoded(double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); }

// Converts linear light to sRGB, clipping each channel to the range 0 to 1.
inline Colour encoded(const Triple& light) {
    const auto encode = [](double c) {
        c = std::clamp(c, 0.0, 1.0);
        return static_cast<float>(c <= 0.0031308 ? 12.92 * c : 1.055 * std::pow(c, 1.0 / 2.4) - 0.055);
    };
    return {encode(light[0]), encode(light[1]), encode(light[2])};
}

// Converts Oklab to linear light.
inline Triple light_of(const Triple& lab) {
    static constexpr Matrix lab_to_cones{
        {{1.0, 0.3963377774, 0.2158037573}, {1.0, -0.1055613458, -0.0638541728}, {1.0, -0.0894841775, -1.2914855480}}};
    static constexpr Matrix cones_to_light{{{4.0767416621, -3.3077115913, 0.2309699292},
                                            {-1.2684380046, 2.6097574011, -0.3413193965},
                                            {-0.0041960863, -0.7034186147, 1.7076147010}}};
    Triple cones = times(lab_to_cones, lab);
    for (double& cone : cones) cone = cone * cone * cone;
    return times(cones_to_light, cones);
}

}  // namespace wm::light
