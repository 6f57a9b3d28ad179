#include "device/cpu/splat.hpp"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/splat.cpp"
#include <hwy/foreach_target.h>

#include "kernel/dialect.hpp"

HWY_BEFORE_NAMESPACE();
namespace wm::cpu::HWY_NAMESPACE {
using namespace ::wm::HWY_NAMESPACE;

// The first cell, from 0 to `count`, whose centre is at or past this edge.
KERNEL real2 first_cell_from(real2 edge, float2 count) { return -floor(-min(max(edge - 0.5F, 0.0F), real2(count))); }

void bound_marks(const Rows planes, Product product, Size target) {
    const int words = (product == Product::discs     ? sizeof(DiscMark)
                       : product == Product::streaks ? sizeof(StreakMark)
                                                     : sizeof(SpriteMark)) /
                      sizeof(float);
    for (int x = 0; x < planes.width; x += lane_count) {
        real sum = 0.0F;
        bits colour = 0U;
        for (int word = 0; word < words; ++word) {
            sum += load_lanes(planes[word] + x);
            if (word < 4) colour = colour | encoding_of(load_lanes(planes[word] + x));
        }
        const real2 first(load_lanes(planes[4] + x), load_lanes(planes[5] + x));
        const real2 second(load_lanes(planes[6] + x), load_lanes(planes[7] + x));
        real2 low = first;
        real2 high = first + second;
        if (product != Product::sprites) {
            const real2 last = product == Product::discs ? first : second;
            const real radius = load_lanes(planes[words - 1] + x);
            low = min(first, last) - radius;
            high = max(first, last) + radius;
        }
        low = first_cell_from(low, target.extent());
        high = first_cell_from(high, target.extent());
        const mask shows = (colour << 1U) != 0U && sum * 0.0F == 0.0F && low.x < high.x && low.y < high.y;
        const std::array sides{planes[first_plane_of_cells], planes[first_plane_of_cells + 1],
                               planes[first_plane_of_cells + 2], planes[first_plane_of_cells + 3]};
        store(sides.data(), x, real4(low, high.x, select(shows, high.y, real(0.0F))));
    }
}

// A brush gives a mark's weight down one column of vectors. `move_to` takes the first cells' centres, and which lanes
// are inside the mark; each `next` gives one row.
struct DiscBrush {
    Vec2 centre;
    float per_radius;
    real room;  // 1 - across^2
    real down;

    KERNEL DiscBrush(const DiscMark& mark, const TableView& /*atlas*/)
        : centre(mark.centre), per_radius(1.0F / mark.radius) {}

    KERNEL void move_to(int /*column*/, real x, float y, mask inside) {
        const real across = (x - centre.x) * per_radius;
        room = select(inside, 1.0F - across * across, real(0.0F));
        down = (y - centre.y) * per_radius;
    }

    // spot_weight(), with what is the same for the whole column taken out.
    KERNEL real next() {
        const real within = max(room - down * down, 0.0F);
        down += per_radius;
        return within * within * within;
    }
};

struct StreakBrush {
    Vec2 tail;
    float per_radius;
    Vec2 along;
    float inverse_squared_length;
    real2 offset;
    mask shows;

    KERNEL StreakBrush(const StreakMark& mark, const TableView& /*atlas*/)
        : tail(mark.tail),
          per_radius(1.0F / mark.radius),
          along((mark.head - mark.tail) * per_radius),
          inverse_squared_length(dot(along, along) > 1e-12F ? 1.0F / dot(along, along) : 0.0F) {}

    KERNEL void move_to(int /*column*/, real x, float y, mask inside) {
        offset = (real2(x, y) - real2(tail)) * per_radius;
        shows = inside;
    }

    KERNEL real next() {
        const real weight = streak_weight(offset, along, inverse_squared_length);
        offset.y += per_radius;
        return select(shows, weight, real(0.0F));
    }
};

// A sprite at its own size, on whole cells, is loaded as it stands; any other is filtered, by gathers.
struct SpriteBrush {
    const SpriteMark& sprite;
    const TableView& atlas;
    std::ptrdiff_t stride;
    Vec2 shift;  // from the target's cells to the atlas's, where the scale is 1
    bool on_whole_cells;
    const std::uint8_t* bytes = nullptr;  // where they can be loaded
    real across;
    float row = 0.0F;
    mask shows;

    KERNEL SpriteBrush(const SpriteMark& mark, const TableView& table)
        : sprite(mark),
          atlas(table),
          stride(table.row_stride),
          shift(mark.source.corner() - mark.corner),
          on_whole_cells(is_whole(shift.x) && is_whole(shift.y) && is_zero(mark.size.x - mark.source.width) &&
                         is_zero(mark.size.y - mark.source.height) && mark.source.x >= 0.0F && mark.source.y >= 0.0F &&
                         mark.source.right() <= extent(table).x && mark.source.bottom() <= extent(table).y) {}

