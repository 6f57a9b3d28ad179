// Every number of Thermal that a user may change. Heat runs from 0 at ambient to 1 at white.
#pragma once

#include "effects/effect.hpp"

namespace wm::thermal {

struct Params : CommonParams {
    float half_life{};
    float diffusivity{};
    float unevenness{};
    float updraught{};
    float heat_rate{};
    float heat_radius{};
    float heat_limit{};

    bool intro{};
    float develop_heat{};
    float reveal_from{};
    float reveal_to{};
    float letter_boost{};
    float glow{};
    std::optional<float> tint;
    std::string hidden_text;
    float hidden_heat{};

    std::optional<Colour> cool_colour;
    std::optional<Colour> mild_colour;
    std::optional<Colour> warm_colour;
    std::optional<Colour> hot_colour;
    std::optional<Colour> peak_colour;
    float isotherms{};
    float grain{};

    float ambient_celsius{};
    float peak_celsius{};

    float celsius(float heat) const { return mix(ambient_celsius, peak_celsius, heat); }
};

inline constexpr Action intro_action{"intro", "i", "Play the intro."};
inline constexpr Action develop_action{"develop", "d", "Warm the whole passage evenly, and keep it warm."};
inline constexpr Action cool_action{"cool", "c", "Cool the plate quickly."};

// The defaults of `ink` and `accent`, from which the ramp's stops are moved.
inline constexpr Colour usual_ink = rgb(0xEFE6D6);
inline constexpr Colour usual_accent = rgb(0xFF5A2C);

std::unique_ptr<Effect> create(Context& context);

}  // namespace wm::thermal
