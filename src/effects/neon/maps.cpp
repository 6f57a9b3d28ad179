// Draws a sign's glass and fittings once, as maps that are lit in each frame.
#include "effects/neon/sign.hpp"
#include "effects/toolkit/masks.hpp"

namespace wm::neon {
namespace {

constexpr float shaded_reach = 1.7F;  // radii, within which a tube dims one that passes under it

float squared_radii(const float4& cell) { return cell.z == 0.0F ? HUGE_VALF : cell.x * cell.x + cell.y * cell.y; }

}  // namespace

std::vector<float4> map_of_tubes(const Sign& sign, Placement cells, float least_radius) {
    const float pixel = 1.0F / cells.cells_per_unit().y;
    const auto direction_of = [&](std::size_t node) { return unit(sign.nodes[node + 1].at - sign.nodes[node].at); };
    // Makes a map of the nearest segment to each cell, among those within `radii` that `counts` accepts for that cell.
    const auto nearest = [&](float radii, const auto& counts) {
        std::vector<float4> map(cells.size.area());
        for (std::size_t number = 0; number < sign.nodes.size(); ++number) {
            const Node& node = sign.nodes[number];
            if (node.is_last) continue;
            const float radius = std::max(node.radius, least_radius);
            const Vec2 direction = direction_of(number);
            each_cell_near(
                node.at, sign.nodes[number + 1].at, radii * radius + pixel, cells,
                [&](std::size_t at, Vec2 offset, float share) {
                    const float4 cell{offset.x / radius, offset.y / radius,
                                      static_cast<float>(number + 1) + 0.999F * share, 1.0F};
                    if (squared_radii(cell) < squared_radii(map[at]) && counts(at, number, direction, offset))
                        map[at] = cell;
                });
        }
        return map;
    };
    std::vector<float4> map = nearest(1.0F, [](auto...) { return true; });

    // Where tubes cross, the later one is in front.
    const std::vector<float4> front =
        nearest(shaded_reach, [&](std::size_t at, std::size_t number, Vec2 direction, Vec2 offset) {
            if (map[at].z == 0.0F || static_cast<float>(number) < map[at].z + 14.0F) return false;
            return std::abs(dot(offset, direction)) < 0.3F * sign.nodes[number].radius &&
                   std::abs(dot(direction, direction_of(static_cast<std::size_t>(map[at].z) - 1))) < 0.85F;
        });
    for (std::size_t at = 0; at < map.size(); ++at) {
        if (front[at].z == 0.0F) continue;
        const float radii = std::sqrt(squared_radii(front[at]));
        map[at].w = mix(0.3F, 1.0F, smoothstep(0.9F, shaded_reach, radii));
        if (radii < 0.92F) map[at] = front[at];
    }

    for (std::size_t number = 0; number < sign.nodes.size(); ++number) {
        const Node& node = sign.nodes[number];
        if (!node.is_tied) continue;
        const Vec2 across = (turned_right(direction_of(number)) + direction_of(number) * 0.2F) * (1.1F * node.radius);
        const float half_width = 0.11F * node.radius;
        each_cell_near(node.at - across, node.at + across, half_width + pixel, cells,
                       [&](std::size_t at, Vec2 offset, float) {
                           map[at].w *= 1.0F - 0.7F * std::clamp(0.5F + (half_width - length(offset)) / pixel, 0.0F,
                                                                 2.0F * std::min(half_width / pixel, 0.5F));
                       });
    }
    return map;
}

std::vector<std::uint8_t> map_of_fittings(const Sign& sign, Placement cells) {
    const float pixel = 1.0F / cells.cells_per_unit().y;
    std::vector<std::uint8_t> map(4 * cells.size.area());
    for (const Fitting& fitting : sign.fittings) {
        each_cell_near(
            fitting.from, fitting.to, fitting.radius + pixel, cells, [&](std::size_t at, Vec2 offset, float) {
                const std::uint8_t nearness = byte_of(1.0F - length(offset) / (fitting.radius + pixel));
                if (nearness <= map[4 * at + 2]) return;
                const float covered =
                    std::min(0.5F + (fitting.radius - length(offset)) / pixel, 2.0F * fitting.radius / pixel);
                const Vec2 slope = offset / (2.0F * fitting.radius) + Vec2{0.5F, 0.5F};
                std::ranges::copy(std::array{byte_of(slope.x), byte_of(slope.y), nearness,
                                             std::max(byte_of(covered), map[4 * at + 3])},
                                  &map[4 * at]);
            });
    }
    return map;
}

}  // namespace wm::neon
