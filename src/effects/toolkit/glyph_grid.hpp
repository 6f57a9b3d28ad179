// A picture made of characters. The effect describes it on the cpu device as a grid of glyphs, which a terminal can
// print. For any other host the compositor keeps an atlas of the glyphs, from which the effect paints the picture.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/shape.hpp"
#include "device/device.hpp"

namespace wm {

struct Canvas;
class Instances;

// One of the sizes that a grid's glyphs come in.
struct GlyphSize {
    float scale = 1.0F;  // at 1, a monospace glyph's advance is a cell's width
    std::optional<int> weight{};
    float blur = 0.0F;  // the radius of its defocus blur, in ems

    bool operator==(const GlyphSize&) const = default;
};

struct GlyphSet {
    std::string font;
    std::vector<std::string> glyphs;  // a cluster each; one that is too wide for a cell is drawn smaller
    std::vector<GlyphSize> sizes;     // the last size is for words, which a terminal prints in bold

    bool operator==(const GlyphSet&) const = default;
};

// Shaped text over the cells, so that letters which join or are wide keep their forms and places.
struct Inscription {
    struct Letter {
        Colour colour;                  // clear where it does not show
        std::optional<int> stand_in{};  // a glyph of the set that shows in its place
    };

    std::shared_ptr<const Shape> shape;
    Vec2 shift;                       // from where the shape was set, in canvas units
    std::span<const Letter> letters;  // one for each cluster
};

// A set's glyphs in each of its sizes, at the frame's own resolution and on the device that draws.
struct GlyphAtlas {
    const Field& coverage;
    // A table with a column for each glyph, and two rows for each size. The first row holds the glyph's rectangle in
    // `coverage`. The second holds, in pixels, the offset of that rectangle's corner from the glyph's centre, and the
    // glyph's em, which may be smaller if it is blurred.
    const Field& pieces;
    float em;                    // of a glyph whose scale is 1, in pixels
    const Instances& inscribed;  // the letters of the grid's inscriptions, as SpriteInstances that are placed in pixels
};

// The fields must be on the cpu device and cover the canvas. Everything must stay valid until the next step or drawing.
struct GlyphGrid {
    const GlyphSet* set = nullptr;
    const Field* cells = nullptr;    // each cell's glyph and size, as indices into the set
    const Field* colours = nullptr;  // premultiplied; a cell of all zeros is blank, and is not drawn
    const Field* ground = nullptr;   // a smooth premultiplied layer under the glyphs, of any size
    bool ground_is_opaque = false;   // if so, `ground` already includes the backdrop
    std::span<const Inscription> inscriptions{};
    // Draws the grid as pixels. It is not called where the grid is printed.
    std::function<void(const Canvas&, const GlyphAtlas&)> paint{};
};

}  // namespace wm
