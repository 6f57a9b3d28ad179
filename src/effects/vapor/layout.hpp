// All the passages, as blocks across the glass.
#pragma once

#include "effects/vapor/params.hpp"

namespace wm::vapor {

struct Layout {
    std::vector<ShapePtr> blocks;  // one for each passage
    Vec2 canvas;
    float em = 0.0F;        // the smallest
    float scale = 1.0F;     // of the breath and the drips; 1 for a few lines that fill the frame
    bool is_crisp = false;  // a logo or a title, whose outline matters more than large drops

    // Of all the blocks, over the whole canvas.
    Coverage draw(Size size) const;
    std::optional<int> block_at(Vec2 place) const;
};

// A new layout is a new object, so whatever is made from one can tell when it is out of date.
using LayoutPtr = std::shared_ptr<const Layout>;

// One of all the passages, or one for each where they are titles.
Result<std::vector<LayoutPtr>> lay_out_blocks(Context& context, const Params& params);

}  // namespace wm::vapor
