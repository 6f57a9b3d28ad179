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
WM_IN_HALVES(high_products, MulHigh)

constexpr uint high_bytes = 0xFF00FF00U;

// Adding 128 leaves a number from 0 to 1 in the low 16 bits, under 0x4300.
KERNEL bits fraction_of(real value) { return encoding_of(clamp(value, 0.0F, 65535.0F / 65536.0F) + 128.0F); }
KERNEL bits paired(real low, real high) { return fraction_of(low) ^ (fraction_of(high) << 16U) ^ 0x43000000U; }

// What to add before cutting to 8 bits, in 256ths of a level: a half, and dither_offset() if `dither`.
KERNEL bits rounding_at(int x, int y, bool dither) {
    const bits lanes = hn::LoadU(Words(), dither_across_lanes.data());
    const uint first = (static_cast<uint>(x) * dither_across + static_cast<uint>(y) * dither_down) & 0xFFFFU;
    const bits phase = wrapped_sums(lanes, first * in_both_halves);
    return high_products(phase, (dither ? 251U : 0U) * in_both_halves) + (dither ? 3U : 128U) * in_both_halves;
}

// In 256ths of a level.
struct Levels {
    bits red_blue;
    bits green_alpha;
};

KERNEL Levels levels_of(real4 colour) {
    constexpr uint scale = (255U * 256U + 1U) * in_both_halves;
    return {high_products(paired(colour.x, colour.z), scale), high_products(paired(colour.y, colour.w), scale)};
}

// Adds what shows of the pixels `under` something with this alpha.
KERNEL Levels laid_over(Levels levels, real alpha, bits under) {
    const bits keep = paired(alpha, alpha) ^ 0xFFFFFFFFU;
    return {limited_sums(levels.red_blue, high_products(under << 8U & high_bytes, keep)),
            limited_sums(levels.green_alpha, high_products(under & high_bytes, keep))};
}

KERNEL bits pixels_of(Levels levels, bits rounding) {
    return (limited_sums(levels.red_blue, rounding) >> 8U & ~high_bytes) |
           (limited_sums(levels.green_alpha, rounding) & high_bytes);
}

// A whole vector. Asking for the next row here lets the wait for memory pass while the kernel computes.
KERNEL void store_pixels(const PixelRow& row, int x, int y, real4 colour) {
    Levels levels = levels_of(colour);
    if (row.under != nullptr) {
        const std::uint8_t* under = row.under + std::ptrdiff_t{4} * x;
        hwy::Prefetch(under + row.to_next);
        levels = laid_over(levels, colour.w, hn::LoadU(Words(), reinterpret_cast<const uint*>(under)));
    }
    std::uint8_t* target = row.target + std::ptrdiff_t{4} * x;
    hwy::Prefetch(target + row.to_next);
    hn::StoreU(pixels_of(levels, rounding_at(x, y, row.dither)).lanes, Words(), reinterpret_cast<uint*>(target));
}

}  // namespace wm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
