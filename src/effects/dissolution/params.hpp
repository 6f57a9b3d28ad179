// Every number of Dissolution that a user may change. Lengths and forces are for a usual word, and follow its size.
#pragma once

#include "effects/effect.hpp"

namespace wm::dissolution {

struct Params : CommonParams {
    int particles{};
    std::optional<std::string> finale;
    std::string caption;

    float opening{};
    float spring{};
    float cold_drag{};
    float breath{};

    float heat_radius{};
    float heat_rate{};
    float heat_limit{};
    float cooling{};
    float release{};

    float buoyancy{};
    float hot_drag{};
    float turbulence{};
    float turbulence_scale{};
    float gathering{};
    float thread_spacing{};
    float coil{};
    float rise{};
    float loose{};

    float dissolved_share{};
    float displaced_distance{};

    float particle_size{};
    float hot_growth{};
    float settled_alpha{};
    float displaced_alpha{};
    float hot_alpha{};
    std::optional<Colour> peak_colour;
    float glare{};
    float glow{};
    float smoke{};
};

// The defaults of `ink`, and of `accent`, from which the peak's colour is moved.
inline constexpr Colour usual_ink = rgb(0xC7D9D9);
inline constexpr Colour usual_accent = rgb(0xFF6B36);

std::unique_ptr<Effect> create(Context& context);

}  // namespace wm::dissolution
