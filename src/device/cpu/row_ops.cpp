#include "device/cpu/row_ops.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/row_ops.cpp"
#include <hwy/foreach_target.h>

#include "kernel/dialect.hpp"

HWY_BEFORE_NAMESPACE();
namespace wm::cpu::HWY_NAMESPACE {
using namespace ::wm::HWY_NAMESPACE;

// Hot loops are not inlined: in one long function, a WebAssembly compiler would spill their registers.

using Bytes = hn::Rebind<std::uint8_t, Floats>;

KERNEL int first_vector(Columns columns) { return columns.left / lane_count * lane_count; }
KERNEL bool is_inside(int x, Columns columns) { return x >= columns.left && x + lane_count <= columns.right; }

KERNEL void store_cells(std::uint8_t* bytes, int channels, bits cells) {
    if (channels == 4) return hn::StoreU(cells.lanes, Words(), reinterpret_cast<uint*>(bytes));
    hn::StoreU(hn::U8FromU32((cells & 255U).lanes), Bytes(), bytes);
}

// A frame has no padding, so a vector that crosses the end of the columns goes through a buffer.
KERNEL bits load_bytes(const std::uint8_t* row, int channels, int x, Columns columns) {
    if (HWY_LIKELY(x + lane_count <= columns.right)) return load_cells(row + x * channels, channels);
    alignas(uint) std::array<std::uint8_t, 4 * widest_lanes> buffer{};
    std::memcpy(buffer.data(), row + x * channels, (columns.right - x) * channels);
    return load_cells(buffer.data(), channels);
}

KERNEL void store_bytes(std::uint8_t* row, int channels, int x, Columns columns, bits cells) {
    if (is_inside(x, columns)) return store_cells(row + x * channels, channels, cells);
    alignas(uint) std::array<std::uint8_t, 4 * widest_lanes> buffer;
    store_cells(buffer.data(), channels, cells);
    const int left = std::max(x, columns.left);
    const int count = std::min(x + lane_count, columns.right) - left;
    std::memcpy(row + left * channels, buffer.data() + (left - x) * channels, count * channels);
}

HWY_NOINLINE void unpack_bytes(const std::uint8_t* bytes, std::ptrdiff_t to_next, int channels, Columns columns,
                               float* const* given) {
    const std::array to{given[0], given[1], given[2], given[3]};
    float* const* planes = to.data();
    for (int x = first_vector(columns); x < columns.right; x += lane_count) {
        hwy::Prefetch(bytes + x * channels + to_next);
        if (channels == 4) {
            store(planes, x, bytes_of(load_bytes(bytes, 4, x, columns)) * (1.0F / 255.0F));
        } else {
            store(planes, x, to_real(load_bytes(bytes, 1, x, columns)) * (1.0F / 255.0F));
        }
    }
}

// Whole vectors of RGBA, with nothing to decide for each.
HWY_NOINLINE void deliver_pixels(const SourcePlanes results, const PixelRow& row, Columns columns, int y) {
    PixelWriter pixels(row, columns.left, y);
    for (int x = columns.left; x < columns.right; x += lane_count) pixels.put(load_real4(results, x));
}

void deliver_bytes(const SourcePlanes results, std::uint8_t* row, Columns columns, const Delivery how) {
    if (how.channels == 4 && how.blend != Blend::add && columns.left == first_vector(columns)) {
        const Columns whole{columns.left, columns.right / lane_count * lane_count};
        deliver_pixels(results, {row, how.blend == Blend::over ? how.under : nullptr, 0, how.dither}, whole, how.y);
        columns.left = whole.right;
    }
    Rounding rounding(first_vector(columns), how.y, how.dither);
    for (int x = first_vector(columns); x < columns.right; x += lane_count) {
        const real4 colour = how.channels == 4 ? load_real4(results, x) : real4(load_real(results, x));
        Levels levels = levels_of(colour);
        if (how.blend != Blend::replace) {
            const real alpha = how.blend == Blend::over ? colour.w : real(0.0F);
            levels = laid_over(levels, alpha, load_bytes(how.under, how.channels, x, columns));
        }
        store_bytes(row, how.channels, x, columns, pixels_of(levels, rounding.next()));
    }
}

void deliver_floats(const SourcePlanes& results, const FieldRow& target, Columns columns, const Delivery& how) {
    for (int x = first_vector(columns); x < columns.right; x += lane_count) {
        const real column = counting_from(x);
        const mask inside = column >= static_cast<float>(columns.left) && column < static_cast<float>(columns.right);
        const real keep = how.blend == Blend::over ? 1.0F - load_lanes(results[3] + x) : real(1.0F);
        for (int channel = 0; channel < how.channels; ++channel) {
            const real old = load_lanes(target.planes[channel] + x);
            const real source = load_lanes(results[channel] + x);
            const real blended = how.blend == Blend::replace ? source : source + keep * old;
            store_lanes(target.planes[channel] + x, select(inside, blended, old));
        }
    }
}

void deliver(const SourcePlanes& results, const FieldRow& target, Columns columns, const Delivery& how) {
    if (target.bytes == nullptr) return deliver_floats(results, target, columns, how);
    deliver_bytes(results, target.bytes, columns, how);
}

KERNEL real4 spline(real part) {
    const real2 near(part, 1.0F - part);
    const real2 cubed = near * near * near;
    const real2 inner = 2.0F / 3.0F - near * near + 0.5F * cubed;
    return {cubed.y * (1.0F / 6.0F), inner.x, inner.y, cubed.x * (1.0F / 6.0F)};
}

// When enlarging, one vector of the source spans all that a vector of the result needs.
// It is a little short of the same width, so that rounding cannot put a lane out of reach, unless cells are aligned.
KERNEL bool is_enlarging(Mapping mapping) {
    return mapping.step <= 15.0F / 16.0F || (mapping.step == 1.0F && mapping.start == std::floor(mapping.start));
}

// A permutation gives each lane the value of the lane whose number it holds.
#if HWY_TARGET == HWY_WASM
// Highway 1.0 moves the bytes one at a time here, at a fifth of the speed. This holds the numbers of bytes, not lanes.
using Permutation = bits;
KERNEL Permutation permutation_of(bits lanes) { return lanes * 0x04040404U + 0x03020100U; }
KERNEL real permuted(real values, Permutation by) {
    return hn::Vec<Floats>{wasm_i8x16_swizzle(values.lanes.raw, by.lanes.raw)};
}
#else
using Permutation = decltype(hn::IndicesFromVec(Floats(), hn::Zero(Integers())));
KERNEL Permutation permutation_of(bits lanes) {
    return hn::IndicesFromVec(Floats(), hn::BitCast(Integers(), lanes.lanes));
}
KERNEL real permuted(real values, const Permutation& by) { return hn::TableLookupLanes(values.lanes, by); }
#endif
static_assert(sizeof(Permutation) <= sizeof(float) * lane_count);

// The planes of a plan: the cell at or before each lane's place, the permutation that brings them from the first
// lane's on, and their weights.
enum PlanPlane { cells_plane, permutation_plane, weights_plane };

void plan_stretch(Mapping mapping, const Rows plan, bool cubic, Columns columns) {
    const std::array weights{plan[weights_plane], plan[weights_plane + 1], plan[weights_plane + 2],
                             plan[weights_plane + 3]};
    for (int x = first_vector(columns); x < columns.right; x += lane_count) {
        const real centre = min(counting_from(x), static_cast<float>(plan.width - 1)) + 0.5F;
        const real at = clamp(mapping.start + centre * mapping.step, 0.0F, mapping.limit) - 0.5F;
        const real cell = floor(at);
        const Permutation permutation = permutation_of(to_bits(cell - hn::GetLane(cell.lanes)) & (lane_count - 1U));
        store_lanes(plan[cells_plane] + x, from_encoding(to_bits(cell)));
        std::memcpy(plan[permutation_plane] + x, &permutation, sizeof permutation);
        store(weights.data(), x, cubic ? spline(at - cell) : real4(at - cell));
    }
}

// Each lane takes the cell that lies its own distance past `source`. `span` is the last lane's distance.
template <bool enlarging>
KERNEL real pick(const float* source, real distance, int span, const Permutation& permutation) {
    real value = permuted(load_lanes(source), permutation);
    for (int past = lane_count; !enlarging && past <= span; past += lane_count) {
        value = select(distance < static_cast<float>(past), value, permuted(load_lanes(source + past), permutation));
    }
    return value;
}

template <bool enlarging, bool cubic>
HWY_NOINLINE TileSet stretch_by(const Rows source, int channels, const Rows plan, const Rows result, Columns columns) {
    const Tiling tiling(result.width);
    const SourcePlanes planned{plan[weights_plane], plan[weights_plane + 1], plan[weights_plane + 2],
                               plan[weights_plane + 3]};
    TileSet occupied = 0;
    for (int x = first_vector(columns); x < columns.right; x += lane_count) {
        int first = 0;
        int last = 0;
        std::memcpy(&first, plan[cells_plane] + x, sizeof first);
        std::memcpy(&last, plan[cells_plane] + x + lane_count - 1, sizeof last);
        const real distance = to_real(encoding_of(load_lanes(plan[cells_plane] + x)) - static_cast<uint>(first));
        Permutation permutation;
        std::memcpy(static_cast<void*>(&permutation), plan[permutation_plane] + x, sizeof permutation);
        const real4 weights = load_real4(planned, x);

        bits found = 0U;
        for (int channel = 0; channel < channels; ++channel) {
            const float* from = source[channel] + first;
            const real2 inner(pick<enlarging>(from, distance, last - first, permutation),
                              pick<enlarging>(from + 1, distance, last - first, permutation));
            const real value = cubic
                                   ? dot(real4(pick<enlarging>(from - 1, distance, last - first, permutation), inner.x,
                                               inner.y, pick<enlarging>(from + 2, distance, last - first, permutation)),
                                         weights)
                                   : mix(inner.x, inner.y, weights.x);
            store_lanes(result[channel] + x, value);
            found = found | encoding_of(value);
        }
        // Without its sign.
        if (anywhere((found << 1U) != 0U)) occupied |= tiling.tile_of(x);
    }
    return occupied;
}

TileSet stretch(Rows source, Mapping mapping, int channels, bool cubic, Rows plan, Rows result, Columns columns) {
    const auto enlarge = cubic ? stretch_by<true, true> : stretch_by<true, false>;
    const auto shrink = cubic ? stretch_by<false, true> : stretch_by<false, false>;
    return (is_enlarging(mapping) ? enlarge : shrink)(source, channels, plan, result, columns);
}

HWY_NOINLINE void mix_rows(const SourcePlanes& given, const std::array<float, 4>& weights, const Rows& result,
                           int channels, Columns columns) {
    const SourcePlanes rows{given[0], given[1], given[2], given[3]};
    const real4 weight(weights[0], weights[1], weights[2], weights[3]);
    float* const mixed = result.first;
    for (int channel = 0; channel < channels; ++channel) {
        const int start = channel * static_cast<int>(result.pitch);
        // So little is done for each vector that a loop round it would cost as much.
        for (int x = start + round_down_to_lanes(columns.left); x < start + columns.right; x += widest_lanes) {
            const SourcePlanes at{rows[0] + x, rows[1] + x, rows[2] + x, rows[3] + x};
#pragma GCC unroll 4
            for (int lane = 0; lane < widest_lanes; lane += lane_count) {
                store_lanes(mixed + x + lane, dot(load_real4(at, lane), weight));
            }
        }
    }
}

std::array<float, 4> spline_weights(float part) {
    const real4 weights = spline(part);
    return {hn::GetLane(weights.x.lanes), hn::GetLane(weights.y.lanes), hn::GetLane(weights.z.lanes),
            hn::GetLane(weights.w.lanes)};
}

}  // namespace wm::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wm::cpu {

