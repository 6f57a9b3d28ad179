#include "effects/toolkit/common_params.hpp"

namespace wm {

std::vector<Param> with_common_params(const CommonDefaults& defaults, std::vector<Param> own) {
    using P = CommonParams;
    constexpr Upon layout = Upon::new_layout;
    const std::vector<Param> common{
        param<&P::box>("box", {.value = defaults.box, .change = layout},
                       "Where the text goes: x, y, width and height, as fractions of the frame."),
        param<&P::align>("align", {.value = "centre", .choices = {"left", "centre", "right"}, .change = layout},
                         "Across the box."),
        param<&P::valign>("valign", {.value = "middle", .choices = {"top", "middle", "bottom"}, .change = layout},
                          "Down the box."),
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
    own.insert(own.begin(), common.begin(), common.end());
    return own;
}

}  // namespace wm
