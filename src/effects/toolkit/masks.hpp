// Fills masks and maps that have one byte to a value.
#pragma once

#include <span>

#include "effects/toolkit/text.hpp"

namespace wm {

// The nearest byte to a value from 0 to 1. Values outside that range are clamped.
inline std::uint8_t byte_of(float share) {
    return static_cast<std::uint8_t>(std::lround(255.0F * std::clamp(share, 0.0F, 1.0F)));
}

// Adds a shape, or one of its clusters, to a mask on these cells. Adding lets joined letters meet with no seam.
inline void add_coverage(Coverage& mask, const Shape& shape, std::optional<int> cluster, Placement cells) {
    each_cell(shape, cluster, cells, [&](std::size_t at, int level) {
        mask.pixels[at] = static_cast<std::uint8_t>(std::min(mask.pixels[at] + level, 255));
    });
}

// The mask of a text's glyphs from `first` up to but not including `end`.
inline Coverage coverage_of(const Text& text, int first, int end, Placement cells) {
    Coverage mask{cells.size, std::vector<std::uint8_t>(cells.size.area())};
    for (const Glyph& glyph : std::span(text.glyphs).subspan(first, end - first))
        add_coverage(mask, *glyph.shape, glyph.cluster, cells);
    return mask;
}

}  // namespace wm
