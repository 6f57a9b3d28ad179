// Keeps the atlas from which a glyph grid is painted. It belongs to the layer, so that each clip need not make its own.
#pragma once

#include <vector>

#include "effects/toolkit/atlas.hpp"
#include "effects/toolkit/canvas.hpp"

namespace wm {

class GridPainter {
  public:
    void draw(const GlyphGrid& grid, const Canvas& canvas, Typesetter& typesetter);

  private:
    struct Piece {
        CellRange place{};  // in the atlas
        Vec2 corner{};      // the top left, in pixels from a glyph's centre or from the origin of a cluster's shape
    };

    // The atlas pieces of one shaped text, from which an inscription is drawn.
    struct CutShape {
        ShapePtr shape;
        std::vector<Piece> clusters;
    };

    void set_glyphs(const GlyphSet& set, Typesetter& typesetter);
    void fill_atlas(Device& device);
    // Draws `area` of a shape, or of one of its clusters, into the atlas. `origin` is the point of the shape that is
    // aligned with a pixel's corner. `blur` is in pixels.
    Piece add_piece(const Shape& shape, Rect area, Vec2 origin, float pixels_per_unit, std::optional<int> cluster,
                    float blur = 0.0F);
    Piece add_glyph(const ShapePtr& glyph, const GlyphSize& size);
    const CutShape& pieces_of(const ShapePtr& shape);
    void list_letters(std::span<const Inscription> inscriptions, Device& device);

    GlyphSet set_;
    std::vector<ShapePtr> glyphs_;  // every glyph in each size in turn; null where there is nothing to draw
    Size pixels_;
    Size grid_;
    float em_ = 0.0F;  // in pixels, at a scale of 1

    Atlas atlas_;
    int bare_atlas_height_ = 0;  // the atlas's height before any inscription was added
    Field pieces_;
    std::vector<Piece> stand_ins_;  // each glyph of the set, in the set's last size
    std::vector<CutShape> shapes_;
    std::vector<SpriteInstance> sprites_;
    Instances letters_;
};

}  // namespace wm
