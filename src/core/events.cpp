#include "core/events.hpp"

#include <algorithm>

namespace wm {

float strongest_beat(std::span<const InputEvent> inputs) {
    float strongest = 0.0F;
    for (const InputEvent& input : inputs) {
        if (const auto* beat = std::get_if<Beat>(&input)) strongest = std::max(strongest, beat->strength);
    }
    return strongest;
}

std::optional<Vec2> pointer_at(const Track& track, double time) {
    const auto next = std::upper_bound(track.begin(), track.end(), time,
                                       [](double now, const TrackPoint& point) { return now < point.time; });
    if (next == track.begin()) return {};
    const TrackPoint& last = *(next - 1);
    if (!last.at || next == track.end() || !next->at) return last.at;
    return mix(*last.at, *next->at, static_cast<float>((time - last.time) / (next->time - last.time)));
}

}  // namespace wm
