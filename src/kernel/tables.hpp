// How a kernel reads a whole field. Places outside it take the nearest edge; channels that it lacks mean nothing.
#if defined(WM_KERNEL_TABLES) == defined(HWY_TARGET_TOGGLE)
#ifdef WM_KERNEL_TABLES
#undef WM_KERNEL_TABLES
#else
#define WM_KERNEL_TABLES
#endif

#include <hwy/cache_control.h>

#include <algorithm>

#include "kernel/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace wm::HWY_NAMESPACE {

using Table = const TableView&;

struct Cell {
    real2 index;  // whole numbers, from the top left
    real2 uv;     // of its centre, 0 to 1 across the grid
    real2 place;  // of its centre, in the units of the target's area
    bits number;  // row by row

    int first_column;  // C++ only
    int row;
};

// One channel at a cell and its four neighbours. North is the row above.
struct Cross {
    real here, west, east, north, south;
};

KERNEL float2 extent(Table table) { return table.size.extent(); }

KERNEL std::ptrdiff_t plane_of(Table table, int channel) {
    return channel < table.channels ? channel * table.plane_stride : 0;
}

// 0 to 255.
KERNEL real4 bytes_of(bits word) {
    return {to_real(word & 255U), to_real((word >> 8U) & 255U), to_real((word >> 16U) & 255U), to_real(word >> 24U)};
}

// A cell of unorm8 for each lane, with one channel or four.
KERNEL bits load_cells(const std::uint8_t* bytes, int channels) {
    if (channels == 4) return hn::LoadU(Words(), reinterpret_cast<const uint*>(bytes));
    return hn::PromoteTo(Words(), hn::LoadU(hn::Rebind<std::uint8_t, Floats>(), bytes));
}

// The clamping is done on integers, so that not even a NaN can lead outside.
KERNEL bits clamped_index(real index, int count) {
    const auto whole = hn::Max(hn::ConvertTo(Integers(), index.lanes), hn::Zero(Integers()));
    return hn::BitCast(Words(), hn::Min(whole, hn::Set(Integers(), count - 1)));
}

KERNEL bits clamped_row(Table table, real y) {
    return clamped_index(y, table.size.height) * static_cast<uint>(table.row_stride);
}

KERNEL real4 gather(Table table, bits cells) {
    if (table.bytes != nullptr) {
        return bytes_of(load_scattered(table.bytes, cells << (table.channels == 4 ? 2U : 0U))) * (1.0F / 255.0F);
    }
    return {load_lanes(table.floats, cells), load_lanes(table.floats + plane_of(table, 1), cells),
            load_lanes(table.floats + plane_of(table, 2), cells), load_lanes(table.floats + plane_of(table, 3), cells)};
}

// The same cell for all lanes, which is as cheap as a uniform.
KERNEL float4 entry(Table table, int x, int y) {
    const std::ptrdiff_t cell = std::clamp(y, 0, table.size.height - 1) * std::ptrdiff_t{table.row_stride} +
                                std::clamp(x, 0, table.size.width - 1);
    if (table.bytes != nullptr) {
        const std::uint8_t* bytes = table.bytes + cell * table.channels;
        constexpr float unit = 1.0F / 255.0F;
        return {bytes[0] * unit, bytes[1] * unit, bytes[2] * unit, bytes[3] * unit};
    }
    const float* first = table.floats + cell;
    return {first[0], first[plane_of(table, 1)], first[plane_of(table, 2)], first[plane_of(table, 3)]};
}

// A gather for each channel that is used, or one for all four of unorm8.
KERNEL real4 fetch(Table table, real2 index) {
    return gather(table, clamped_row(table, index.y) + clamped_index(index.x, table.size.width));
}

// A cell for each lane, from this one on. It is a plain load, except at the edges.
KERNEL real4 cells_from(Table table, int x, int y) {
    if (x < 0 || x + lane_count > table.size.width) return fetch(table, real2(counting_from(x), static_cast<float>(y)));
    const std::ptrdiff_t cell = std::min(std::max(y, 0), table.size.height - 1) * std::ptrdiff_t{table.row_stride} + x;
    if (table.bytes != nullptr) {
        hwy::Prefetch(table.bytes + (cell + table.row_stride) * table.channels);
        return bytes_of(load_cells(table.bytes + cell * table.channels, table.channels)) * (1.0F / 255.0F);
    }
    const float* first = table.floats + cell;
    return {load_lanes(first), load_lanes(first + plane_of(table, 1)), load_lanes(first + plane_of(table, 2)),
            load_lanes(first + plane_of(table, 3))};
}

KERNEL real4 nearby(Table table, const Cell& cell, int dx, int dy) {
    return cells_from(table, cell.first_column + dx, cell.row + dy);
}

// Bilinear: four fetches.
KERNEL real4 lookup(Table table, real2 uv) {
    const real2 at = uv * extent(table) - 0.5F;
    const real2 corner = floor(at);
    const real2 part = at - corner;
    const bits left = clamped_index(corner.x, table.size.width);
    const bits right = clamped_index(corner.x + 1.0F, table.size.width);
    const bits upper = clamped_row(table, corner.y);
    const bits lower = clamped_row(table, corner.y + 1.0F);
    return mix(mix(gather(table, upper + left), gather(table, upper + right), part.x),
               mix(gather(table, lower + left), gather(table, lower + right), part.x), part.y);
}

// The nearest cell of the first row, where `place` runs from 0 to 1.
KERNEL real4 ramp(Table table, real place) {
    return gather(table, clamped_index(place * (extent(table).x - 1.0F) + 0.5F, table.size.width));
}

}  // namespace wm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
