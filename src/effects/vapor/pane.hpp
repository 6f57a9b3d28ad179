// The layers of the window that do not change from frame to frame.
#pragma once

#include "effects/vapor/beads.hpp"
#include "effects/vapor/kernels.hpp"

namespace wm::vapor {

struct WetPane {
    // The frame's pixels within the clip's area; pane.glsl says what their fourth channels hold.
    Field misted;
    Field clear;
    // The view that drops refract. It is read at random places, so it is kept small enough for the processor's cache.
    Field lens;
};

class Pane {
  public:
    explicit Pane(const Params& params) : params_(params) {}

    // Dry frost before the street.
    void paint_dry(const Context& context, Field& pixels) const {
        paint_dry(context, view(context, nullptr, pixels.size()), nullptr, pixels);
    }
    // The same before the user's colour or picture, which it is to cover; none where that is not behind the glass.
    const Field* dry_over_background(const Canvas& c) const;
    const WetPane& wet(const Canvas& c, const Beading& beading) const;

  private:
    // Small layers that follow from the view and the frost. What is baked from them goes when they do.
    struct View {
        const Field* street = nullptr;     // out of focus
        std::optional<Size> focused_size;  // of a sharper picture of it, if there is to be one
        Field small;                       // the user's background over the street
        Field around;                      // that, blurred widely
        Field dry_frost;
        Field misted_frost;
        Field droplets;
        Cached<Field> dry;
        Cached<WetPane> wet;
    };

    const View& view(const Context& context, const Backdrop* background, Size pixels) const;
    // The street as water shows it.
    const Field& focused_street(const Context& context, const View& view) const;
    void paint_dry(const Context& context, const View& view, const Backdrop* background, Field& pixels) const;
    // Over a pane that has been baked from this layer of frost.
    void lay_rain(const Context& context, const View& view, const Field& background, const Field& frost,
                  Field& pane) const;
    // The parameters that the baked rain follows.
    std::array<float, 6> rain_key() const;
    // For clear water. The letters add their tint to it.
    BakeLens lens_of(const View& view) const;
    WetPane bake_wet(const Canvas& c, const View& view, const Beading& beading) const;

    const Params& params_;
    Cached<Field> street_;
    Cached<Field> focused_street_;
    mutable std::uint32_t street_edition_ = 0;  // changes when the street does
    Cached<View> view_;
};

}  // namespace wm::vapor
