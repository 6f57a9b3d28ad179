// What text is seen against, and the colours that can be read on it. Contrasts are WCAG 2's ratios.
#pragma once

#include <optional>

#include "core/colour.hpp"
#include "core/geometry.hpp"
#include "core/picture.hpp"

namespace wm {

inline constexpr float text_contrast = 4.5F;

// The range of luminance of a plain colour, or of a part of a picture.
struct Ground {
    // Both return none if the colour or the picture is mostly transparent.
    static std::optional<Ground> of(Colour colour);
    // `part` is in fractions of a frame of this aspect, which the picture covers.
    static std::optional<Ground> of(const Picture& picture, float aspect, Rect part);

    // The contrast ratio between this colour and the nearest luminance in the ground's range. It is 1 for a colour that
    // lies between `darkest` and `lightest`.
    float contrast_with(Colour colour) const;
    // Whether black reads better on it than white.
    bool is_light() const;

    // Both return the colour unchanged if it is legible, and otherwise change its lightness and keep its hue. An ink
    // becomes nearly black or nearly white. An accent changes no more than it must: it darkens if the ink is darker
    // than the ground, and otherwise lightens.
    Colour legible_ink(Colour ink) const;
    Colour legible_accent(Colour accent, Colour ink) const;

    // The colour of a panel to put under small print in this ink, or none if the print is legible without one.
    std::optional<Colour> panel_under(Colour ink) const;

    // Relative luminances. The extremes are the 10th and 90th percentiles, so that a picture's specks do not count.
    float darkest = 0.0F;
    float median = 0.0F;
    float lightest = 0.0F;
};

}  // namespace wm
