// The layers of the window that do not change from frame to frame.
#pragma once

#include "effects/vapor/beads.hpp"

namespace wm::vapor {

// Vapor's own view from the window, in street.cpp. It is scratch, and can be small, since nothing in it is sharp.
Field& paint_street(const Context& context, const Params& params, Size cells);

struct WetPane {
    // The frame's pixels within the clip's area; pane.glsl says what their fourth channels hold.
    Field misted;
    Field clear;
    Field inked;
    // What drops see. They read it all over, so it is small enough to stay in the cache.
    Field lens;
    // 0 to 1: the strength of the sky in a drop, and how much its light is helped because it is small.
    float crescent = 0.0F;
    float sparkle = 0.0F;
};

class Pane {
  public:
    explicit Pane(const Params& params) : params_(params) {}

    // Dry frost before the street.
    void paint_dry(const Context& context, Field& pixels) const { paint_dry(context, view(context, nullptr), pixels); }
    // The same before the user's colour or picture, which it is to cover; none where that is not behind the glass.
    const Field* dry_over_background(const Canvas& c) const;
    const WetPane& wet(const Canvas& c, const Beading& beading) const;
    // What letters lean toward: `ink` where they are tinted, and otherwise shade.
    float3 ink(const Canvas& c) const;

  private:
    // Small layers that follow from the view and the frost. What is baked from them goes when they do.
    struct View {
        Field street;
        Field small;   // the user's background over the street
        Field around;  // that, blurred widely
        Field far;     // its light, blurred widely
        Field dry_frost;
        Field misted_frost;
        Cached<Field> dry;
        Cached<WetPane> wet;
    };

    const View& view(const Context& context, const Backdrop* background) const;
    static void paint_dry(const Context& context, const View& view, Field& pixels);
    bool is_branded(const Canvas& c) const;
    // Below zero where letters are clear glass.
    float tint(const Canvas& c) const;
    WetPane bake_wet(const Canvas& c, const View& view, const Beading& beading) const;

    const Params& params_;
    Cached<View> view_;
};

}  // namespace wm::vapor
