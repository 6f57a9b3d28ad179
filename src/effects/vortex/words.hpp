// How a passage is set in the grid, and the glyphs of the field round it.
#pragma once

#include "effects/vortex/params.hpp"

namespace wm::vortex {

using GlyphSetPtr = std::shared_ptr<const GlyphSet>;

// The sizes in which the atlas holds each glyph. atlas.glsl depends on their order. The weights apply only to the
// effect's own font.
inline constexpr std::array<GlyphSize, 10> glyph_sizes{{{0.46F, 600},
                                                        {0.64F, 600},
                                                        {0.82F, 600},
                                                        {1.0F, 800},
                                                        {1.2F, 800},
                                                        {1.9F, 800},
                                                        {2.0F, 800, 0.04F},
                                                        {2.0F, 800, 0.07F},
                                                        {1.6F, 800, 0.11F},
                                                        {1.08F, 800}}};

struct VortexLayout {
    bool is_line = true;   // true for plain letters over the cells; false if the cells' own glyphs fill the letters
    Vec2 shift{};          // from where the typesetter put it
    float stretch = 1.0F;  // multiplies its height, before the shift
    // For letters made of lit cells: 0 if they have cells to spare, up to 1 if they have barely enough and need a clear
    // ground.
    float coarseness = 0.0F;
    float thinness = 0.0F;  // 0 where their strokes fill cells, up to 1 for hairlines
};

// A Text with its layout in the grid. Its `ink` and `frame` have been stretched and shifted, and its shape has not.
struct VortexText : Text, VortexLayout {
    VortexText(ShapePtr shape, const VortexLayout& layout, GlyphSetPtr set);

    // How much of each cell it covers, 0 to 255.
    std::vector<std::uint8_t> on_cells(const Context& context, Size grid) const;
    // Maps a rectangle of the shape to where it lies on the canvas.
    Rect placed(Rect own) const {
        return {own.x + shift.x, own.y * stretch + shift.y, own.width, own.height * stretch};
    }
    // Maps a rectangle on the canvas back to the shape.
    Rect unplaced(Rect area) const {
        return {area.x - shift.x, (area.y - shift.y) / stretch, area.width, area.height / stretch};
    }
    // 1 if the text reads from left to right, and -1 if from right to left.
    float direction() const { return !shape().lines.empty() && shape().lines[0].right_to_left ? -1.0F : 1.0F; }

    GlyphSetPtr glyph_set;
};

// Every text that Vortex is handed comes from set_in_grid.
inline const VortexText& vortex_text(const Text& text) { return static_cast<const VortexText&>(text); }

// Lists the shape's distinct clusters, from the faintest to the densest. It draws each to measure it, which is slow.
Result<GlyphSetPtr> choose_glyphs(const Shape& glyphs, const Lettering& lettering);
Result<TextPtr> set_in_grid(const Typesetting& setting, const Params& params, int passage, const GlyphSetPtr& glyphs);

}  // namespace wm::vortex
