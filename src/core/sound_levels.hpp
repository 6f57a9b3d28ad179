// How loud a sound is through time, as a whole and in three bands.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/geometry.hpp"
#include "core/time.hpp"

namespace wm {

enum class Band : std::uint8_t { loudness, bass, mid, treble };
inline constexpr std::array<std::string_view, 4> band_names{"loudness", "bass", "mid", "treble"};

struct SoundLevels {
    // For the end of each tick, a byte for each band: 0 is silence, and 255 the band's loud moments in this sound.
    std::vector<std::uint8_t> bytes;

    // The band's level at this time, from 0 to 1, interpolated between ticks. It is 0 outside the sound.
    float at(Band band, double seconds) const {
        const auto level = [&](double tick) {
            const double index = band_names.size() * tick + static_cast<int>(band);
            const bool is_within = index >= 0.0 && index < static_cast<double>(bytes.size());
            return is_within ? static_cast<float>(bytes[static_cast<std::size_t>(index)]) / 255.0F : 0.0F;
        };
        const double ticks = seconds * ticks_per_second;
        const double whole = std::floor(ticks);
        return mix(level(whole - 1.0), level(whole), static_cast<float>(ticks - whole));
    }
};

}  // namespace wm
