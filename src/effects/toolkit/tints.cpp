#include "effects/toolkit/tints.hpp"

namespace wm {

std::vector<std::uint8_t> nearest_colours(Picture own, const Coverage& coverage) {
    // Thin letters cover no pixel well, so the threshold is a share of the greatest coverage.
    const int least = std::max(std::ranges::max(coverage.pixels) / 5, 1);
    std::vector<bool> is_known(coverage.pixels.size());
    std::vector<std::size_t> queue;
    for (std::size_t at = 0; at < coverage.pixels.size(); ++at) {
        if (coverage.pixels[at] < least) continue;
        const int whole = std::max(coverage.pixels[at], own.rgba[4 * at + 3]);
        for (std::size_t value = 4 * at; value < 4 * at + 4; ++value)
            own.rgba[value] = static_cast<std::uint8_t>(std::min(255 * own.rgba[value] / whole, 255));
        is_known[at] = true;
        queue.push_back(at);
    }
    const auto width = static_cast<std::size_t>(coverage.size.width);
    for (std::size_t next = 0; next < queue.size();) {
        const std::size_t from = queue[next++];
        const auto spread = [&](bool is_within, std::size_t to) {
            if (!is_within || is_known[to]) return;
            is_known[to] = true;
            std::copy_n(&own.rgba[4 * from], 4, &own.rgba[4 * to]);
            queue.push_back(to);
        };
        spread(from % width > 0, from - 1);
        spread(from % width + 1 < width, from + 1);
        spread(from >= width, from - width);
        spread(from + width < is_known.size(), from + width);
    }
    return std::move(own.rgba);
}

}  // namespace wm
