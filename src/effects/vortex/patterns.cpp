#include "effects/vortex/patterns.hpp"

#include <algorithm>
#include <numeric>

namespace wm::vortex {

std::string_view name_of(int pattern) { return pattern == hidden_pattern ? "hidden-watcher" : pattern_names[pattern]; }

int pattern_in_turn(int turn, std::optional<Family> family, std::uint32_t seed) {
    const auto in_pool = [&](std::string_view name) {
        return !family || name.starts_with(family_names[static_cast<int>(*family)]);
    };
    const auto first = static_cast<int>(std::ranges::find_if(pattern_names, in_pool) - pattern_names.begin());
    const auto count = static_cast<int>(std::ranges::count_if(pattern_names, in_pool));
    // Longer than any family, so that the family changes with each turn.
    int stride = 7 + static_cast<int>(seed * 22U % 23U);
    while (std::gcd(stride, count) != 1) ++stride;
    return first + turn % count * stride % count;
}

}  // namespace wm::vortex
