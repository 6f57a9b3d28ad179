// The parameters that every effect has.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "core/params.hpp"
#include "core/shape.hpp"

namespace wm {

struct CommonParams : ParamBlock {
    Rect box;  // in fractions of the frame
    Align align{};
    VerticalAlign valign{};
    std::optional<float> text_size;
    std::optional<int> weight;
    float tracking{};
    float line_height{};
    Colour ink;
    Colour accent;
    Colour backdrop;
    bool hint{};
    std::optional<std::string> hint_text;
    bool hud{};
};

// The defaults that differ from effect to effect, as a scene file would spell them.
struct CommonDefaults {
    const char* box = nullptr;
    double line_height = 1.1;
    double tracking = 0.0;
    const char* ink = nullptr;
    std::string_view ink_doc;
    const char* accent = nullptr;
    std::string_view accent_doc;
    const char* backdrop = nullptr;
};

inline constexpr std::array<std::string_view, 3> align_names{"left", "centre", "right"};
inline constexpr std::array<std::string_view, 3> valign_names{"top", "middle", "bottom"};

constexpr auto common_params(const CommonDefaults& defaults) {
    using P = CommonParams;
    constexpr Upon layout = Upon::new_layout;
    return std::array{
        param<&P::box>("box", {.value = defaults.box, .change = layout},
                       "Where the text goes: x, y, width and height, as fractions of the frame."),
        param<&P::align>("align", {.value = "centre", .choices = align_names, .change = layout}, "Across the box."),
        param<&P::valign>("valign", {.value = "middle", .choices = valign_names, .change = layout}, "Down the box."),
        param<&P::text_size>(
            "text_size", {.value = "fit", .range = {0.005, 2}, .unit = "heights", .change = layout, .automatic = "fit"},
            "The font's size. Text that would overflow the box is made smaller."),
        param<&P::weight>("weight", {.value = "auto", .range = {100, 1000}, .change = layout},
                          "The font's weight, where it has several: 400 is regular and 700 bold."),
        param<&P::tracking>("tracking",
                            {.value = defaults.tracking, .range = {-0.2, 2}, .unit = "em", .change = layout},
                            "Space added between letters."),
        param<&P::line_height>("line_height",
                               {.value = defaults.line_height, .range = {0.5, 4}, .unit = "em", .change = layout},
                               "From one baseline to the next."),
        param<&P::ink>("ink", {.value = defaults.ink}, defaults.ink_doc),
        param<&P::accent>("accent", {.value = defaults.accent}, defaults.accent_doc),
        param<&P::backdrop>("backdrop", {.value = defaults.backdrop}, "The colour of the effect's own background."),
        param<&P::hint>("hint", {.value = false}, "Show a line that tells a visitor what to do."),
        param<&P::hint_text>("hint_text", {.value = "auto"},
                             "The hint's words; by default they suit a mouse or a finger."),
        param<&P::hud>("hud", {.value = false}, "Show live figures from the simulation."),
    };
}

// An array of the common entries, and then the effect's own. Only a built-in array takes its size from braces.
template <std::size_t count>
constexpr auto with_common_params(const CommonDefaults& defaults, const Param (&own)[count]) {  // NOLINT(*-c-arrays)
    const auto common = common_params(defaults);
    std::array<Param, std::tuple_size_v<decltype(common)> + count> all{};
    std::ranges::copy(own, std::ranges::copy(common, all.begin()).out);
    return all;
}

}  // namespace wm
