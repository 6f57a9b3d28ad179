// How a kernel reads a whole field. Places outside it take the nearest edge; channels that it lacks mean nothing.
#if defined(WM_KERNEL_TABLES) == defined(HWY_TARGET_TOGGLE)
#ifdef WM_KERNEL_TABLES
#undef WM_KERNEL_TABLES
#else
#define WM_KERNEL_TABLES
#endif

#include <algorithm>

#include "kernel/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace wm::HWY_NAMESPACE {

using Table = const TableView&;

struct Cell {
    real2 index;  // whole numbers, from the top left
    real2 uv;     // of its centre, 0 to 1 across the grid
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

// The clamping is done on integers, so that not even a NaN can lead outside.
KERNEL bits clamped_index(real index, int count) {
    const auto whole = hn::Max(hn::ConvertTo(Integers(), index.lanes), hn::Zero(Integers()));
    return hn::BitCast(Words(), hn::Min(whole, hn::Set(Integers(), count - 1)));
}

KERNEL bits clamped_row(Table table, real y) {
    return clamped_index(y, table.size.height) * static_cast<uint>(table.row_stride);
}

SHARED real4 gather(Table table, bits cells) {
    if (table.bytes != nullptr) {
        const auto offsets = hn::BitCast(Integers(), (cells << (table.channels == 4 ? 2U : 0U)).lanes);
        return bytes_of(hn::GatherOffset(Words(), reinterpret_cast<const uint*>(table.bytes), offsets)) *
               (1.0F / 255.0F);
    }
    const auto at = hn::BitCast(Integers(), cells.lanes);
    // A shared copy cannot tell which channels its caller uses.
    if (is_downloaded && table.channels == 1) return real4(hn::GatherIndex(Floats(), table.floats, at));
    return {hn::GatherIndex(Floats(), table.floats, at),
            hn::GatherIndex(Floats(), table.floats + plane_of(table, 1), at),
            hn::GatherIndex(Floats(), table.floats + plane_of(table, 2), at),
            hn::GatherIndex(Floats(), table.floats + plane_of(table, 3), at)};
}

// The same cell for all lanes, which is as cheap as a uniform.
SHARED float4 entry(Table table, int x, int y) {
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
SHARED real4 fetch(Table table, real2 index) {
    return gather(table, clamped_row(table, index.y) + clamped_index(index.x, table.size.width));
}

// A plain load, except at the edges and in unorm8 fields.
SHARED real4 nearby(Table table, const Cell& cell, int dx, int dy) {
    const int x = cell.first_column + dx;
    if (table.bytes != nullptr || x < 0 || x + lane_count > table.size.width) {
        return fetch(table, cell.index + float2{static_cast<float>(dx), static_cast<float>(dy)});
    }
    const float* first =
        table.floats + std::clamp(cell.row + dy, 0, table.size.height - 1) * std::ptrdiff_t{table.row_stride} + x;
    return {load_lanes(first), load_lanes(first + plane_of(table, 1)), load_lanes(first + plane_of(table, 2)),
            load_lanes(first + plane_of(table, 3))};
}

// Bilinear: four fetches.
SHARED real4 lookup(Table table, real2 uv) {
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
SHARED real4 ramp(Table table, real place) {
    return gather(table, clamped_index(place * (extent(table).x - 1.0F) + 0.5F, table.size.width));
}

SHARED Cross cross_at(Table table, const Cell& cell) {
    const int x = cell.first_column;
    if (table.bytes == nullptr && x > 0 && x + lane_count < table.size.width && cell.row < table.size.height) {
        const float* here = table.floats + cell.row * std::ptrdiff_t{table.row_stride} + x;
        return {load_lanes(here), load_lanes(here - 1), load_lanes(here + 1),
                load_lanes(cell.row > 0 ? here - table.row_stride : here),
                load_lanes(cell.row + 1 < table.size.height ? here + table.row_stride : here)};
    }
    return {nearby(table, cell, 0, 0).x, nearby(table, cell, -1, 0).x, nearby(table, cell, 1, 0).x,
            nearby(table, cell, 0, -1).x, nearby(table, cell, 0, 1).x};
}

}  // namespace wm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
