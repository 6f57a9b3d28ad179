#include "device/cpu/row_ops.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/row_ops.cpp"
#include <hwy/foreach_target.h>

#include "kernel/dialect.hpp"

HWY_BEFORE_NAMESPACE();
namespace wm::cpu::HWY_NAMESPACE {
using namespace ::wm::HWY_NAMESPACE;

using Bytes = hn::Rebind<std::uint8_t, Floats>;

KERNEL int first_vector(Columns columns) { return columns.left / lane_count * lane_count; }
KERNEL bool is_inside(int x, Columns columns) { return x >= columns.left && x + lane_count <= columns.right; }

template <int channels>
KERNEL bits load_whole(const std::uint8_t* bytes) {
    if constexpr (channels == 4) return hn::LoadU(Words(), reinterpret_cast<const uint*>(bytes));
    return hn::PromoteTo(Words(), hn::LoadU(Bytes(), bytes));
}

template <int channels>
KERNEL void store_whole(std::uint8_t* bytes, bits cells) {
    if constexpr (channels == 4) {
        hn::StoreU(cells.lanes, Words(), reinterpret_cast<uint*>(bytes));
    } else {
        hn::StoreU(hn::U8FromU32(cells.lanes), Bytes(), bytes);
    }
}

// A frame has no padding, so a vector that crosses the end of the columns goes through a buffer.
template <int channels>
KERNEL bits load_bytes(const std::uint8_t* row, int x, Columns columns) {
    if (is_inside(x, columns)) return load_whole<channels>(row + x * channels);
    alignas(uint) std::array<std::uint8_t, 4 * widest_lanes> buffer{};
    std::memcpy(buffer.data(), row + x * channels, std::min(lane_count, columns.right - x) * channels);
    return load_whole<channels>(buffer.data());
}

template <int channels>
KERNEL void store_bytes(std::uint8_t* row, int x, Columns columns, bits cells) {
    if (is_inside(x, columns)) return store_whole<channels>(row + x * channels, cells);
    alignas(uint) std::array<std::uint8_t, 4 * widest_lanes> buffer;
    store_whole<channels>(buffer.data(), cells);
    const int left = std::max(x, columns.left);
    const int count = std::min(x + lane_count, columns.right) - left;
    std::memcpy(row + left * channels, buffer.data() + (left - x) * channels, count * channels);
}

void unpack_bytes(const std::uint8_t* bytes, int channels, Columns columns, float* const* planes) {
    for (int x = first_vector(columns); x < columns.right; x += lane_count) {
        if (channels == 4) {
            store(planes, x, bytes_of(load_bytes<4>(bytes, x, columns)) * (1.0F / 255.0F));
        } else {
            store(planes, x, to_real(load_bytes<1>(bytes, x, columns)) * (1.0F / 255.0F));
        }
    }
}

// Adding 1.5 × 2^23 leaves the nearest whole number in the low bits. Shifts and a mask drop the rest.
KERNEL bits rounded(real level) { return encoding_of(min(level, 255.0F) + 12582912.0F); }

template <int channels, Blend blend>
void deliver_bytes(const SourcePlanes results, std::uint8_t* row, Columns columns, const Delivery how) {
    for (int x = first_vector(columns); x < columns.right; x += lane_count) {
        const real4 source = clamp(channels == 4 ? load_real4(results, x) : real4(load_real(results, x)), 0.0F, 1.0F);
        real4 levels = source * 255.0F;
        if (blend == Blend::add) {
            levels += bytes_of(load_bytes<channels>(row, x, columns));
        } else if (blend == Blend::over && anywhere(source.w < 1.0F)) {
            levels += bytes_of(load_bytes<channels>(row, x, columns)) * (1.0F - source.w);
        }
        if (how.dither) levels += dither_offset(real2(counting_from(x), static_cast<float>(how.y)));

        bits cells = rounded(levels.x) & 255U;
        if (channels == 4) {
            // A shift by 8 leaves one bit of the rounding constant, among alpha's.
            const bits green = (rounded(levels.y) << 8U) ^ (0x4B400000U << 8U);
            cells = cells | green | (rounded(levels.z) << 16U) | (rounded(levels.w) << 24U);
        }
        store_bytes<channels>(row, x, columns, cells);
    }
}

void deliver_floats(const SourcePlanes& results, const Row& target, Columns columns, const Delivery& how) {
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

void deliver(const SourcePlanes& results, const Row& target, Columns columns, const Delivery& how) {
    if (target.bytes == nullptr) return deliver_floats(results, target, columns, how);
    const bool one = how.channels == 1;
    auto* deliver_as = one ? deliver_bytes<1, Blend::replace> : deliver_bytes<4, Blend::replace>;
    if (how.blend == Blend::add) deliver_as = one ? deliver_bytes<1, Blend::add> : deliver_bytes<4, Blend::add>;
    if (how.blend == Blend::over) deliver_as = deliver_bytes<4, Blend::over>;
    deliver_as(results, target.bytes, columns, how);
}

KERNEL real4 spline(real part) {
    const real2 near(part, 1.0F - part);
    const real2 cubed = near * near * near;
    const real2 inner = 2.0F / 3.0F - near * near + 0.5F * cubed;
    return {cubed.y * (1.0F / 6.0F), inner.x, inner.y, cubed.x * (1.0F / 6.0F)};
}

// When enlarging, one vector of the source spans all that a vector of the result needs: a permute, not a gather.
template <bool enlarging>
KERNEL real pick(const float* source, hn::Vec<Integers> cells) {
    if constexpr (enlarging) {
        const int first = hn::GetLane(cells);
        const auto lanes = hn::Min(hn::Sub(cells, hn::Set(Integers(), first)), hn::Set(Integers(), lane_count - 1));
        return hn::TableLookupLanes(load_lanes(source + first).lanes, hn::IndicesFromVec(Floats(), lanes));
    }
    return hn::GatherIndex(Floats(), source, cells);
}

template <bool enlarging>
TileSet stretch_by(const float* source, int source_width, bool cubic, float* result, int width, Columns columns) {
    const float scale = static_cast<float>(source_width) / static_cast<float>(width);
    const Tiling tiling(width);
    TileSet occupied = 0;
    for (int x = first_vector(columns); x < columns.right; x += lane_count) {
        const real at = (min(counting_from(x), static_cast<float>(width - 1)) + 0.5F) * scale - 0.5F;
        const real cell = floor(at);
        const auto cells = hn::ConvertTo(Integers(), cell.lanes);
        const real2 inner(pick<enlarging>(source, cells), pick<enlarging>(source + 1, cells));
        real value = mix(inner.x, inner.y, at - cell);
        if (cubic) {
            const real4 four(pick<enlarging>(source - 1, cells), inner.x, inner.y, pick<enlarging>(source + 2, cells));
            value = dot(four, spline(at - cell));
        }
        store_lanes(result + x, value);
        if (anywhere(value != 0.0F)) occupied |= tiling.touched_by({x, x + 1});
    }
    return occupied;
}

TileSet stretch(const float* source, int source_width, bool cubic, float* result, int width, Columns columns) {
    // A little short of the same width, so that rounding cannot put a lane out of reach.
    const bool enlarging = 16 * source_width <= 15 * width;
    return (enlarging ? stretch_by<true> : stretch_by<false>)(source, source_width, cubic, result, width, columns);
}

void mix_rows(const SourcePlanes& given, const std::array<float, 4>& weights, bool four, float* result,
              Columns columns) {
    const SourcePlanes rows = given;
    const real4 weight(weights[0], weights[1], weights[2], weights[3]);
    for (int x = first_vector(columns); x < columns.right; x += lane_count) {
        store_lanes(result + x, four ? dot(load_real4(rows, x), weight)
                                     : mix(load_lanes(rows[0] + x), load_lanes(rows[1] + x), weight.y));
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
HWY_EXPORT(stretch);
HWY_EXPORT(mix_rows);
HWY_EXPORT(spline_weights);

void unpack_bytes(const std::uint8_t* bytes, int channels, Columns columns, float* const* planes) {
    HWY_DYNAMIC_DISPATCH(unpack_bytes)(bytes, channels, columns, planes);
}

void deliver(const SourcePlanes& results, const Row& target, Columns columns, const Delivery& how) {
    HWY_DYNAMIC_DISPATCH(deliver)(results, target, columns, how);
}

TileSet stretch(const float* source, int source_width, bool cubic, float* result, int width, Columns columns) {
    return HWY_DYNAMIC_DISPATCH(stretch)(source, source_width, cubic, result, width, columns);
}

void mix_rows(const SourcePlanes& rows, const std::array<float, 4>& weights, bool four, float* result,
              Columns columns) {
    HWY_DYNAMIC_DISPATCH(mix_rows)(rows, weights, four, result, columns);
}

std::array<float, 4> spline_weights(float part) { return HWY_DYNAMIC_DISPATCH(spline_weights)(part); }

}  // namespace wm::cpu
#endif
