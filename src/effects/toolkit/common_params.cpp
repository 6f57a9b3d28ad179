#include "effects/toolkit/common_params.hpp"

namespace wm {
namespace {

constexpr std::array<std::string_view, 3> align_names{"left", "centre", "right"};
constexpr std::array<std::string_view, 3> valign_names{"top", "middle", "bottom"};
constexpr std::array<std::string_view, 3> detail_names{"low", "normal", "high"};

}  // namespace

CommonParams::CommonParams(const CommonDefaults& defaults) : usual_stagger_(defaults.stagger) {
    group("Text", OnChange::layout);
    param(box, "box", {.value = defaults.box, .label = "Box, in % of the frame"},
          "Where the text goes: x, y, width and height, as fractions of the frame.");
    param(align, "align", {.value = "centre", .choices = align_names}, "Where the text sits across the box.");
    param(valign, "valign", {.value = "middle", .choices = valign_names, .label = "Align vertically"},
          "Where the text sits between the top and the bottom of the box.");
    param(text_size, "text_size", {.value = "fit", .range = {0.005, 2}, .unit = "heights", .automatic = "fit"},
          "The font's size. Text that would overflow the box is made smaller.");
    param(weight, "weight", {.value = "auto", .range = {100, 1000}},
          "The font's weight, where it has several: 400 is regular and 700 bold.");
    param(tracking, "tracking",
          {.value = defaults.tracking, .range = {-0.2, 2}, .unit = "em", .label = "Letter spacing"},
          "Space added between letters.");
    param(line_height, "line_height", {.value = defaults.line_height, .range = {0.5, 4}, .unit = "em"},
          "The distance from one line's baseline to the next.");

    group("Colours", OnChange::redraw);
    param(ink, "ink", {.value = defaults.ink}, defaults.ink_doc);
    param(accent, "accent", {.value = defaults.accent}, defaults.accent_doc);
    param(backdrop, "backdrop", {.value = defaults.backdrop}, "The colour of the effect's own background.");

    group("Options", OnChange::redraw);
    param(hint, "hint", {.value = false}, "Show a line that tells a visitor what to do.");
    param(hint_text, "hint_text", {.value = "auto"}, "The hint's words; by default they suit a mouse or a finger.");
    param(hud, "hud", {.value = false, .label = "Live figures"}, "Show live figures from the simulation.");

    // ffmpeg sets a plug-in's controls by position, so the parameters below go last and do not shift an effect's own.
    const auto earlier = std::ssize(param_table());
    param(bloom, "bloom", {.value = 0, .range = {0, 4}}, "A finishing glow round all that is bright.");
    param(detail, "detail", {.value = "auto", .choices = detail_names, .change = OnChange::layout},
          "How fine the simulation's grids and blurs are. By default normal, but low in a terminal of plain cells.");
    group("Text", OnChange::layout);
    param(series, "series", {.value = false, .label = "One size and baseline"},
          "Give all passages the same size and the same baseline, whatever their letters.");
    param(own_colours, "own_colours", {.value = "auto"},
          "Logos and emoji keep their colours. Auto is on, unless ink is given, or a logo has one colour or would not "
          "show.");
    declare_stagger();
    declare_finish();
    declare_captions();
    keep_last(std::ssize(param_table()) - earlier);
}

void CommonParams::declare_stagger() {
    const Stagger& usual = usual_stagger_;
    group("Stagger", OnChange::simulation);
    param(stagger_by_, "stagger_by", {.value = "auto", .choices = Stagger::by_names},
          "The parts of a title that enter and leave one after another.");
    param(stagger_order, "stagger_order",
          {.value = Stagger::order_names[static_cast<int>(usual.order)].data(), .choices = Stagger::order_names},
          "The order in which those parts enter and leave. Forward is reading order.");
    param(stagger_share_, "stagger", {.value = usual.share, .range = {0, 1}},
          "The share of an entrance or an exit that is spent on delays between letters, words or lines.");
    param(in_ease_, "in_ease", {.value = "linear", .label = "Easing in", .is_easing = true},
          "A CSS easing for each part's entrance.");
    param(out_ease_, "out_ease", {.value = "linear", .label = "Easing out", .is_easing = true},
          "A CSS easing for each part's exit.");
}

void CommonParams::declare_finish() {
    FinishParams& own = finish;
    group("Outline, shadow and panel", OnChange::redraw);
    param(own.outline, "outline", {.value = 0, .range = {0, 0.5}, .unit = "em"},
          "The width of a line round the letters.");
    param(own.outline_colour, "outline_colour", {.value = "auto"},
          "The outline's colour. Auto is black or white, whichever stands out from the ink.");
    param(own.shadow_colour, "shadow_colour", {.value = "auto"},
          "A soft shadow, or none. Auto gives one only where the ink would not show on a known background.");
    param(own.shadow_size, "shadow_size", {.value = 0.12, .range = {0, 1}, .unit = "em"},
          "How far the shadow spreads.");
    param(own.panel, "panel", {.value = "none", .automatic = "none"},
          "A plate that fits the text within the box, and comes and goes with it.");
    param(own.panel_padding, "panel_padding", {.value = 0.3, .range = {0, 3}, .unit = "em", .change = OnChange::layout},
          "The panel's margin above and below the text. Its side margins are 1.7 times as wide.");
    param(own.panel_radius, "panel_radius", {.value = 0.15, .range = {0, 3}, .unit = "em"},
          "The radius of the panel's corners.");
    param(own.resolve, "resolve", {.value = "auto", .change = OnChange::layout, .label = "Clean hold"},
          "Show clean artwork while a title holds. Auto does so for own colours and taglines.");

    group("Transform", OnChange::redraw);
    param(own.move_x, "move_x", {.value = 0, .range = {-2, 2}, .unit = "widths", .label = "Move right"},
          "Moves the finished layer to the right.");
    param(own.move_y, "move_y", {.value = 0, .range = {-2, 2}, .unit = "heights", .label = "Move down"},
          "Moves the finished layer down.");
    param(own.scale, "scale", {.value = 1, .range = {0, 20}},
          "Scales the finished layer about the middle of its text.");
    param(own.rotation, "rotation", {.value = 0, .range = {-3600, 3600}, .unit = "°"},
          "Turns the finished layer clockwise about the middle of its text.");
    param(own.opacity, "opacity", {.value = 1, .range = {0, 1}}, "The opacity of the whole layer.");
}

void CommonParams::declare_captions() {
    CaptionParams& own = captions;
    group("Captions", OnChange::layout);
    param(own.page_words, "page_words", {.value = "fit", .range = {1, 40}, .automatic = "fit"},
          "The most words of captions that show at once.");
    param(own.page_lines, "page_lines", {.value = 2, .range = {1, 4}}, "The most lines of captions that show at once.");
    param(own.capitals, "capitals", {.value = false}, "Set captions in capital letters.");
    param(own.highlight, "highlight", {.value = "colour", .choices = CaptionParams::highlight_names},
          "How the accent marks the current word: as its colour, as a wipe across it, or as a pill behind it.");
    param(own.upcoming_opacity, "upcoming_opacity", {.value = 1, .range = {0, 1}},
          "The opacity of words that are not yet spoken. At 0, each enters as it is spoken.");
    param(own.past_colour, "past_colour", {.value = "auto"},
          "The colour of words that have been spoken. Auto is the ink, or the accent after a wipe.");
    param(own.keyword_colour, "keyword_colour", {.value = "#5ef08a"}, "The colour of keywords.");
    param(own.word_pop, "word_pop", {.value = 0.1, .range = {0, 1}, .change = OnChange::redraw},
          "The share by which the current word springs up in size, as far as its neighbours leave room.");
    param(own.word_strength, "word_strength", {.value = 0.7, .range = {0, 1}},
          "How strongly the effect plays the spoken word. At 0, it plays only keywords.");
    param(own.word_fill, "word_fill", {.value = 0.6, .range = {0, 1}, .change = OnChange::redraw},
          "How much of the plain letters stays visible while the effect plays a word.");
}

Stagger CommonParams::stagger() const {
    return {stagger_by_.value_or(usual_stagger_.by), stagger_order, stagger_share_, *Easing::read({}, in_ease_),
            *Easing::read({}, out_ease_)};
}

const Param* find_common_param(std::string_view name) {
    static const CommonParams common;
    const auto found =
        std::ranges::find_if(common.param_table(), [&](const Param& one) { return same_name(one.name, name); });
    return found == common.param_table().end() ? nullptr : &*found;
}

}  // namespace wm
