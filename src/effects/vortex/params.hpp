// Every number of Vortex that a user may change.
#pragma once

#include "effects/effect.hpp"
#include "effects/vortex/patterns.hpp"

namespace wm::vortex {

enum class TextMode { line, shape };

struct Params : CommonParams {
    std::optional<Pattern> pattern;
    std::optional<Family> family;
    float pattern_time{};
    float crossfade{};
    float flow{};
    float zoom{};
    float centre_x{};
    float centre_y{};
    float reroll{};
    float heal_time{};
    float breath{};
    float breath_time{};

    std::string glyphs;
    int cells{};
    float cell_aspect{};
    std::optional<int> max_rows;

    bool kaleidoscope{};
    int wedges{};
    bool well{};
    float well_pull{};
    float well_radius{};
    bool wake{};
    float wake_radius{};
    float wake_swirl{};
    float ripple_speed{};
    float ripple_width{};
    float ripple_push{};
    float ripple_light{};
    float ripple_time{};

    std::optional<TextMode> text_mode;
    float scramble_time{};
    std::optional<float> legible_time;
    float rest_time{};
    float stray{};
    float hush{};
    float letter_fill{};

    float brightness{};
    float ambient{};
    float blank_below{};
    float glow{};
    std::optional<float> hue_spread;
    float chromatic_drift{};
    std::optional<Colour> core_colour;
    std::optional<Colour> rim_colour;
};

inline constexpr Action pattern_action{"pattern", "p", "Go to the next pattern."};
inline constexpr Action kaleidoscope_action{"kaleidoscope", "k", "Turn the kaleidoscope on or off."};
inline constexpr Action well_action{"well", "g", "Turn the gravity well on or off."};
inline constexpr Action wake_action{"wake", "w", "Turn the pointer's wake on or off."};

inline constexpr Action up_action{"up", "ArrowUp", ""};
inline constexpr Action down_action{"down", "ArrowDown", ""};
inline constexpr Action left_action{"left", "ArrowLeft", ""};
inline constexpr Action right_action{"right", "ArrowRight", ""};
inline constexpr Action b_action{"b", "b", ""};
inline constexpr Action a_action{"a", "a", ""};

inline constexpr Colour usual_ink = rgb(0xF2FFFB);
inline constexpr Colour usual_accent = rgb(0x1FD8E8);

// The patterns', in fractions of the frame. Unless it has been moved, a title takes it to its box.
Vec2 centre_of(const Params& params, const Context& context);

// Columns and rows.
Size grid_size(const Params& params, float aspect);
inline Size grid_size(const Params& params, const Context& context) {
    return context.screen() != nullptr ? context.screen()->size() : grid_size(params, context.aspect);
}
// The patterns' unit of length, in canvas units: half the shorter side, or more in a frame that is a strip.
float pattern_radius(float aspect);

std::unique_ptr<Effect> create(Context& context);

}  // namespace wm::vortex
