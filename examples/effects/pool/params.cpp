#include "effects/pool/params.hpp"

namespace wm::pool {
namespace {

constexpr CommonDefaults common{.box = "0.1,0.2,0.8,0.6",
                                .line_height = 1.0,
                                .ink = "#fffaf0",
                                .ink_doc = "The letters.",
                                .accent = "#b4fbf4",
                                .accent_doc = "Sunlight on the floor.",
                                .backdrop = "#0b86bd"};

constexpr auto table = with_common_params(
    common,
    {
        param<&Params::wave_speed>("wave_speed", {.value = 0.2, .range = {0.02, 1}, .unit = "heights/s"},
                                   "How fast a ripple spreads."),
        param<&Params::half_life>("half_life", {.value = 0.9, .range = {0.05, 2}, .unit = "s"},
                                  "Time for a ripple to lose half its height."),
        param<&Params::swell>("swell", {.value = 1, .range = {0, 3}}, "Steepness of the waves that are always there."),
        param<&Params::wavelength>("wavelength", {.value = 0.2, .range = {0.05, 1}, .unit = "heights"},
                                   "Of the swell."),
        param<&Params::rain>("rain", {.value = 0, .range = {0, 60}, .unit = "/s"}, "Drops that fall on the water."),
        param<&Params::wobble>("wobble", {.value = 1, .range = {0, 4}}, "How far the waves bend the letters."),
        param<&Params::sunlight>("sunlight", {.value = 1, .range = {0, 1}}, "Strength of the light and the shadows."),
        param<&Params::tile_size>("tile_size", {.value = 0.1, .range = {0, 1}, .unit = "heights"},
                                  "Of the floor's tiles; 0 for none."),
    });

constexpr Preset lido{
    "lido", "Red letters in the shallow end.", {{"backdrop", "#aeeeea"}, {"ink", "#d92b1c"}, {"accent", "#ffffff"}}};
constexpr Preset midnight{"midnight",
                          "A long swell under the moon.",
                          {{"backdrop", "#071638"}, {"accent", "#3f8cff"}, {"wavelength", 0.32}, {"tile_size", 0}}};
constexpr Preset shower{
    "shower",
    "Rain on a still pond.",
    {{"backdrop", "#14514d"}, {"accent", "#a4dcb4"}, {"rain", 6}, {"swell", 0.3}, {"tile_size", 0}}};
constexpr std::array presets{lido, midnight, shower};

}  // namespace

EffectInfo info() {
    return {.name = "pool",
            .summary = "Words float in sunlit water, and the pointer makes waves.",
            .font = "Manrope",
            .font_weight = 800,
            .sample = {{"Dive in", "the water’s fine"}, {}},
            .params = table,
            .presets = presets,
            .readings = {{"peak", "The highest ripple; a click makes one of about 1."}},
            .actions = {next_action},
            .create = create};
}

}  // namespace wm::pool
