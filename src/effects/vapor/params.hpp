// Every number of Vapor that a user may change. Moisture runs from 0 on dry glass to 1 where bare glass is saturated.
#pragma once

#include "effects/effect.hpp"

namespace wm::vapor {

struct Params : CommonParams {
    float breath_rate{};
    float breath_radius{};
    float nucleation{};
    float half_life{};
    float gravity{};
    float gravity_threshold{};
    float coalescence{};
    std::optional<float> fog_delay;
    float fog_time{};
    float drips{};
    float drip_speed{};
    float trail_time{};

    float drop_size{};
    float merging{};
    float clearing{};
    float mist{};
    float refraction{};
    float meniscus{};
    float highlights{};
    float fringe{};
    float halo{};
    std::optional<float> tint;

    float frost{};
    Colour frost_colour;
    std::optional<Colour> sky_colour;
    std::optional<Colour> cool_colour;
    int lamps{};
    float lamp_power{};
};

inline constexpr Action breathe_action{"breathe", "b", "Breathe on the whole passage, for long enough to read it."};
inline constexpr Action fog_action{"fog", "g", "Let the fog rise now."};

// The defaults of `ink`, and of `backdrop`, from which the sky's colour is moved.
inline constexpr Colour usual_ink = rgb(0x08162E);
inline constexpr Colour usual_backdrop = rgb(0x21242E);

// Each use of random numbers.
enum Stream : std::uint32_t { bead_stream, drip_stream, air_stream, street_stream, frost_stream };

std::unique_ptr<Effect> create(Context& context);

}  // namespace wm::vapor
