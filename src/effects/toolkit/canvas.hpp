// What an effect draws on.
#pragma once

#include "effects/toolkit/context.hpp"
#include "effects/toolkit/frame.hpp"

namespace wm {

struct Outline {
    float width = 0.0F;  // in canvas units
    Colour colour{};
};

// Its `time` and `progress` are the frame's own, which may lie between two ticks.
struct Canvas : Moment {
    Frame& frame;       // the effect uses it for panels, labels and a glyph grid
    float lag = 0.0F;   // how far `time` is behind the state, in ticks, 0 to 1: draw moving things that far back
    Outline outline{};  // the outline that was asked for, which effects with solid letters draw themselves

    Placement pixels() const { return frame.pixels(); }
    // The size of one pixel, in canvas units.
    float pixel() const { return frame.pixel(); }

    // Blends a kernel's premultiplied colour over the picture so far, inside `within` or else the clip's area. Record
    // passes of other sizes first, so that the cpu device can take each band of the frame through all its passes at
    // once.
    template <typename Call>
    void over(const Call& call, std::optional<Rect> within = {}) const {
        const CellRange region = pixels().cells_under(within.value_or(area));
        device.shade(frame.target(region), call, {.blend = Blend::over, .region = region, .dither = true});
    }

    // Returns a cleared layer of the frame's size, to scatter into and then read in `over`. A flush discards its
    // contents, so upload everything before asking for it.
    Field& layer(int channels) const;
    // A grid over the clip's area that is just fine enough for a Gaussian glow. `sigma` is in canvas units.
    Placement glow_placement(float sigma) const;

    // Adds small print below the text, or above it if there is no room. It wraps to stay within the frame.
    void caption(std::string_view words, Colour colour, Align align) const;
    // One line of figures in the bottom left corner, for the `hud` parameter.
    void figures(std::string_view line, Colour colour) const;
};

}  // namespace wm
