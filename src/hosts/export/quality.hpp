// What --quality chooses: size and time against fidelity.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace wm {

enum class Quality { draft, normal, high, best };

inline constexpr std::array<std::string_view, 4> quality_names{"draft", "normal", "high", "best"};

// One setting for each quality.
template <typename T>
struct ByQuality {
    T draft, normal, high, best;

    constexpr T operator[](Quality quality) const {
        return std::array{draft, normal, high, best}[static_cast<std::size_t>(quality)];
    }
};

}  // namespace wm
