// Random numbers as a pure function of where they are used, so that no generator has state to save.
#pragma once

#include <cstdint>

#include "core/time.hpp"

namespace wm {

// Multiply and xor-shift rounds, with the constants of MurmurHash3's finaliser.
constexpr std::uint32_t scramble(std::uint32_t x) {
    x = (x ^ (x >> 16U)) * 0x85EBCA6BU;
    x = (x ^ (x >> 13U)) * 0xC2B2AE35U;
    return x ^ (x >> 16U);
}

// `stream` distinguishes an effect's different uses of randomness. Kernels take the result as a key and add their own
// index.
constexpr std::uint32_t hash(std::uint32_t seed, std::uint32_t stream, TickIndex tick = 0, std::uint32_t index = 0) {
    const std::uint32_t key = scramble(scramble(seed + 0x9E3779B9U) + stream);
    return scramble(scramble(key + static_cast<std::uint32_t>(tick)) + index);
}

// From 0 up to but not including 1.
constexpr float unit_interval(std::uint32_t random) { return static_cast<float>(random >> 8U) / 16777216.0F; }

}  // namespace wm