HWY_EXPORT(unpack_bytes);
HWY_EXPORT(deliver);
HWY_EXPORT(plan_stretch);
HWY_EXPORT(stretch);
HWY_EXPORT(mix_rows);
HWY_EXPORT(spline_weights);

void unpack_bytes(const std::uint8_t* bytes, std::ptrdiff_t to_next, int channels, Columns columns,
                  float* const* planes) {
    HWY_DYNAMIC_DISPATCH(unpack_bytes)(bytes, to_next, channels, columns, planes);
}

void deliver(const SourcePlanes& results, const FieldRow& target, Columns columns, const Delivery& how) {
    HWY_DYNAMIC_DISPATCH(deliver)(results, target, columns, how);
}

void plan_stretch(Mapping mapping, Rows plan, bool cubic, Columns columns) {
    HWY_DYNAMIC_DISPATCH(plan_stretch)(mapping, plan, cubic, columns);
}

TileSet stretch(Rows source, Mapping mapping, int channels, bool cubic, Rows plan, Rows result, Columns columns) {
    return HWY_DYNAMIC_DISPATCH(stretch)(source, mapping, channels, cubic, plan, result, columns);
}

void mix_rows(const SourcePlanes& rows, const std::array<float, 4>& weights, const Rows& result, int channels,
              Columns columns) {
    HWY_DYNAMIC_DISPATCH(mix_rows)(rows, weights, result, channels, columns);
}

std::array<float, 4> spline_weights(float part) { return HWY_DYNAMIC_DISPATCH(spline_weights)(part); }

}  // namespace wm::cpu
#endif
