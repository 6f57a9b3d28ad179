// Every number of Sidechain that a user may change.
#pragma once

#include "effects/effect.hpp"

namespace wm::sidechain {

struct Params : CommonParams {
    float bpm{};
    int beats_per_passage{};
    bool wait{};
    std::optional<float> opening;
    std::optional<float> reading_time;
    std::string caption;

    float kick_depth{};
    float kick_release{};
    float click_strength{};
    float travel_time{};
    float drape{};
    float damping{};
    float anchor{};
    float pointer_push{};
    float pointer_radius{};
    float breeze{};
    float breeze_after{};

    float first_fold{};
    float last_fold{};
    float fold_release{};
    float thickness{};
    float curl{};
    float tumble{};
    float perspective{};

    int grid{};
    float particle_size{};
    float springs{};
    std::optional<Colour> cool_colour;
    float glow{};
    float glare{};
    float haze{};
    float grain{};
    float vignette{};

    float volume{};
    float start_pitch{};
    float end_pitch{};
    float sweep_time{};
    float burst_time{};
    float ring_time{};
    float click_ring_time{};
};

inline constexpr Action start_action{"start", "Enter", "Leave the title card."};
inline constexpr Action kick_action{"kick", "k", "Fire the heavier kick, as a click does."};

// The defaults of `tracking`, `ink`, and `accent`, from which the cool colour is moved.
inline constexpr float usual_tracking = 0.2F;
inline constexpr Colour usual_ink = rgb(0xF6F3FF);
inline constexpr Colour usual_accent = rgb(0xFF4A38);

std::unique_ptr<Effect> create(Context& context);

}  // namespace wm::sidechain
