// Blends and dithers colours into RGBA bytes. It works in 16 bits, two channels to a lane, which halves the work.
#if defined(WM_KERNEL_PIXELS) == defined(HWY_TARGET_TOGGLE)
#ifdef WM_KERNEL_PIXELS
#undef WM_KERNEL_PIXELS
#else
#define WM_KERNEL_PIXELS
#endif

#include <hwy/cache_control.h>

#include "kernel/pixel_row.hpp"
#include "kernel/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace wm::HWY_NAMESPACE {

// Defines a function that does one of Highway's operations on each half of each lane.
#undef WM_IN_HALVES
#if HWY_TARGET == HWY_SCALAR
#define WM_IN_HALVES(name, Operation)                                                                              \
    KERNEL bits name(bits a, bits b) {                                                                             \
        const auto half = [](bits word) { return hn::Vec1<std::uint16_t>(word.lanes.raw & 0xFFFFU); };             \
        return uint{hn::Operation(half(a), half(b)).raw} | uint{hn::Operation(half(a >> 16U), half(b >> 16U)).raw} \
                                                               << 16U;                                             \
    }
#else
#define WM_IN_HALVES(name, Operation)                                                                           \
    KERNEL bits name(bits a, bits b) {                                                                          \
        const hn::Repartition<std::uint16_t, Floats> halves;                                                    \
        return hn::BitCast(Words(), hn::Operation(hn::BitCast(halves, a.lanes), hn::BitCast(halves, b.lanes))); \
    }
#endif
WM_IN_HALVES(wrapped_sums, Add)
WM_IN_HALVES(limited_sums, SaturatedAdd)

constexpr uint high_bytes = 0xFF00FF00U;

#if HWY_TARGET == HWY_WASM
WM_IN_HALVES(low_products, Mul)

KERNEL bits high_bytes_of(bits halves) { return hn::Vec<Words>{wasm_u16x8_shr(halves.lanes.raw, 8)}; }

// WebAssembly has no such instruction, and Highway's stand-in takes a dozen. This ignores the low bytes of `a`.
KERNEL bits high_products(bits a, bits b) {
    const bits bytes = high_bytes_of(a);
    return low_products(bytes, high_bytes_of(b)) + high_bytes_of(low_products(bytes, b & ~high_bytes));
}

KERNEL bits scaled_by_bytes(bits fractions, bits bytes) {
    return high_bytes_of(low_products(high_bytes_of(fractions), bytes));
}

// Adding 192 leaves a fraction in the low 16 bits, and narrowing clamps it.
KERNEL v128_t fraction_of(real value) {
    const v128_t wide = (encoding_of(value + 192.0F) - encoding_of(192.0F)).lanes.raw;
    return wasm_u16x8_narrow_i32x4(wide, wide);
}
KERNEL bits paired(real low, real high) {
    return hn::Vec<Words>{wasm_i16x8_shuffle(fraction_of(low), fraction_of(high), 0, 8, 1, 9, 2, 10, 3, 11)};
}
KERNEL bits levels_in(bits fractions) { return fractions - high_bytes_of(fractions); }
#else
WM_IN_HALVES(high_products, MulHigh)

KERNEL bits high_bytes_of(bits halves) { return halves >> 8U & ~high_bytes; }

KERNEL bits scaled_by_bytes(bits fractions, bits bytes) { return high_products(fractions, bytes); }

// Adding 128 leaves a number from 0 to 1 in the low 16 bits, under 0x4300.
KERNEL bits fraction_of(real value) { return encoding_of(clamp(value, 0.0F, 65535.0F / 65536.0F) + 128.0F); }
KERNEL bits paired(real low, real high) { return fraction_of(low) ^ (fraction_of(high) << 16U) ^ 0x43000000U; }

KERNEL bits levels_in(bits fractions) { return high_products(fractions, (255U * 256U + 1U) * in_both_halves); }
#endif

// What to add before cutting to 8 bits, in 256ths of a level: a half, and dither_offset() if `dither`.
class Rounding {
  public:
    KERNEL Rounding(int x, int y, bool dither)
        : phase_(wrapped_sums(hn::LoadU(Words(), dither_across_lanes.data()), phase_at(x, y))),
          span_((dither ? 251U : 0U) * in_both_halves),
          least_((dither ? 3U : 128U) * in_both_halves) {}

    // For each vector in turn, along the row.
    KERNEL bits next() {
        const bits rounding = scaled_by_bytes(phase_, span_) + least_;
        phase_ = wrapped_sums(phase_, phase_at(lane_count, 0));
        return rounding;
    }

  private:
    static KERNEL uint phase_at(uint x, uint y) {
        return ((x * dither_across + y * dither_down) & 0xFFFFU) * in_both_halves;
    }

    bits phase_;
    bits span_;
    bits least_;
};

// In 256ths of a level.
struct Levels {
    bits red_blue;
    bits green_alpha;
};

KERNEL Levels levels_of(real4 colour) {
    return {levels_in(paired(colour.x, colour.z)), levels_in(paired(colour.y, colour.w))};
}

// Adds what shows of the pixels `under` something with this alpha.
KERNEL Levels laid_over(Levels levels, real alpha, bits under) {
    const bits keep = paired(alpha, alpha) ^ 0xFFFFFFFFU;
    return {limited_sums(levels.red_blue, high_products(under << 8U & high_bytes, keep)),
            limited_sums(levels.green_alpha, high_products(under & high_bytes, keep))};
}

KERNEL bits pixels_of(Levels levels, bits rounding) {
    return high_bytes_of(limited_sums(levels.red_blue, rounding)) |
           (limited_sums(levels.green_alpha, rounding) & high_bytes);
}

// Writes whole vectors along a row.
class PixelWriter {
  public:
    KERNEL PixelWriter(const PixelRow& row, int x, int y)
        : row_(row), at_(std::ptrdiff_t{4} * x), rounding_(x, y, row.dither) {}

    // Asking for the next row here lets the wait for memory pass while the kernel computes.
    KERNEL void put(real4 colour) {
        Levels levels = levels_of(colour);
        if (row_.under != nullptr) {
            hwy::Prefetch(row_.under + at_ + row_.to_next);
            levels = laid_over(levels, colour.w, hn::LoadU(Words(), reinterpret_cast<const uint*>(row_.under + at_)));
        }
        hwy::Prefetch(row_.target + at_ + row_.to_next);
        hn::StoreU(pixels_of(levels, rounding_.next()).lanes, Words(), reinterpret_cast<uint*>(row_.target + at_));
        at_ += std::ptrdiff_t{4} * lane_count;
    }

  private:
    PixelRow row_;
    std::ptrdiff_t at_;  // in bytes
    Rounding rounding_;
};

}  // namespace wm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
