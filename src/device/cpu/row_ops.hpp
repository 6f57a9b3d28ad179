// SIMD work on one row. Every pointer is to column 0, and floats may be touched to the ends of their vectors.
#pragma once

#include <array>

#include "device/cpu/cell_buffer.hpp"

namespace wm::cpu {

using SourcePlanes = std::array<const float*, 4>;

// Converts unorm8 cells to planes of floats. It also prefetches the same columns `to_next` bytes further on.
void unpack_bytes(const std::uint8_t* bytes, std::ptrdiff_t to_next, int channels, Columns columns,
                  float* const* planes);

struct Delivery {
    int channels = 4;
    Blend blend = Blend::replace;
    bool dither = false;
    int y = 0;
    const std::uint8_t* under = nullptr;  // the bytes to blend with
};

// Puts a kernel's results into a row, touching no cell outside the columns.
void deliver(const SourcePlanes& results, const FieldRow& target, Columns columns, const Delivery& how);

// A source row must have its edge cells repeated this far to both sides, and a vector of room after that.
inline constexpr int resampling_margin = 2;

// Rows of floats, a fixed number apart.
struct Rows {
    float* first = nullptr;
    std::size_t pitch = 0;
    int width = 0;

    float* operator[](int plane) const { return first + plane * pitch; }
};

// A resampling along one axis. The centre of the result's cell n lies at start + (n + 0.5) * step in the source's
// cells, clamped to the source's edges, 0 and `limit`.
struct Mapping {
    float start = 0.0F;
    float step = 1.0F;
    float limit = 0.0F;

    // Where a cell of the result samples the source, measured from the centre of the source's first cell.
    float place_of(int cell) const {
        return std::clamp(start + (static_cast<float>(cell) + 0.5F) * step, 0.0F, limit) - 0.5F;
    }
};

// plan_stretch precomputes the source cells and weights that every row of a stretch shares. The plan takes this many
// planes, each as wide as the result.
inline constexpr int planes_of_a_plan = 6;
void plan_stretch(Mapping mapping, Rows plan, bool cubic, Columns columns);

// Resamples along a row, linearly or by a cubic. Returns the tiles of the result that are not all zero.
TileSet stretch(Rows source, Mapping mapping, int channels, bool cubic, Rows plan, Rows result, Columns columns);

// Writes the weighted sum of four rows. Their channels must have the same pitch as the result's.
void mix_rows(const SourcePlanes& rows, const std::array<float, 4>& weights, const Rows& result, int channels,
              Columns columns);

// The uniform cubic B-spline's weights for the cells at -1, 0, 1 and 2, at a place `part` past cell 0.
std::array<float, 4> spline_weights(float part);

}  // namespace wm::cpu
