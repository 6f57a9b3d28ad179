// A compiled kernel as a device sees it. cmake/generate_kernels.py writes one for each SHADE or SCATTER function.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/colour.hpp"
#include "core/geometry.hpp"

namespace wm {

// The dialect's types for values that are the same in every cell.
using float2 = Vec2;

struct float3 {
    float x = 0.0F;
    float y = 0.0F;
    float z = 0.0F;
};

struct float4 {
    float x = 0.0F;
    float y = 0.0F;
    float z = 0.0F;
    float w = 0.0F;
};

constexpr float3 to_float3(Colour colour) { return {colour.red, colour.green, colour.blue}; }
constexpr float4 to_float4(Rect rect) { return {rect.x, rect.y, rect.width, rect.height}; }
constexpr float4 premultiplied(Colour colour) {
    return {colour.red * colour.alpha, colour.green * colour.alpha, colour.blue * colour.alpha, colour.alpha};
}

inline constexpr std::size_t max_kernel_inputs = 10;
inline constexpr std::size_t max_kernel_outputs = 4;
inline constexpr std::size_t max_uniform_words = 96;
inline constexpr int widest_lanes = 16;  // rows of floats are padded and aligned to this many

enum class Access : std::uint8_t {
    value,  // at this cell; bilinear, with clamped edges, when the field has another size or area
    cubic,  // the same, but through a cubic B-spline
    table,  // the whole field, for look-ups and neighbours
};

struct KernelInput {
    Access access = Access::value;
    std::uint8_t channels = 1;      // how many the kernel takes
    bool sparse = false;            // the result is zero wherever all sparse inputs are, so a device may skip there
    std::uint8_t words_before = 0;  // of the uniforms that are declared before it
};

enum class Product : std::uint8_t { cells, discs, streaks, sprites };

// A field as the C++ form of a kernel reads it. Floats lie a plane to a channel; bytes are interleaved.
struct TableView {
    const float* floats = nullptr;
    const std::uint8_t* bytes = nullptr;
    Size size;
    int channels = 1;
    int row_stride = 0;               // in cells
    std::ptrdiff_t plane_stride = 0;  // in floats
};

// An input that lies between two rows is mixed as it is loaded, which saves a pass through memory.
struct RowBelow {
    std::ptrdiff_t distance = 0;  // in floats from the values; zero where there is nothing to mix
    float share = 0.0F;
};

// A run of cells in one row for the C++ form to compute. Every row pointer is to column 0.
struct KernelRow {
    Size grid;
    int y = 0;
    int begin = 0;  // a multiple of widest_lanes
    int end = 0;    // results may be written up to the next multiple
    const std::uint32_t* uniforms = nullptr;
    Rect area;        // the target's
    Vec2 mark_scale;  // scatter: the target's cells to a unit
    std::array<std::array<const float*, 4>, max_kernel_inputs> values{};
    std::array<RowBelow, max_kernel_inputs> below{};
    std::array<TableView, max_kernel_inputs> tables{};
    std::array<float*, 4 * max_kernel_outputs> results{};  // channel c of output n is at 4n + c; marks are packed
};

struct Kernel {
    const char* name = nullptr;
    Product product = Product::cells;
    std::span<const KernelInput> inputs;
    std::span<const int> output_channels;  // one entry for each target of a shade
    int uniform_words = 0;

    void (*run)(const KernelRow&) = nullptr;

    // GLSL that follows kernel/prelude.glsl and kernel/marks.glsl.
    const char* glsl_source = nullptr;
    // Statements for `main`. They read `Cell cell`, `vec4 value_N` or `sampler2D field_N` for input N, and
    // `WM_TYPE(i)` for the uniform at word i. They assign `vec4 result_N` for output N, or else `mark`.
    const char* glsl_call = nullptr;
};

}  // namespace wm
