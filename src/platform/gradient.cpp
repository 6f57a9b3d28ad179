#include "platform/gradient.hpp"

#include <algorithm>
#include <numbers>
#include <vector>

namespace wm {
namespace {

constexpr int least_wedges = 64;

// `side` is another offset between the same two stops, which decides where two stops share this one.
Colour colour_at(std::span<const GradientStop> stops, float offset, float side) {
    const auto next = std::ranges::upper_bound(stops, side, {}, &GradientStop::offset);
    if (next == stops.begin() || next == stops.end()) return next == stops.end() ? stops.back().colour : next->colour;
    const Colour from = next[-1].colour;
    const Colour to = next->colour;
    const float part = (offset - next[-1].offset) / (next->offset - next[-1].offset);
    // As CSS does, by premultiplied values.
    const float alpha = mix(from.alpha, to.alpha, part);
    const float share = alpha > 0.0F ? part * to.alpha / alpha : part;
    return {mix(from.red, to.red, share), mix(from.green, to.green, share), mix(from.blue, to.blue, share), alpha};
}

}  // namespace

cairo_pattern_t* conic_gradient(std::span<const GradientStop> stops, Vec2 centre, double radius, double start) {
    std::vector<float> edges;
    for (int edge = 0; edge <= least_wedges; ++edge) edges.push_back(static_cast<float>(edge) / least_wedges);
    for (const GradientStop& stop : stops) edges.push_back(std::clamp(stop.offset, 0.0F, 1.0F));
    std::ranges::sort(edges);

    cairo_pattern_t* const mesh = cairo_pattern_create_mesh();
    for (std::size_t next = 1; next < edges.size(); ++next) {
        const float from = edges[next - 1];
        const float to = edges[next];
        if (from == to) continue;
        cairo_mesh_pattern_begin_patch(mesh);
        cairo_mesh_pattern_move_to(mesh, centre.x, centre.y);
        for (const float offset : {from, to}) {
            const double angle = start + 2.0 * std::numbers::pi * offset;
            cairo_mesh_pattern_line_to(mesh, centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle));
        }
        cairo_mesh_pattern_line_to(mesh, centre.x, centre.y);
        for (unsigned corner = 0; corner < 4; ++corner) {
            const Colour colour = colour_at(stops, corner < 2 ? from : to, (from + to) / 2.0F);
            cairo_mesh_pattern_set_corner_color_rgba(mesh, corner, colour.red, colour.green, colour.blue, colour.alpha);
        }
        cairo_mesh_pattern_end_patch(mesh);
    }
    return mesh;
}

}  // namespace wm
