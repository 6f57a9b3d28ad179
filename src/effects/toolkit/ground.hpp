// What text is seen against, and the colours that can be read on it. Contrasts are WCAG 2's ratios.
#pragma once

#include <optional>

#include "core/colour.hpp"
#include "core/geometry.hpp"
#include "core/picture.hpp"

namespace wm {

inline constexpr float text_contrast = 4.5F;

// A plain colour, or a part of a picture.
struct Ground {
    // Both return none if the colour or the picture is mostly transparent.
    static std::optional<Ground> of(Colour colour);
    // `part` is in fractions of a frame of this aspect, which the picture covers.
    static std::optional<Ground> of(const Picture& picture, float aspect, Rect part);

    // The lower of this colour's contrast ratios with the ground's lightest and darkest parts.
    float contrast_with(Colour colour) const;
    // Whether black reads better on it than white.
    bool is_light() const;

    // Each is the colour itself where that can be read, and otherwise keeps its hue. An ink becomes nearly black or
    // nearly white. An accent moves no further than it must, toward the ink's side of the ground.
    Colour legible_ink(Colour ink) const;
    Colour legible_accent(Colour accent, Colour ink) const;

    // The colour of a panel to put under small print in this ink, or none if the print is legible without one.
    std::optional<Colour> panel_under(Colour ink) const;

    // Relative luminances. The extremes leave out a picture's specks.
    float darkest = 0.0F;
    float median = 0.0F;
    float lightest = 0.0F;
};

}  // namespace wm
