// What the parts of Thermal's story share.
#pragma once

#include "effects/thermal/thermal.hpp"

namespace wm::thermal {

inline constexpr Action intro_action{"intro", "i", "Play the intro."};
inline constexpr Action fill_action{"develop", "d", "Warm the whole passage evenly, and keep it warm."};
inline constexpr Action cool_action{"cool", "c", "Cool the plate quickly."};

// The times at which the intro starts to fill, starts to cool, and ends, in seconds from its start.
inline constexpr float intro_fill = 2.3F;
inline constexpr float intro_cool = 5.1F;
inline constexpr float intro_end = 7.0F;

// The path of the comet, the source of heat that sweeps over the text in the intro. Its times are from the intro's
// start.
Track comet_over(const Moment& m, const Params& params);
// `hidden` is the line that shows at white heat, if there is one.
AutoplayScript write_autoplay(const Context& context, const Params& params, const Story& story, const Text* hidden);

// What the HUD shows. With no pointer it follows the hottest place, as a camera does.
struct ThermalGauge {
    float heat = 0.0F;
    bool is_probe = false;
};

void draw_hud(const Canvas& c, const Params& params, const Field& ramp, ThermalGauge gauge,
              std::optional<Vec2> crosshair);

}  // namespace wm::thermal
