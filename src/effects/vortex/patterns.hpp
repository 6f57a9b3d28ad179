// The patterns' names, and the order in which they take turns.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace wm::vortex {

// Each begins with its family. The order is that of ask() in patterns.glsl.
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

// Indices into those.
enum class Pattern : int {};
enum class Family : int {};

inline constexpr int pattern_count = static_cast<int>(pattern_names.size());
inline constexpr int hidden_pattern = pattern_count;

// Seconds after which every pattern repeats.
inline constexpr double pattern_lap = 200.0;

std::string_view name_of(int pattern);

// The pattern of that turn. Turn 0 is the pool's first, and all come up before any comes again.
int pattern_in_turn(int turn, std::optional<Family> family, std::uint32_t seed);

}  // namespace wm::vortex
