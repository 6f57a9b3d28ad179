// Blends and dithers colours into RGBA bytes. It works in 16 bits, two channels to a lane, which halves the work.
#if defined(WM_KERNEL_PIXELS) == defined(HWY_TARGET_TOGGLE)
#ifdef WM_KERNEL_PIXELS
#undef WM_KERNEL_PIXELS
#else
#define WM_KERNEL_PIXELS
#endif

#include <hwy/cache_control.h>

#include "kernel/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace wm::HWY_NAMESPACE {

using Shorts = hn::Repartition<std::uint16_t, Floats>;
using Pairs = hn::Vec<Shorts>;

KERNEL Pairs as_pairs(bits words) { return hn::BitCast(Shorts(), words.lanes); }
KERNEL Pairs all_pairs(uint each) { return hn::Set(Shorts(), static_cast<std::uint16_t>(each)); }

// Adding 128 leaves a number from 0 to 1 in the low 16 bits, under these.
constexpr uint above_fraction = 0x43000000U;
KERNEL bits fraction_of(real value) { return encoding_of(clamp(value, 0.0F, 65535.0F / 65536.0F) + 128.0F); }
KERNEL Pairs paired(bits low, bits high) { return as_pairs(low ^ (high << 16U) ^ above_fraction); }

// What to add before cutting to 8 bits, in 256ths of a level: a half, and dither_offset() if `dither`.
KERNEL Pairs rounding_at(int x, int y, bool dither) {
    constexpr uint across = 49472;
    constexpr uint down = 37345;
    const Pairs lanes = hn::Mul(as_pairs(to_bits(counting_from(0)) * 0x10001U), all_pairs(across));
    const Pairs phase = hn::Add(lanes, all_pairs(static_cast<uint>(x) * across + static_cast<uint>(y) * down));
    return hn::Add(hn::MulHigh(phase, all_pairs(dither ? 251U : 0U)), all_pairs(dither ? 3U : 128U));
}

// In 256ths of a level.
struct Levels {
    Pairs red_blue;
    Pairs green_alpha;
};

KERNEL Levels levels_of(real4 colour) {
    const Pairs scale = all_pairs(255U * 256U + 1U);
    return {hn::MulHigh(paired(fraction_of(colour.x), fraction_of(colour.z)), scale),
            hn::MulHigh(paired(fraction_of(colour.y), fraction_of(colour.w)), scale)};
}

// Adds what shows of the pixels `under` something with this alpha.
KERNEL Levels laid_over(Levels levels, real alpha, bits under) {
    const Pairs keep = hn::Not(paired(fraction_of(alpha), fraction_of(alpha)));
    return {hn::SaturatedAdd(levels.red_blue, hn::MulHigh(hn::ShiftLeft<8>(as_pairs(under)), keep)),
            hn::SaturatedAdd(levels.green_alpha, hn::MulHigh(as_pairs(under & 0xFF00FF00U), keep))};
}

KERNEL bits pixels_of(Levels levels, Pairs rounding) {
    const Pairs low = hn::ShiftRight<8>(hn::SaturatedAdd(levels.red_blue, rounding));
    const Pairs high = hn::And(hn::SaturatedAdd(levels.green_alpha, rounding), all_pairs(0xFF00U));
    return hn::BitCast(Words(), hn::Or(low, high));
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
