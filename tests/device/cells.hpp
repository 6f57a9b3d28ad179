// Fills fields from formulas, and compares them with formulas.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <vector>

#include "device/device.hpp"

namespace wm {

// A field's value at a column, a row and a channel. For unorm8 that is 0 to 1.
using Formula = std::function<double(int x, int y, int channel)>;

// One cell; narrower than any run of lanes and taller than a band; wide with a ragged tail.
inline constexpr std::array<Size, 3> odd_sizes{{{1, 1}, {17, 33}, {1001, 3}}};
inline constexpr Size awkward{37, 41};
inline constexpr std::array formats{Format::float32, Format::float16, Format::unorm8};

// Whole 255ths, which every format holds to within tolerance_of(). No two cells or channels nearby agree.
double speckle(int x, int y, int channel);
double tolerance_of(Format format);
// Each format with each number of channels that it allows.
std::vector<FieldSpec> every_form(Size size);

Formula constant(float4 colour);
// With the edge cells repeated outwards.
Formula clamped(const Formula& formula, Size size);
// At a place measured in cells, where cell n's centre is n + 0.5.
double bilinear(const Formula& formula, Size size, double x, double y, int channel);

Field field_of(Device& device, const FieldSpec& spec, const Formula& formula);
Formula contents(const Field& field);
testing::AssertionResult holds(const Field& field, const Formula& expected, double tolerance = 0.0);

}  // namespace wm
