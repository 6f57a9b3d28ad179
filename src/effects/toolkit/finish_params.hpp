// The parameters that the compositor applies to any effect's drawing.
#pragma once

#include <optional>

#include "core/colour.hpp"
#include "core/geometry.hpp"

namespace wm {

struct FinishParams {
    float move_x{};
    float move_y{};
    float scale{};
    float rotation{};
    float opacity{};

    float outline{};
    std::optional<Colour> outline_colour;
    std::optional<Colour> shadow_colour;
    float shadow_size{};
    std::optional<Colour> panel;
    float panel_padding{};
    float panel_radius{};
    std::optional<bool> resolve;

    bool has_panel() const { return panel && panel->alpha > 0.0F; }
    // The panel's padding on each side of the text, in ems. The ends of a line need more than its top and bottom do.
    Vec2 padding() const { return has_panel() ? Vec2{1.7F, 1.0F} * panel_padding : Vec2{}; }
};

}  // namespace wm
