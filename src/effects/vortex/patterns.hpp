// The patterns' names, and the order in which they take turns.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string_view>

namespace wm::vortex {

// Each name begins with its family. The order is that of ask() in patterns.glsl.
inline constexpr std::array<std::string_view, 35> pattern_names{
    "vortex-whirlpool", "vortex-hurricane", "vortex-black-hole", "vortex-tornado",   "vortex-street",
    "vortex-tunnel",    "spiral-galaxy",    "spiral-coil",       "spiral-sunflower", "spiral-nautilus",
    "spiral-maze",      "spiral-twin",      "mandala-lotus",     "mandala-star",     "mandala-snowflake",
    "mandala-rosette",  "mandala-dial",     "rain-columns",      "rain-waterfall",   "rain-storm",
    "rain-puddle",      "rain-fountain",    "rain-curtain",      "moire-fringes",    "moire-rings",
    "moire-halftone",   "moire-weave",      "moire-plate",       "attractor-lobes",  "attractor-dipole",
    "attractor-lava",   "attractor-julia",  "wave-current",      "wave-ridges",      "wave-helix"};
inline constexpr std::array<std::string_view, 7> family_names{"vortex", "spiral",    "mandala", "rain",
                                                              "moire",  "attractor", "wave"};

// Indices into pattern_names and family_names.
enum class Pattern : int {};
enum class Family : int {};

inline constexpr int pattern_count = static_cast<int>(pattern_names.size());
inline constexpr int hidden_pattern = pattern_count;

// Seconds after which every pattern repeats.
inline constexpr double pattern_lap = 200.0;

inline std::string_view name_of(int pattern) {
    return pattern == hidden_pattern ? "hidden-watcher" : pattern_names[pattern];
}

// The patterns that a scene may open with, one for each seed in turn from 1. All fill the frame and leave room for
// words.
inline constexpr std::array<std::string_view, 11> openings{
    "vortex-whirlpool", "spiral-sunflower", "spiral-twin",   "mandala-dial", "vortex-tunnel", "attractor-lobes",
    "mandala-lotus",    "spiral-coil",      "moire-fringes", "mandala-star", "rain-columns"};

// The pattern that shows in a given turn. The seed chooses the first pattern and the order, and every pattern comes up
// before any is repeated.
inline int pattern_in_turn(int turn, std::optional<Family> family, std::uint32_t seed) {
    const auto in_pool = [&](std::string_view name) {
        return !family || name.starts_with(family_names[static_cast<int>(*family)]);
    };
    const auto first = static_cast<int>(std::ranges::find_if(pattern_names, in_pool) - pattern_names.begin());
    const auto count = static_cast<int>(std::ranges::count_if(pattern_names, in_pool));
    // The stride is longer than any family, so that the family changes with each turn.
    int stride = 7 + static_cast<int>(seed * 22U % 23U);
    while (std::gcd(stride, count) != 1) ++stride;
    const std::string_view opening = openings[(seed - 1) % openings.size()];
    const auto start = static_cast<int>(family ? (seed - 1) % count
                                               : std::ranges::find(pattern_names, opening) - pattern_names.begin());
    return first + (start + turn % count * stride) % count;
}

}  // namespace wm::vortex
