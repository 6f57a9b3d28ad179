// CSS's rule for positioning the stops of a gradient or an easing that give no position of their own.
#pragma once

#include <span>

#include "core/geometry.hpp"

namespace wm {

// Fills in each position that is NaN: 0 for the first stop, 1 for the last, and evenly spaced between the known ones
// elsewhere. A position below an earlier one is raised to it. There must be at least one stop.
template <typename Stop>
void spread_evenly(std::span<Stop> stops, float Stop::*place) {
    if (std::isnan(stops.front().*place)) stops.front().*place = 0.0F;
    if (std::isnan(stops.back().*place)) stops.back().*place = 1.0F;
    for (std::size_t known = 0, next = 1; next < stops.size(); ++next) {
        if (std::isnan(stops[next].*place)) continue;
        stops[next].*place = std::max(stops[next].*place, stops[known].*place);
        for (std::size_t between = known + 1; between < next; ++between) {
            const float share = static_cast<float>(between - known) / static_cast<float>(next - known);
            stops[between].*place = mix(stops[known].*place, stops[next].*place, share);
        }
        known = next;
    }
}

}  // namespace wm
