#include "effects/toolkit/common_params.hpp"

namespace wm {
namespace {

constexpr std::array<std::string_view, 3> align_names{"left", "centre", "right"};
constexpr std::array<std::string_view, 3> valign_names{"top", "middle", "bottom"};
constexpr std::array<std::string_view, 3> detail_names{"low", "normal", "high"};

}  // namespace

CommonParams::CommonParams(const CommonDefaults& defaults) : stagger(defaults.stagger) {
    group("Text", OnChange::layout);
    param(box, "box", {.value = defaults.box, .label = "Box, in % of the frame"},
          "Where the text goes: x, y, width and height, as fractions of the frame.");
    param(align, "align", {.value = "centre", .choices = align_names}, "Across the box.");
    param(valign, "valign", {.value = "middle", .choices = valign_names, .label = "Align vertically"}, "Down the box.");
    param(text_size, "text_size", {.value = "fit", .range = {0.005, 2}, .unit = "heights", .automatic = "fit"},
          "The font's size. Text that would overflow the box is made smaller.");
    param(weight, "weight", {.value = "auto", .range = {100, 1000}},
          "The font's weight, where it has several: 400 is regular and 700 bold.");
    param(tracking, "tracking",
          {.value = defaults.tracking, .range = {-0.2, 2}, .unit = "em", .label = "Letter spacing"},
          "Space added between letters.");
    param(line_height, "line_height", {.value = defaults.line_height, .range = {0.5, 4}, .unit = "em"},
          "From one baseline to the next.");

    group("Colours", OnChange::redraw);
    param(ink, "ink", {.value = defaults.ink}, defaults.ink_doc);
    param(accent, "accent", {.value = defaults.accent}, defaults.accent_doc);
    param(backdrop, "backdrop", {.value = defaults.backdrop}, "The colour of the effect's own background.");

    group("Options", OnChange::redraw);
    param(hint, "hint", {.value = false}, "Show a line that tells a visitor what to do.");
    param(hint_text, "hint_text", {.value = "auto"}, "The hint's words; by default they suit a mouse or a finger.");
    param(hud, "hud", {.value = false, .label = "Live figures"}, "Show live figures from the simulation.");

    // ffmpeg sets a plug-in's controls by their places, so these must not move an effect's own.
    param(bloom, "bloom", {.value = 0, .range = {0, 4}}, "A finishing glow round all that is bright.");
    param(detail, "detail", {.value = "auto", .choices = detail_names, .change = OnChange::layout},
          "How fine the simulation's grids and blurs are. By default normal, but low in a terminal of plain cells.");
    keep_last(2);
}

void CommonParams::declare_stagger() {
    group("Stagger", OnChange::simulation);
    param(stagger.by, "stagger_by",
          {.value = Stagger::by_names[static_cast<int>(stagger.by)].data(), .choices = Stagger::by_names},
          "The parts that enter and leave one after another.");
    param(stagger.order, "stagger_order",
          {.value = Stagger::order_names[static_cast<int>(stagger.order)].data(), .choices = Stagger::order_names},
          "Their order; forward is that of reading.");
    param(stagger.share, "stagger", {.value = stagger.share, .range = {0, 1}},
          "The share of an entrance or an exit that is spent on the delays between them.");
}

}  // namespace wm
