// The effects, and all that a host may know of them.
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
struct Context;

// Something that an effect does on a key press.
struct Action {
    std::string_view name;
    std::string_view key;  // as the web's KeyboardEvent.key has it: "n", "Enter", "ArrowUp"
    std::string_view doc;  // empty for one that is left to be discovered
};

// For an effect that shows passages in turn. The stage carries it out, as a cue.
inline constexpr Action next_action{"next", "n", "Go to the next passage."};

// A reading or a signal.
struct Described {
    std::string_view name;
    std::string_view doc;
};

// What plays when the user gives no text.
struct Sample {
    std::vector<std::string> passages;
    Value::Object params;  // words that belong with those passages
};

struct EffectInfo {
    std::string_view name;
    std::string_view summary;
    std::string_view font;
    int font_weight = 400;
    Sample sample;
    std::span<const Param> params;
    std::span<const Preset> presets;
    std::vector<Described> readings;
    std::vector<Action> actions;
    std::vector<Described> signals{};
    bool has_sound = false;
    // The stage makes these colours legible on the user's background, and turns these amounts down on a light one.
    std::vector<std::string_view> seen_on_background{"ink", "accent"};
    // Those that a preset's accent goes with. They go back to `auto` when the user gives another.
    std::vector<std::string_view> shades_of_accent{};
    // Parameters that suit a live view of this size in CSS pixels, always the same ones. The user's own stand.
    Value::Object (*for_screen)(Size) = nullptr;
    std::unique_ptr<Effect> (*create)(Context&) = nullptr;
};

std::span<const EffectInfo> all_effects();

// An unknown name gives the nearest one, and the list.
Result<const EffectInfo*> find_effect(std::string_view name);

}  // namespace wm
