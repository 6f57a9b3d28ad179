// Flat pieces with a normal map. They are baked once, moved as sprites, and then lit in their new places.
#pragma once

#include "effects/toolkit/atlas.hpp"
#include "effects/toolkit/canvas.hpp"
#include "effects/toolkit/instances.hpp"

namespace wm {

// One pixel of a piece.
struct Texel {
    Vec2 normal{};       // the x and y of the surface's normal
    float extra = 0.0F;  // from 0 to 1, for the effect's own use
    float coverage = 0.0F;
};

// Where a piece is drawn. The point `pivot` of the baked piece moves to `at`, and its x and y axes become `across` and
// `down`.
struct Posed {
    std::size_t piece = 0;
    Vec2 pivot{};
    Vec2 at{};
    Vec2 across{1.0F, 0.0F};
    Vec2 down{0.0F, 1.0F};
    Colour colour{};                    // for a piece with colours of its own, only the opacity is used
    float3 traits{};                    // for the effect's own use
    Rect part{0.0F, 0.0F, 1.0F, 1.0F};  // the part of the piece to draw, in fractions of its size

    Vec2 move(Vec2 place) const { return at + across * (place.x - pivot.x) + down * (place.y - pivot.y); }
};

// Layers of the frame's size, each premultiplied. They do not outlast a flush.
struct Surfaces {
    const Field& relief;  // the normal's x and y, mapped to 0 to 1, and then the texel's `extra`
    const Field& colour;
    const Field& traits;
    Rect bounds;
};

class Cutouts {
  public:
    // Adds a piece. If it has colours of its own, `own` is a picture of them at the same size.
    void add(Placement cells, std::span<const Texel> texels, const Picture* own = nullptr);
    std::size_t size() const { return pieces_.size(); }
    Rect area_of(std::size_t piece) const { return pieces_[piece].area; }

    // Draws the pieces. The first `tiling` poses must not overlap: they are added up, so that they meet with no seam.
    Surfaces draw(const Canvas& canvas, std::span<const Posed> poses, std::size_t tiling = 0);

  private:
    struct Piece {
        Rect area;
        Rect source;
        bool is_picture = false;
    };

    std::vector<Piece> pieces_;
    Atlas reliefs_{2048, 4};
    Atlas colours_{2048, 4};
    Atlas masks_{2048, 1};
    std::vector<SpriteInstance> sprites_;
    std::array<Instances, 2> lists_;
    std::array<Instances, 2> traits_;
    std::vector<float4> trait_values_;
};

// The cells on which to bake a part of a text: the frame's own pixels, unless all the text would then have too many.
Placement baking_cells(const Canvas& canvas, Rect area);
// The colours of the glyphs from `first` up to `end`, or none if none has a colour of its own. The picture is opaque
// all over, with the nearest letter's colour in each cell.
std::optional<Picture> picture_of(const Canvas& canvas, int first, int end, Placement cells, Colour usual);

// The normal's x and y at a cell, for heights in cells.
Vec2 normal_at(std::span<const float> heights, Size size, int x, int y);

}  // namespace wm
