// The registry of effects, and the description of each that hosts may read.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/params.hpp"

namespace wm {

class Effect;

// Something that an effect does on a key press.
struct Action {
    std::string_view name;
    std::string_view key;  // as the web's KeyboardEvent.key has it: "n", "Enter", "ArrowUp"
    std::string_view doc;  // empty for a hidden action, which users are left to discover
};

// The action of an effect that shows passages in turn. The player handles it by cueing the next passage.
inline constexpr Action next_action{"next", "n", "Go to the next passage."};

// The name and description of a reading or an event.
struct Described {
    std::string_view name;
    std::string_view doc;
    bool comes_once = false;  // an event with the same detail is not repeated, even by a later clip
};

// What plays when the user gives no text.
struct Sample {
    std::vector<std::string> passages;
    Value::Object params;  // text parameters that go with those passages
};

// The instruction that the `hint` parameter shows to a visitor. It fades once they have followed it.
struct Hint {
    std::string_view mouse = "Move the pointer through the words";
    std::string_view touch = "Drag through the words";
    bool asks_for_click = false;  // if set, only a click dismisses the hint, and moving the pointer does not
    float delay = 0.0F;           // seconds before the hint begins to show
};

struct EffectInfo {
    std::string_view name;
    std::string_view summary;
    std::string_view font;
    int font_weight = 400;
    Sample sample;
    std::span<const Preset> presets{};
    std::vector<Described> readings{};
    std::vector<Action> actions{next_action};
    std::vector<Described> events{};
    bool has_sound = false;
    Hint hint{};
    // The default lengths of an entrance and an exit, in seconds.
    double usual_in = 1.4;
    double usual_out = 1.4;
    // How far from a title's text the effect draws, in ems. Set it only if that may exceed the box's usual margin.
    float reach = 0.0F;
    // Whether the effect draws its text as clean, solid glyphs, with GlyphSprites. Such an effect needs no `resolve`,
    // and draws its own outline.
    bool is_solid = false;
    // The effect reads `frame.backdrop` to refract or light it, so a host cannot put footage under it afterwards.
    bool sees_backdrop = false;
    // The parameters that paint_scenery reads. The scenery is kept while any other is animated.
    std::vector<std::string_view> in_scenery{"backdrop"};
    // Parameters that the player adapts to the user's background, unless the user gave them. It makes colours legible
    // there, and turns amounts down on a light background.
    std::vector<std::string_view> seen_on_background{"ink", "accent"};
    // Colours that a preset pairs with its accent. They go back to `auto` when the user gives another accent.
    std::vector<std::string_view> shades_of_accent{};
    // Returns parameter values that suit a live view of this size in CSS pixels. It must name the same parameters for
    // every size. Values that the user gave take precedence.
    Value::Object (*for_screen)(Size) = nullptr;
    // described_by() in effect.hpp fills these in.
    std::vector<Param> params{};
    std::unique_ptr<Effect> (*create)() = nullptr;
};

std::span<const EffectInfo> all_effects();

// The error for an unknown name suggests the nearest name, and lists them all.
Result<const EffectInfo*> find_effect(std::string_view name);

}  // namespace wm
