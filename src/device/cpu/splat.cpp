#include "device/cpu/splat.hpp"

#include <cmath>
#include <type_traits>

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
        real2 low;
        real2 high;
        if (product == Product::sprites) {
            const real2 down(load_lanes(planes[8] + x), load_lanes(planes[9] + x));
            low = first + min(second, 0.0F) + min(down, 0.0F);
            high = first + max(second, 0.0F) + max(down, 0.0F);
            colour = select(abs(second.x * down.y - second.y * down.x) > least_sprite_area, colour, bits(0U));
        } else {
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
// are inside the mark; each `next` gives one row. A brush that finds gaps is first asked whether the row has anything.
struct DiscBrush {
    static constexpr bool finds_gaps = false;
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
    static constexpr bool finds_gaps = false;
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

// An upright sprite at its own size, on whole cells, is loaded as it stands. `Weight` is real for coverage and real4
// for RGBA.
template <typename Weight>
struct CopyBrush {
    static constexpr bool finds_gaps = true;
    static constexpr bool is_coverage = std::is_same_v<Weight, real>;
    static constexpr int cell_bytes = is_coverage ? 1 : 4;

    const std::uint8_t* atlas;
    std::ptrdiff_t stride;
    Vec2 shift;  // from the target's cells to the atlas's
    const std::uint8_t* bytes = nullptr;
    bits shows;  // all ones or all zeros
    bits cells;

    KERNEL CopyBrush(const SpriteMark& mark, const TableView& table)
        : atlas(table.bytes), stride(table.row_stride), shift(mark.source.corner() - mark.corner) {}

    static KERNEL bool suits(const SpriteMark& mark, const TableView& table) {
        const Rect& source = mark.source;
        const Vec2 by = source.corner() - mark.corner;
        const float error = std::abs(by.x - std::nearbyint(by.x)) + std::abs(by.y - std::nearbyint(by.y)) +
                            std::abs(mark.across.x - source.width) + std::abs(mark.across.y) +
                            std::abs(mark.down.y - source.height) + std::abs(mark.down.x);
        // Scaling to the target leaves errors of this order.
        return error < 0.004F && min(min(source.x, source.y), min(source.width, source.height)) >= 0.0F &&
               source.right() <= extent(table).x && source.bottom() <= extent(table).y;
    }

    // Lanes before a row's start fall in the padding of the row above.
    KERNEL void move_to(int column, real /*x*/, float y, mask inside) {
        shows = select(inside, bits(~0U), bits(0U));
        bytes = atlas + cell_bytes * (static_cast<int>(y + shift.y) * stride + column +
                                      static_cast<int>(std::nearbyint(shift.x)));
    }

    KERNEL bool gather_next() {
        cells = load_cells(bytes, cell_bytes) & shows;
        bytes += cell_bytes * stride;
        return anywhere(cells != 0U);
    }

    KERNEL Weight next() const {
        if constexpr (is_coverage) {
            return to_real(cells) * (1.0F / 255.0F);
        } else {
            return bytes_of(cells) * (1.0F / 255.0F);
        }
    }
};

// Any other sprite is filtered in whole numbers, which is exact.
template <typename Weight>
struct FilterBrush {
    static constexpr bool finds_gaps = true;
    static constexpr bool is_coverage = std::is_same_v<Weight, real>;
    static constexpr uint low_bytes = ~high_bytes;

    TableView atlas;
    Vec2 corner;
    // Places in the sprite are (u, v) times its area. They need no division, so sprites that abut agree on their edge.
    float area;
    Vec2 per_column;
    Vec2 per_row;
    Vec2 first_step;  // in the atlas, at u = v = 0, with a half added for rounding
    Vec2 steps_per_place;

    real2 column_place;
    real row;
    mask shows;
    bits part_across, part_down;  // in atlas_steps, which fill a byte
    // The cells round each place. For coverage, `left` and `right` have the upper in one half and the lower in the
    // other.
    bits left, right, lower_left, lower_right;

    KERNEL FilterBrush(const SpriteMark& mark, const TableView& table) : atlas(table), corner(mark.corner) {
        const float signed_area = mark.across.x * mark.down.y - mark.across.y * mark.down.x;
        const float side = std::copysign(1.0F, signed_area);
        area = side * signed_area;
        per_column = Vec2{mark.down.y, -mark.across.y} * side;
        per_row = Vec2{-mark.down.x, mark.across.x} * side;
        first_step = (mark.source.corner() - Vec2{0.5F, 0.5F}) * atlas_steps + Vec2{0.5F, 0.5F};
        steps_per_place = mark.source.extent() * (atlas_steps / area);
    }

    KERNEL void move_to(int /*column*/, real x, float y, mask inside) {
        column_place = real2(per_column) * (x - corner.x);
        row = y;
        shows = inside;
    }

    KERNEL bool gather_next() {
        const real2 place = column_place + real2(per_row) * (row - corner.y);
        row += 1.0F;
        const mask inside = shows && min(place.x, place.y) >= 0.0F && max(place.x, place.y) < area;
        if (!anywhere(inside)) return false;

        const real2 at = real2(first_step) + place * steps_per_place;
        const bits x = clamped_index(at.x, 256 * atlas.size.width - 255);
        const bits y = clamped_index(at.y, 256 * atlas.size.height - 255);
        part_across = x & 255U;
        part_down = y & 255U;
        // A neighbour with no weight may lie past the atlas's end.
        const auto stride = static_cast<uint>(atlas.row_stride);
        const bits upper = (y >> 8U) * stride + (x >> 8U);
        const bits lower = select(part_down == 0U, upper, upper + stride);
        const bits wanted = select(inside, bits(~0U), bits(0U));
        if constexpr (is_coverage) {
            // Each gather brings a cell and its right-hand neighbour, or the row's padding.
            const bits four = (load_scattered(atlas.bytes, upper) & 0xFFFFU) | load_scattered(atlas.bytes, lower)
                                                                                   << 16U;
            left = four & wanted & low_bytes;
            right = (four & wanted) >> 8U & low_bytes;
            return anywhere((four & wanted) != 0U);
        }
        left = right = lower_left = lower_right = load_scattered(atlas.bytes, upper << 2U) & wanted;
        if (anywhere((part_across | part_down) != 0U)) {
            const bits aside = select(part_across == 0U, bits(0U), bits(1U));
            right = load_scattered(atlas.bytes, (upper + aside) << 2U) & wanted;
            lower_left = load_scattered(atlas.bytes, lower << 2U) & wanted;
            lower_right = load_scattered(atlas.bytes, (lower + aside) << 2U) & wanted;
        }
        return anywhere((left | right | lower_left | lower_right) != 0U);
    }

    // Mixes the low bytes of both halves at once. Each result is in 256ths of a level.
    KERNEL real2 mixed_across(bits from, bits to) const {
        const bits both = ((from & low_bytes) << 8U) + ((to & low_bytes) - (from & low_bytes)) * part_across;
        return {to_real(both & 0xFFFFU), to_real(both >> 16U)};
    }

    KERNEL real4 rgba_across(bits from, bits to) const {
        const real2 red_blue = mixed_across(from, to);
        const real2 green_alpha = mixed_across(from >> 8U, to >> 8U);
        return {red_blue.x, green_alpha.x, red_blue.y, green_alpha.y};
    }

    KERNEL Weight mixed_down(Weight upper, Weight lower) const {
        return mix(upper, lower, to_real(part_down) * (1.0F / 256.0F)) * (1.0F / (255.0F * 256.0F));
    }

    KERNEL Weight next() const {
        if constexpr (is_coverage) {
            const real2 rows = mixed_across(left, right);
            return mixed_down(rows.x, rows.y);
        } else {
            return mixed_down(rgba_across(left, right), rgba_across(lower_left, lower_right));
        }
    }
};

KERNEL real kept(bool over, const float* cell, real share) {
    return over ? load_lanes(cell) * share : load_lanes(cell);
}

// Vectors are aligned, so that one mark's stores reach the next mark's loads without a stall. Cells of a vector that
// lie outside the mark get a weight of zero, which changes nothing.
// With `fixed_channels` 0, it serves any number of them.
template <typename Brush, int fixed_channels, bool over, typename Mark>
HWY_NOINLINE void paint(std::span<const Placed<Mark>> marks, CellBuffer& target, const TableView& atlas,
                        const Band band) {
    const int channels = fixed_channels > 0 ? fixed_channels : target.spec.channels;
    const FieldRow first_row = target.row(band.top, band);
    const std::size_t pitch = target.pitch();
    const Tiling tiling = target.tiling();

    for (const Placed<Mark>& placed : marks) {
        const Mark& mark = placed.mark;
        const CellRange cells{placed.left, placed.top, placed.right, placed.bottom};
        const int top = std::max(cells.top, band.top);
        const int rows = std::min(cells.bottom, band.bottom) - top;
        TileSet* const occupied = first_row.occupied + (top - band.top);
        const real4 colour(mark.colour[0], mark.colour[1], mark.colour[2], mark.colour[3]);
        Brush brush(mark, atlas);

        for (int x = cells.left & -lane_count; x < cells.right; x += lane_count) {
            const TileSet tile = tiling.tile_of(x);
            const real column = counting_from(x);
            const mask inside = column >= static_cast<float>(cells.left) && column < static_cast<float>(cells.right);
            brush.move_to(x, column + 0.5F, static_cast<float>(top) + 0.5F, inside);
            float* cell = first_row.planes[0] + (top - band.top) * channels * pitch + x;
            for (int row = 0; row < rows; ++row, cell += channels * pitch) {
                if constexpr (Brush::finds_gaps) {
                    if (!brush.gather_next()) continue;
                }
                const real4 ink = colour * brush.next();
                const real keep = 1.0F - ink.w;
                if (channels > 0) store_lanes(cell, ink.x + kept(over, cell, keep));
                if (channels > 1) store_lanes(cell + pitch, ink.y + kept(over, cell + pitch, keep));
                if (channels > 2) store_lanes(cell + 2 * pitch, ink.z + kept(over, cell + 2 * pitch, keep));
                if (channels > 3) store_lanes(cell + 3 * pitch, ink.w + kept(over, cell + 3 * pitch, keep));
                occupied[row] |= tile;
            }
        }
    }
}

template <typename Brush, bool over, typename Mark>
void paint_channels(std::span<const Placed<Mark>> marks, CellBuffer& target, const TableView& atlas, const Band& band) {
    // Beside reading an atlas, counting channels costs little, and a loop for each number would add to a page's
    // download.
    if constexpr (Brush::finds_gaps) return paint<Brush, 0, over>(marks, target, atlas, band);
    const int channels = target.spec.channels;
    if (channels == 1) return paint<Brush, 1, over>(marks, target, atlas, band);
    if (channels == 2) return paint<Brush, 2, over>(marks, target, atlas, band);
    if (channels == 3) return paint<Brush, 3, over>(marks, target, atlas, band);
    paint<Brush, 4, over>(marks, target, atlas, band);
}

template <typename Brush, typename Mark>
void paint_blended(std::span<const Placed<Mark>> marks, const Pass& pass, const TableView& atlas, const Band& band) {
    CellBuffer& target = cells_of(pass.targets[0]);
    if (pass.blend == Blend::over) return paint_channels<Brush, true>(marks, target, atlas, band);
    paint_channels<Brush, false>(marks, target, atlas, band);
}

void splat_discs(std::span<const Placed<DiscMark>> marks, const Pass& pass, const Band& band) {
    paint_blended<DiscBrush>(marks, pass, {}, band);
}

void splat_streaks(std::span<const Placed<StreakMark>> marks, const Pass& pass, const Band& band) {
    paint_blended<StreakBrush>(marks, pass, {}, band);
}

// Runs that can be copied alternate with runs that cannot.
template <typename Weight>
void paint_sprites(std::span<const Placed<SpriteMark>> marks, const Pass& pass, const TableView& atlas,
                   const Band& band) {
    for (bool copies = true; !marks.empty(); copies = !copies) {
        std::size_t count = 0;
        while (count < marks.size() && CopyBrush<Weight>::suits(marks[count].mark, atlas) == copies) ++count;
        (copies ? paint_blended<CopyBrush<Weight>, SpriteMark>
                : paint_blended<FilterBrush<Weight>, SpriteMark>)(marks.first(count), pass, atlas, band);
        marks = marks.subspan(count);
    }
}

void splat_sprites(std::span<const Placed<SpriteMark>> marks, const Pass& pass, const Band& band) {
    const TableView atlas = cells_of(pass.bindings.inputs[pass.kernel->inputs.size()]).table();
    (atlas.channels == 4 ? paint_sprites<real4> : paint_sprites<real>)(marks, pass, atlas, band);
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