    // Scaling to the target leaves errors of this order.
    static KERNEL bool is_zero(float cells) { return std::abs(cells) < 0.002F; }
    static KERNEL bool is_whole(float cells) { return is_zero(cells - std::nearbyint(cells)); }

    KERNEL void move_to(int column, real x, float y, mask inside) {
        across = x;
        row = y;
        shows = inside;
        if (!on_whole_cells) return;
        // Lanes before a row's start fall in the padding of the row above, which the first row lacks.
        const std::ptrdiff_t first =
            static_cast<int>(y + shift.y) * stride + column + static_cast<int>(std::nearbyint(shift.x));
        bytes = first < 0 ? nullptr : atlas.bytes + first;
    }

    KERNEL real gathered() const {
        const real2 at(across, row);
        if (on_whole_cells) return fetch(atlas, at + real2(shift)).x;
        const real2 scale = sprite.source.extent() / sprite.size;
        return lookup(atlas,
                      (real2(sprite.source.corner()) + (at - real2(sprite.corner)) * scale) / real2(extent(atlas)))
            .x;
    }

    KERNEL real next() {
        real weight;
        if (HWY_LIKELY(bytes != nullptr)) {
            weight =
                to_real(hn::PromoteTo(Words(), hn::LoadU(hn::Rebind<std::uint8_t, Floats>(), bytes))) * (1.0F / 255.0F);
            bytes += stride;
        } else {
            weight = gathered();
            row += 1.0F;
        }
        return select(shows, weight, real(0.0F));
    }
};

KERNEL real kept(bool over, const float* cell, real share) {
    return over ? load_lanes(cell) * share : load_lanes(cell);
}

// Vectors are aligned, so that one mark's stores reach the next mark's loads without a stall. Cells of a vector that
// lie outside the mark get a weight of zero, which changes nothing.
template <typename Brush, int channels, bool over, typename Mark>
HWY_NOINLINE void paint(std::span<const Placed<Mark>> marks, Cells& target, const TableView& atlas, const Band band) {
    const Row first_row = target.row(band.top, band);
    const std::size_t pitch = target.pitch();
    const Tiling tiling = target.tiling();

    for (const Placed<Mark>& placed : marks) {
        const Mark& mark = placed.mark;
        const CellRange cells{placed.left, placed.top, placed.right, placed.bottom};
        const int top = std::max(cells.top, band.top);
        const int rows = std::min(cells.bottom, band.bottom) - top;
        const TileSet tiles = tiling.touched_by({cells.left, cells.right});
        TileSet* const occupied = first_row.occupied + (top - band.top);
        const real4 colour(mark.colour[0], mark.colour[1], mark.colour[2], mark.colour[3]);
        Brush brush(mark, atlas);

        for (int x = cells.left & -lane_count; x < cells.right; x += lane_count) {
            const real column = counting_from(x);
            const mask inside = column >= static_cast<float>(cells.left) && column < static_cast<float>(cells.right);
            brush.move_to(x, column + 0.5F, static_cast<float>(top) + 0.5F, inside);
            float* cell = first_row.planes[0] + (top - band.top) * channels * pitch + x;
            for (int row = 0; row < rows; ++row, cell += channels * pitch) {
                const real4 ink = colour * brush.next();
                const real keep = 1.0F - ink.w;
                if (channels > 0) store_lanes(cell, ink.x + kept(over, cell, keep));
                if (channels > 1) store_lanes(cell + pitch, ink.y + kept(over, cell + pitch, keep));
                if (channels > 2) store_lanes(cell + 2 * pitch, ink.z + kept(over, cell + 2 * pitch, keep));
                if (channels > 3) store_lanes(cell + 3 * pitch, ink.w + kept(over, cell + 3 * pitch, keep));
                occupied[row] |= tiles;
            }
        }
    }
}

template <typename Brush, bool over, typename Mark>
void paint_channels(std::span<const Placed<Mark>> marks, Cells& target, const TableView& atlas, const Band& band) {
    const int channels = target.spec.channels;
    if (channels == 1) return paint<Brush, 1, over>(marks, target, atlas, band);
    if (channels == 2) return paint<Brush, 2, over>(marks, target, atlas, band);
    if (channels == 3) return paint<Brush, 3, over>(marks, target, atlas, band);
    paint<Brush, 4, over>(marks, target, atlas, band);
}

template <typename Brush, typename Mark>
void paint_blended(std::span<const Placed<Mark>> marks, const Pass& pass, const TableView& atlas, const Band& band) {
    Cells& target = cells_of(pass.targets[0]);
    if (pass.blend == Blend::over) return paint_channels<Brush, true>(marks, target, atlas, band);
    paint_channels<Brush, false>(marks, target, atlas, band);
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

HWY_EXPORT(bound_marks);
HWY_EXPORT(splat_discs);
HWY_EXPORT(splat_streaks);
HWY_EXPORT(splat_sprites);

void bound_marks(Rows planes, Product product, Size target) {
    HWY_DYNAMIC_DISPATCH(bound_marks)(planes, product, target);
}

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
