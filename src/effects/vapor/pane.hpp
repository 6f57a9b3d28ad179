// The layers of the window that do not change from frame to frame.
#pragma once

#include "effects/vapor/beads.hpp"
#include "effects/vapor/kernels.hpp"

namespace wm::vapor {

struct WetPane {
    // These two cover the frame's pixels within the clip's area. WetGlass in pane.glsl says what their fourth channels
    // hold.
    Field misted;
    Field clear;
    // The view that drops refract. It is read at random places, so it is kept small enough for the processor's cache.
    Field lens;
};

class Pane {
  public:
    explicit Pane(const Params& params) : params_(params) {}

    // Paints the dry frost, with the street behind it.
    void paint_dry(const Context& context, Field& pixels) const {
        paint_dry(context, view(context, nullptr, pixels.size()), nullptr, pixels);
    }
    // The dry frost with the user's colour or picture behind it, to be copied over the frame. It is null in an overlay
    // and on the effect's own backdrop.
    const Field* dry_over_background(const Canvas& c) const;
    const WetPane& wet(const Canvas& c, const Beading& beading) const;

  private:
    // Small layers that depend on the view and the frost. The panes that are baked from them are cached here, so that
    // they are discarded together.
    struct View {
        const Field* street = nullptr;     // out of focus
        std::optional<Size> focused_size;  // the size of a sharper picture of the street, if one is needed
        Field small;                       // the user's background over the street
        Field around;                      // `small`, blurred widely
        Field dry_frost;
        Field misted_frost;
        Field droplets;
        Cached<Field> dry;
        Cached<WetPane> wet;
    };

    const View& view(const Context& context, const Backdrop* background, Size pixels) const;
    // The street in focus, as it is seen through water.
    const Field& focused_street(const Context& context, const View& view) const;
    void paint_dry(const Context& context, const View& view, const Backdrop* background, Field& pixels) const;
    // Draws the fallen rain over `pane`, which must have been baked from this layer of `frost`.
    void lay_rain(const Context& context, const View& view, const Field& background, const Field& frost,
                  Field& pane) const;
    // The parameters that the baked rain follows.
    std::array<float, 6> rain_key() const;
    // The kernel that bakes the view for drops to refract, set up for clear water. bake_wet adds the letters' tint.
    BakeLens lens_of(const View& view) const;
    WetPane bake_wet(const Canvas& c, const View& view, const Beading& beading) const;

    const Params& params_;
    Cached<Field> street_;
    Cached<Field> focused_street_;
    mutable std::uint32_t street_edition_ = 0;  // changes when the street does
    Cached<View> view_;
};

}  // namespace wm::vapor
