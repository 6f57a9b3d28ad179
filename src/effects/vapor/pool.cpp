#include "effects/vapor/pool.hpp"

#include "effects/toolkit/inflation/inflation.hpp"
#include "effects/vapor/kernels.hpp"

namespace wm::vapor {
namespace {

// Distances from the water's edge, in cells, and positive inside it.
struct Shore {
    Placement grid;
    std::vector<float> depths;

    float cells_per_unit() const { return grid.cells_per_unit().y; }
};

// The part of the beading's grid that is near the letters. Broad strokes need only every second cell.
Shore letters_outline(const Moment& m, const Beading& beading) {
    const Vec2 fine = Vec2{1.0F, 1.0F} / beading.grid.cells_per_unit();
    const int stride = beading.width > 14.0F * fine.y ? 2 : 1;
    const Rect near = m.text.ink.grown(4.0F * pool_depth(beading) + 12.0F * fine.y);
    CellRange cells = beading.grid.cells_under(near);
    if (cells.size().width < stride || cells.size().height < stride) cells = all_of(beading.grid.size);
    const Size size{std::max(cells.size().width / stride, 1), std::max(cells.size().height / stride, 1)};

    // A coarser cell has the depth of the first fine one in it.
    const Vec2 corner = beading.grid.part(cells).area.corner() - fine * (0.5F * static_cast<float>(stride - 1));
    const Vec2 extent = size.extent() * fine * static_cast<float>(stride);
    Shore outline{{size, {corner.x, corner.y, extent.x, extent.y}}, std::vector<float>(size.area())};
    for (std::size_t cell = 0; cell < size.area(); ++cell) {
        const std::size_t row = cells.top + cell / size.width * stride;
        const std::size_t column = cells.left + cell % size.width * stride;
        outline.depths[cell] = outline.cells_per_unit() * beading.depths[row * beading.grid.size.width + column];
    }
    return outline;
}

// Adds a drop that is about to fall, with a smooth neck.
void hang(Shore& outline, Vec2 centre, float radius) {
    const float neck = 1.3F * radius * outline.cells_per_unit();
    const CellRange cells = outline.grid.cells_under(Rect{centre.x, centre.y}.grown(4.0F * radius));
    const Vec2 middle = (centre - outline.grid.area.corner()) * outline.grid.cells_per_unit() - Vec2{0.5F, 0.5F};
    for (int y = cells.top; y < cells.bottom; ++y) {
        for (int x = cells.left; x < cells.right; ++x) {
            float& depth = outline.depths[static_cast<std::size_t>(y) * outline.grid.size.width + x];
            const float own = radius * outline.cells_per_unit() - length(Size{x, y}.extent() - middle);
            const float overlap = std::max(1.0F - std::abs(own - depth) / neck, 0.0F);
            depth = std::max(depth, own) + 0.25F * neck * overlap * overlap;
        }
    }
}

// Surface tension rounds corners, as a blur of the depths does. The water then spreads until it covers those corners
// again, and it spreads most downward. It never leaves any of a letter bare, so hairlines are kept.
void round_off(Shore& outline, float sigma) {
    const Size size = outline.grid.size;
    const std::vector<float> blurred =
        softened(outline.depths, size, static_cast<int>(std::lround(1.2F * sigma - 0.4F)));
    const auto sag = static_cast<std::size_t>(0.2F * sigma) * size.width;
    for (std::size_t cell = sag; cell < blurred.size(); ++cell) {
        // The limit keeps it from flowing across a narrow gap.
        float& depth = outline.depths[cell];
        depth = std::clamp(blurred[cell - sag] + 0.5F * sigma, depth, depth + 0.75F * sigma);
    }
}

}  // namespace

Field pool_levels(const Moment& m, const Beading& beading, Placement cells, float freedom) {
    Shore outline = letters_outline(m, beading);
    const Size size = outline.grid.size;
    const float depth = pool_depth(beading) * outline.cells_per_unit();
    // Water that spread freely would close narrow counters.
    const float spread = freedom * (1.0F - 0.65F * beading.tightness);
    for (std::uint32_t key = m.key(pool_stream); const Vec2 ledge : beading.ledges) {
        const float weight = unit_interval(scramble(key++));
        const float radius = 0.75F * beading.drip_radius;
        if (freedom * weight > 0.3F)
            hang(outline, ledge + Vec2{0.0F, radius * (1.3F * freedom * weight - 0.9F)}, radius);
    }
    round_off(outline, std::min(0.38F * spread * depth, 7.0F));

    // Along the middle of a stroke that is twice `depth` wide, inflated() gives depth^2 / 2, which is scaled to 1.
    const std::vector<float> squares = inflated(outline.depths, size);
    Field levels(m.device, {size, 1});
    levels.cover(outline.grid.area);
    levels.write(squares);
    return std::move(
        m.shade(cells,
                BakePool{.inflated = levels,
                         .scale = 2.0F / (depth * depth),
                         .frequency = 0.8F * patch_frequency(beading),
                         .bulge = mix(0.16F, 0.34F, smoothstep(0.008F, 0.025F, pool_depth(beading))) * spread * freedom,
                         .key = m.key(pool_stream) + 2},
                Format::float32));
}

}  // namespace wm::vapor
