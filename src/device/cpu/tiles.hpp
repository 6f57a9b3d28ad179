// A row is cut into at most 64 tiles, so that one 64-bit mask can say which parts of it may be non-zero.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "device/cpu/floats.hpp"

namespace wm::cpu {

using TileSet = std::uint64_t;  // bit 0 is the leftmost
inline constexpr TileSet all_tiles = ~TileSet{0};

// Cells from `left` up to but not including `right`.
struct Columns {
    int left = 0;
    int right = 0;

    int count() const { return right - left; }
};

class Tiling {
  public:
    // A tile's width is a power of two, and a whole number of SIMD vectors.
    explicit Tiling(int width)
        : width_(width), shift_(std::bit_width(static_cast<unsigned>(std::max((width - 1) / 64, widest_lanes - 1)))) {}

    int tile_width() const { return 1 << shift_; }
    TileSet tile_of(int column) const { return TileSet{1} << (column >> shift_); }

    // `columns` is not empty.
    TileSet touched_by(Columns columns) const {
        return (all_tiles << (columns.left >> shift_)) & (all_tiles >> (63 - ((columns.right - 1) >> shift_)));
    }

    TileSet covered_by(Columns columns) const {
        TileSet tiles = touched_by(columns);
        if (columns.left > 0) tiles &= ~touched_by({0, columns.left});
        if (columns.right < width_) tiles &= ~touched_by({columns.right, width_});
        return tiles;
    }

    // Calls visit(Columns) for each unbroken run of the tiles, cut to `within`.
    template <typename Visit>
    void for_each_run(TileSet tiles, Columns within, const Visit& visit) const {
        for (tiles &= touched_by(within); tiles != 0;) {
            const int first = std::countr_zero(tiles);
            const int end = first + std::countr_one(tiles >> first);
            visit(Columns{std::max(first << shift_, within.left), std::min(end << shift_, within.right)});
            tiles = end == 64 ? 0 : tiles & (all_tiles << end);
        }
    }

  private:
    int width_;
    int shift_;
};

}  // namespace wm::cpu
