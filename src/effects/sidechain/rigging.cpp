#include "effects/sidechain/rigging.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace wm::sidechain {
namespace {

constexpr float touching = 0.004F;  // ems between two inks
// A lone letter has to fold deeply, or a kick would have nothing to undo.
constexpr float lone_place = 0.8F;

void string_together(std::span<Link> links, float em) {
    for (std::size_t index = 0; index + 1 < links.size(); ++index) {
        Link& link = links[index];
        const Link& next = links[index + 1];
        link.joined = std::abs(next.home.x - link.home.x) - link.half_width - next.half_width < touching * em;
    }
}

}  // namespace

Rigging rig(ShapePtr shape) {
    Rigging made{std::move(shape), {}, {}};
    const std::vector<Cluster>& clusters = made.shape->clusters;
    for (std::size_t index = 0; index < clusters.size();) {
        const int number = clusters[index].line;
        const TextLine& line = made.shape->lines[number];
        const int first = made.count();
        for (; index < clusters.size() && clusters[index].line == number; ++index) {
            const Rect& ink = clusters[index].ink;
            if (ink.width <= 0.0F || ink.height <= 0.0F) continue;
            made.links.push_back({static_cast<int>(index), {ink.centre().x, line.ink.centre().y}, ink.width / 2.0F});
        }
        const std::span<Link> links = std::span(made.links).subspan(first);
        if (links.empty()) continue;
        if (line.right_to_left) std::ranges::reverse(links);
        string_together(links, made.shape->em);
        made.strands.push_back({first, made.count() - 1, line.right_to_left ? -1.0F : 1.0F});
    }
    // In several lines the fold deepens sooner, or the first line would always look struck.
    for (int index = 0; index < made.count(); ++index) {
        const float part =
            made.count() == 1 ? lone_place : static_cast<float>(index) / static_cast<float>(made.count() - 1);
        made.links[index].place = made.strands.size() > 1 ? std::sqrt(part) : part;
    }
    return made;
}

}  // namespace wm::sidechain
