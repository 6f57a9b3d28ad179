#include "device/cpu/splat.hpp"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/splat.cpp"
#include <hwy/foreach_target.h>

#include "kernel/dialect.hpp"

HWY_BEFORE_NAMESPACE();
namespace wm::cpu::HWY_NAMESPACE {
using namespace ::wm::HWY_NAMESPACE;

// A brush gives a mark's weight in one column of vectors: `move_to` takes the cells' centres across, and `weight` down.
struct DiscBrush {
    const DiscMark& disc;
    float per_radius;
    real squared_across;

    KERNEL DiscBrush(const DiscMark& mark, const TableView& /*atlas*/) : disc(mark), per_radius(1.0F / mark.radius) {}

    KERNEL void move_to(real x) {
        const real across = (x - disc.centre.x) * per_radius;
        squared_across = across * across;
    }

    KERNEL real weight(float y) const {
        const float down = (y - disc.centre.y) * per_radius;
        return spot_weight(squared_across + down * down);
    }
};

struct StreakBrush {
    const StreakMark& streak;
    float per_radius;
    Vec2 along;
    float inverse_squared_length;
    real across;

    KERNEL StreakBrush(const StreakMark& mark, const TableView& /*atlas*/)
        : streak(mark),
          per_radius(1.0F / mark.radius),
          along((mark.head - mark.tail) * per_radius),
          inverse_squared_length(dot(along, along) > 1e-12F ? 1.0F / dot(along, along) : 0.0F) {}

    KERNEL void move_to(real x) { across = (x - streak.tail.x) * per_radius; }

    KERNEL real weight(float y) const {
        return streak_weight(real2(across, (y - streak.tail.y) * per_radius), along, inverse_squared_length);
    }
};

// A sprite at its own size, on whole cells, is loaded as it stands; any other is filtered, by gathers.
struct SpriteBrush {
    const SpriteMark& sprite;
    const TableView& atlas;
    Vec2 scale;
    Vec2 shift;  // from the target's cells to the atlas's, where the scale is 1
    bool on_whole_cells;
    real across;
    int first_column = 0;

    KERNEL SpriteBrush(const SpriteMark& mark, const TableView& table)
        : sprite(mark),
          atlas(table),
          scale(mark.source.extent() / mark.size),
          shift(mark.source.corner() - mark.corner),
          on_whole_cells(is_whole(shift.x) && is_whole(shift.y) && is_zero(mark.size.x - mark.source.width) &&
                         is_zero(mark.size.y - mark.source.height) && mark.source.x >= 0.0F && mark.source.y >= 0.0F &&
                         mark.source.right() <= extent(table).x && mark.source.bottom() <= extent(table).y) {}

    // Scaling to the target leaves errors of this order.
    static KERNEL bool is_zero(float cells) { return std::abs(cells) < 0.002F; }
    static KERNEL bool is_whole(float cells) { return is_zero(cells - std::nearbyint(cells)); }

    KERNEL void move_to(real x) {
        across = (sprite.source.x + (x - sprite.corner.x) * scale.x) * (1.0F / extent(atlas).x);
        if (on_whole_cells) first_column = static_cast<int>(hn::GetLane(x.lanes) - 0.5F + std::nearbyint(shift.x));
    }

