#include "effects/lightning/breakdown.hpp"

#include <numeric>

#include "core/random.hpp"

namespace wm::lightning {
namespace {

// The cells beside the channel, as parallel lists that the compiler can work on several at a time.
struct Frontier {
    std::vector<float> xs;
    std::vector<float> ys;
    std::vector<float> potentials;
    std::vector<int> parents;
    std::vector<float> weights;

    std::size_t choose(int power, float chance) {
        const auto [lowest, highest] = std::ranges::minmax(potentials);
        weights.assign(potentials.size(), 1.0F);
        const float scale = 1.0F / std::max(highest - lowest, 1e-6F);
        for (int factor = 0; factor < power; ++factor) {
            for (std::size_t at = 0; at < weights.size(); ++at)
                weights[at] *= (potentials[at] - lowest) * scale + 1e-3F;
        }
        std::partial_sum(weights.begin(), weights.end(), weights.begin());
        return std::lower_bound(weights.begin(), weights.end() - 1, chance * weights.back()) - weights.begin();
    }

    void remove(std::size_t at) {
        const auto from = [&](auto& list) {
            list[at] = list.back();
            list.pop_back();
        };
        from(xs);
        from(ys);
        from(potentials);
        from(parents);
    }
};

float charge_at(float across, float down) { return -0.5F / std::sqrt(across * across + down * down); }

}  // namespace

std::vector<Link> break_down(const Medium& medium, std::uint32_t key) {
    const auto chance = [&] { return unit_interval(key = scramble(key + 0x9E3779B9U)); };
    std::vector<Link> links{{medium.root.extent()}};
    std::vector<bool> is_met(medium.size.area());
    is_met[medium.root.height * medium.size.width + medium.root.width] = true;
    Frontier frontier;
    while (std::ssize(links) < medium.most_links) {
        const Vec2 last = links.back().at;
        if (medium.stops_at_last_row && last.y + 1.0F >= medium.size.extent().y) break;
        for (std::size_t at = 0; at < frontier.xs.size(); ++at)
            frontier.potentials[at] += charge_at(frontier.xs[at] - last.x, frontier.ys[at] - last.y);
        for (int way = 0; way < 9; ++way) {
            const Size cell{static_cast<int>(last.x) + way % 3 - 1, static_cast<int>(last.y) + way / 3 - 1};
            if (std::min(cell.width, cell.height) < 0 || cell.width >= medium.size.width ||
                cell.height >= medium.size.height)
                continue;
            if (is_met[cell.height * medium.size.width + cell.width]) continue;
            is_met[cell.height * medium.size.width + cell.width] = true;
            float potential = medium.potential(cell);
            if (std::isnan(potential)) continue;
            const Vec2 place = cell.extent();
            for (const Link& link : links) potential += charge_at(link.at.x - place.x, link.at.y - place.y);
            frontier.xs.push_back(place.x);
            frontier.ys.push_back(place.y);
            frontier.potentials.push_back(potential);
            frontier.parents.push_back(static_cast<int>(links.size()) - 1);
        }
        if (frontier.xs.empty()) break;
        const std::size_t chosen = frontier.choose(medium.power, chance());
        const Vec2 place{frontier.xs[chosen], frontier.ys[chosen]};
        const Link parent = links[frontier.parents[chosen]];
        links.push_back({place, frontier.parents[chosen], parent.path + length(place - parent.at)});
        frontier.remove(chosen);
    }
    for (std::size_t at = links.size() - 1; at > 0; --at) {
        Link& parent = links[links[at].parent];
        parent.beyond = std::max(parent.beyond, links[at].beyond + links[at].path - parent.path);
    }
    // The links are moved off their cells' centres, so that the grid does not show.
    for (std::size_t at = 1; at < links.size(); ++at)
        links[at].at =
            mix(links[at].at, links[links[at].parent].at, 0.3F) + Vec2{chance() - 0.5F, chance() - 0.5F} * 0.7F;
    return links;
}

}  // namespace wm::lightning
