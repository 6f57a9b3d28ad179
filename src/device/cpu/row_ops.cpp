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

void unpack_bytes(const std::uint8_t* bytes, std::ptrdiff_t to_next, int channels, Columns columns,
                  float* const* given) {
    const std::array to{given[0], given[1], given[2], given[3]};
    float* const* planes = to.data();
    for (int x = first_vector(columns); x < columns.right; x += lane_count) {
        hwy::Prefetch(bytes + x * channels + to_next);
        if (channels == 4) {
            store(planes, x, bytes_of(load_bytes<4>(bytes, x, columns)) * (1.0F / 255.0F));
        } else {
            store(planes, x, to_real(load_bytes<1>(bytes, x, columns)) * (1.0F / 255.0F));
        }
    }
}

template <int channels>
void deliver_bytes(const SourcePlanes results, std::uint8_t* row, Columns columns, const Delivery how) {
    for (int x = first_vector(columns); x < columns.right; x += lane_count) {
        const real4 colour = channels == 4 ? load_real4(results, x) : real4(load_real(results, x), 0.0F, 0.0F, 0.0F);
        Levels levels = levels_of(colour);
        if (how.blend != Blend::replace) {
            const real alpha = how.blend == Blend::over ? colour.w : real(0.0F);
            levels = laid_over(levels, alpha, load_bytes<channels>(how.under, x, columns));
        }
        const bits cells = pixels_of(levels, rounding_at(x, how.y, how.dither));
        store_bytes<channels>(row, x, columns, channels == 4 ? cells : cells & 255U);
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
    (how.channels == 1 ? deliver_bytes<1> : deliver_bytes<4>)(results, target.bytes, columns, how);
}

KERNEL real4 spline(real part) {
    const real2 near(part, 1.0F - part);
    const real2 cubed = near * near * near;
    const real2 inner = 2.0F / 3.0F - near * near + 0.5F * cubed;
    return {cubed.y * (1.0F / 6.0F), inner.x, inner.y, cubed.x * (1.0F / 6.0F)};
}

// When enlarging, one vector of the source spans all that a vector of the result needs: a permute, not a gather.
// `cells` are then counted from the first lane's.
template <bool enlarging>
KERNEL real pick(const float* source, hn::Vec<Integers> cells) {
    if constexpr (enlarging) return hn::TableLookupLanes(load_lanes(source).lanes, hn::IndicesFromVec(Floats(), cells));
    return hn::GatherIndex(Floats(), source, cells);
}

// Of the cells that any lane may pick from, when enlarging.
KERNEL bool is_blank(const Rows& source, int channels, int first) {
    bits found = 0U;
    for (int channel = 0; channel < channels; ++channel) {
        const float* cells = source[channel] + first;
        found = found | encoding_of(load_lanes(cells - 1)) | encoding_of(load_lanes(cells + 2));
    }
    return !anywhere(found != 0U);
}

template <bool enlarging>
TileSet stretch_by(const Rows source, int channels, bool cubic, const Rows result, Columns columns) {
    const float scale = static_cast<float>(source.width) / static_cast<float>(result.width);
    const Tiling tiling(result.width);
    TileSet occupied = 0;
    for (int x = first_vector(columns); x < columns.right; x += lane_count) {
        const real at = (min(counting_from(x), static_cast<float>(result.width - 1)) + 0.5F) * scale - 0.5F;
        const real cell = floor(at);
        auto cells = hn::ConvertTo(Integers(), cell.lanes);
        const int first = enlarging ? hn::GetLane(cells) : 0;
        if (enlarging && lane_count >= 4 && is_blank(source, channels, first)) {
            for (int channel = 0; channel < channels; ++channel) store_lanes(result[channel] + x, 0.0F);
            continue;
        }
        if (enlarging) cells = hn::Min(hn::Sub(cells, hn::Set(Integers(), first)), hn::Set(Integers(), lane_count - 1));

        const real4 weights = cubic ? spline(at - cell) : real4(at - cell);
        bits found = 0U;
        for (int channel = 0; channel < channels; ++channel) {
            const float* from = source[channel] + first;
            const real2 inner(pick<enlarging>(from, cells), pick<enlarging>(from + 1, cells));
            const real value =
                cubic ? dot(real4(pick<enlarging>(from - 1, cells), inner.x, inner.y, pick<enlarging>(from + 2, cells)),
                            weights)
                      : mix(inner.x, inner.y, weights.x);
            store_lanes(result[channel] + x, value);
            found = found | encoding_of(value);
        }
        // Without its sign.
        if (anywhere((found << 1U) != 0U)) occupied |= tiling.touched_by({x, x + 1});
    }
    return occupied;
}

TileSet stretch(Rows source, int channels, bool cubic, Rows result, Columns columns) {
    // A little short of the same width, so that rounding cannot put a lane out of reach.
    const bool enlarging = 16 * source.width <= 15 * result.width;
    return (enlarging ? stretch_by<true> : stretch_by<false>)(source, channels, cubic, result, columns);
}

void mix_rows(const SourcePlanes& given, const std::array<float, 4>& weights, bool four, const Rows& result,
              int channels, Columns columns) {
    const SourcePlanes rows{given[0], given[1], given[2], given[3]};
    const real4 weight(weights[0], weights[1], weights[2], weights[3]);
    float* const mixed = result.first;
    for (int channel = 0; channel < channels; ++channel) {
        const int start = channel * static_cast<int>(result.pitch);
        for (int x = start + first_vector(columns); x < start + columns.right; x += lane_count) {
            store_lanes(mixed + x, four ? dot(load_real4(rows, x), weight)
                                        : mix(load_lanes(rows[0] + x), load_lanes(rows[1] + x), weight.y));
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
HWY_EXPORT(stretch);
HWY_EXPORT(mix_rows);
HWY_EXPORT(spline_weights);

void unpack_bytes(const std::uint8_t* bytes, std::ptrdiff_t to_next, int channels, Columns columns,
                  float* const* planes) {
    HWY_DYNAMIC_DISPATCH(unpack_bytes)(bytes, to_next, channels, columns, planes);
}

void deliver(const SourcePlanes& results, const Row& target, Columns columns, const Delivery& how) {
    HWY_DYNAMIC_DISPATCH(deliver)(results, target, columns, how);
}

TileSet stretch(Rows source, int channels, bool cubic, Rows result, Columns columns) {
    return HWY_DYNAMIC_DISPATCH(stretch)(source, channels, cubic, result, columns);
}

void mix_rows(const SourcePlanes& rows, const std::array<float, 4>& weights, bool four, const Rows& result,
              int channels, Columns columns) {
    HWY_DYNAMIC_DISPATCH(mix_rows)(rows, weights, four, result, channels, columns);
}

std::array<float, 4> spline_weights(float part) { return HWY_DYNAMIC_DISPATCH(spline_weights)(part); }

}  // namespace wm::cpu
#endif
