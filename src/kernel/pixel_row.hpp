// Lets the C++ form of a kernel write a frame's bytes itself, without planes of floats in between.
#pragma once

#include "kernel/kernel.hpp"

namespace wm {

// For a kernel whose one result has four channels. With no target, it fills the row's `results` as others do.
struct PixelRow {
    std::uint8_t* target = nullptr;
    const std::uint8_t* under = nullptr;  // what it is laid over, if anything
    std::ptrdiff_t to_next = 0;           // bytes to the row below
    bool dither = false;
};

// Every row that a kernel is run on is one of these.
struct RowWithPixels : KernelRow {
    PixelRow pixels;
};

inline const PixelRow& pixel_row_of(const KernelRow& row) { return static_cast<const RowWithPixels&>(row).pixels; }

inline constexpr std::uint32_t in_both_halves = 0x10001U;

// The steps of dither_offset() in marks.glsl, in 65536ths.
inline constexpr std::uint32_t dither_across = 49472;
inline constexpr std::uint32_t dither_down = 37345;
inline constexpr auto dither_across_lanes = [] {
    std::array<std::uint32_t, widest_lanes> steps{};
    for (std::uint32_t lane = 0; lane < steps.size(); ++lane) {
        steps[lane] = (lane * dither_across & 0xFFFFU) * in_both_halves;
    }
    return steps;
}();

}  // namespace wm