    KERNEL real weight(float y) const {
        if (!on_whole_cells) {
            const float down = (sprite.source.y + (y - sprite.corner.y) * scale.y) / extent(atlas).y;
            return lookup(atlas, real2(across, down)).x;
        }
        const int row = std::clamp(static_cast<int>(y + shift.y), 0, atlas.size.height - 1);
        if (first_column < 0) return fetch(atlas, real2(counting_from(first_column), static_cast<float>(row))).x;
        const std::uint8_t* bytes = atlas.bytes + std::ptrdiff_t{row} * atlas.row_stride + first_column;
        const bits levels = hn::PromoteTo(Words(), hn::LoadU(hn::Rebind<std::uint8_t, Floats>(), bytes));
        return to_real(levels) * (1.0F / 255.0F);
    }
};

KERNEL real kept(bool over, const float* cell, real share) {
    return over ? load_lanes(cell) * share : load_lanes(cell);
}

// Vectors are aligned, so that one mark's stores reach the next mark's loads without a stall. Cells of a vector that
// lie outside the mark get a weight of zero, which changes nothing.
// `Count` and `Flag` are int and bool, or constants that the loop is compiled for.
template <typename Brush, typename Mark, typename Count, typename Flag>
void paint(std::span<const Placed<Mark>> marks, Cells& target, const TableView& atlas, const Band band, Count channels,
           Flag over) {
    const Row first_row = target.row(band.top, band);
    const std::size_t pitch = target.pitch();
    const Tiling tiling = target.tiling();

    for (const auto& [mark, cells] : marks) {
        const int top = std::max(cells.top, band.top);
        const int bottom = std::min(cells.bottom, band.bottom);
        const TileSet tiles = tiling.touched_by({cells.left, cells.right});
        const real4 colour(mark.colour[0], mark.colour[1], mark.colour[2], mark.colour[3]);
        Brush brush(mark, atlas);

        for (int x = cells.left / lane_count * lane_count; x < cells.right; x += lane_count) {
            const real column = counting_from(x);
            const mask inside = column >= static_cast<float>(cells.left) && column < static_cast<float>(cells.right);
            brush.move_to(column + 0.5F);
            float* cell = first_row.planes[0] + (top - band.top) * channels * pitch + x;
            for (int y = top; y < bottom; ++y, cell += channels * pitch) {
                const real4 ink = colour * select(inside, brush.weight(static_cast<float>(y) + 0.5F), real(0.0F));
                const real keep = 1.0F - ink.w;
                if (channels > 0) store_lanes(cell, ink.x + kept(over, cell, keep));
                if (channels > 1) store_lanes(cell + pitch, ink.y + kept(over, cell + pitch, keep));
                if (channels > 2) store_lanes(cell + 2 * pitch, ink.z + kept(over, cell + 2 * pitch, keep));
                if (channels > 3) store_lanes(cell + 3 * pitch, ink.w + kept(over, cell + 3 * pitch, keep));
                first_row.occupied[y - band.top] |= tiles;
            }
        }
    }
}

template <typename Brush, typename Mark, typename Flag>
void paint_channels(std::span<const Placed<Mark>> marks, Cells& target, const TableView& atlas, const Band& band,
                    Flag over) {
    const int channels = target.spec.channels;
    if (channels == 1) return paint<Brush>(marks, target, atlas, band, std::integral_constant<int, 1>(), over);
    if (channels == 2) return paint<Brush>(marks, target, atlas, band, std::integral_constant<int, 2>(), over);
    if (channels == 3) return paint<Brush>(marks, target, atlas, band, std::integral_constant<int, 3>(), over);
    paint<Brush>(marks, target, atlas, band, std::integral_constant<int, 4>(), over);
}

template <typename Brush, typename Mark>
void paint_blended(std::span<const Placed<Mark>> marks, const Pass& pass, const TableView& atlas, const Band& band) {
    Cells& target = cells_of(pass.targets[0]);
    const bool over = pass.blend == Blend::over;
    if (is_downloaded) return paint<Brush>(marks, target, atlas, band, target.spec.channels, over);
    if (over) return paint_channels<Brush>(marks, target, atlas, band, std::true_type());
    paint_channels<Brush>(marks, target, atlas, band, std::false_type());
}

void splat_discs(std::span<const Placed<DiscMark>> marks, const Pass& pass, const Band& band) {
    paint_blended<DiscBrush>(marks, pass, {}, band);
}

void splat_streaks(std::span<const Placed<StreakMark>> marks, const Pass& pass, const Band& band) {
    paint_blended<StreakBrush>(marks, pass, {}, band);
}

void splat_sprites(std::span<const Placed<SpriteMark>> marks, const Pass& pass, const Band& band) {
    paint_blended<SpriteBrush>(marks, pass, cells_of(pass.bindings.inputs[pass.kernel->inputs.size()]).table(), band);
}

}  // namespace wm::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wm::cpu {

HWY_EXPORT(splat_discs);
HWY_EXPORT(splat_streaks);
HWY_EXPORT(splat_sprites);

void splat(std::span<const Placed<DiscMark>> marks, const Pass& pass, const Band& band) {
    HWY_DYNAMIC_DISPATCH(splat_discs)(marks, pass, band);
}

void splat(std::span<const Placed<StreakMark>> marks, const Pass& pass, const Band& band) {
    HWY_DYNAMIC_DISPATCH(splat_streaks)(marks, pass, band);
}

void splat(std::span<const Placed<SpriteMark>> marks, const Pass& pass, const Band& band) {
    HWY_DYNAMIC_DISPATCH(splat_sprites)(marks, pass, band);
}

}  // namespace wm::cpu
#endif
