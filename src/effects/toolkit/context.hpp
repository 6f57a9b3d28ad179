// What the player tells an effect. Lengths are canvas units: the canvas is one high, and y points down.
#pragma once

#include <optional>
#include <span>

#include "core/events.hpp"
#include "core/output_event.hpp"
#include "core/random.hpp"
#include "effects/registry.hpp"
#include "effects/toolkit/ground.hpp"
#include "effects/toolkit/progress.hpp"
#include "effects/toolkit/timing.hpp"

namespace wm {

// What an effect knows of its clip. It is also the Workspace of the device that draws.
struct Context : Workspace {
    Workspace cpu;  // the cpu device, for state that always lives there; it may be the same device
    std::uint32_t seed = 1;
    LoopClock loop{};

    Vec2 extent{};  // the width and height of the canvas
    Rect area{};    // the part of it that the clip simulates and draws
    // The factor by which the `detail` parameter multiplies the sides of a simulation's grids: 1 at normal.
    float fineness = 1.0F;
    // The columns and rows of the screen, if it is made of characters. A glyph grid then uses the same cells.
    std::optional<Size> character_cells{};

    bool is_timed = false;    // the text is a title, with an entrance and an exit at given times
    bool is_poster = false;   // only one frame will be seen, which should show the matter as well as the words
    bool is_keyword = false;  // the text is one word among plain ones, so its matter must stand out while it holds
    bool has_music = false;   // the user's track gives the beats and the sound

    bool on_own_backdrop = true;
    // The effect is a graphic over someone else's picture. It draws only its own matter, and keeps that near its box.
    bool is_overlay = false;
    float4 text_box{};        // the `box` parameter in canvas units
    float per_margin = 0.0F;  // 1 / the margin round the box, for near_box() in clip.glsl; zero except in an overlay
    // The lightness of what lies behind the box, if the user chose that background and it is not transparent.
    std::optional<Ground> ground{};
    bool is_on_footage = false;  // a video lies behind, so its colours are unknown and keep changing
    bool has_given_ink = false;
    // Letters at rest must be just where they were set, since something else is drawn to fit them, such as a panel.
    bool keeps_shape = false;
    bool one_hue = false;  // the accent follows a title's ink, and no other colour should stray far from it

    // A key for kernels' random numbers. `stream` tells one use from another.
    std::uint32_t key(std::uint32_t stream) const { return hash(seed, stream); }
    // The size of a grid of square cells over the whole canvas, which has about `cells` cells at normal detail.
    Size grid(float cells) const { return grid_of(cells * fineness * fineness, extent); }
    Placement whole(Size size) const { return {size, {0.0F, 0.0F, extent.x, extent.y}}; }
    // The part of a grid over the whole canvas that covers the clip's area. Its edges fall on every fourth cell.
    Placement within_area(Size size) const;
    // Whether letters at rest must be exactly `ink`, as a brand's colour must. That is so when the ink is not the
    // effect's usual one, and the clip is a title or lies on the user's background.
    bool is_branded(Colour ink, Colour usual) const { return ink != usual && (is_timed || !on_own_backdrop); }
};

// What an effect knows of its clip at one moment.
struct Moment : Context {
    const Text& text;
    const Progress& progress;
    int passage = 0;     // the index of the passage that `text` shows
    double time = 0.0;   // seconds on the scene's clock, for what cycles or drifts; `progress.age` is the clip's own
    float pulse = 0.0F;  // the last beat's strength, which dies away in a third of a second
    std::optional<Vec2> pointer{};

    Tints tints() const { return text.tints(device); }
};

// One tick of 1/60 s, which begins at `time`. Its `progress`, `pulse` and `pointer` are those of its end.
struct Step : Moment {
    TickIndex tick = 0;  // on the scene's clock
    // The first step comes before the first frame, takes no time and has no input. A text with no entrance must be
    // wholly formed after this step.
    bool is_first = false;
    bool is_new_text = false;  // this is the first step, or the text has been replaced or laid out again
    bool is_cued = false;      // a passage has been cued, which may be the one that was showing
    float4 stroke{};           // the pointer's path in this tick, from x, y to z, w; zeros with no pointer
    std::span<const InputEvent> inputs{};
    std::span<const Action> actions{};    // the actions that the layer's own effect declares
    std::span<const int> press_counts{};  // how often each of `actions` has been pressed
    std::vector<OutputEvent>* outputs = nullptr;

    // The strength of the tick's strongest beat; zero with none.
    float beat() const { return strongest_beat(inputs); }
    // The place of the tick's last click, in canvas units.
    std::optional<Vec2> click() const;
    bool pressed(const Action& action) const;
    // How many times the action has been pressed since the scene began, including in earlier clips.
    int presses(const Action& action) const;
    // A key for random numbers that is new in each tick, and repeats in each lap of a loop.
    std::uint32_t tick_key(std::uint32_t stream) const { return hash(seed, stream, loop.within(tick)); }
    // Tells the host of one of the events that the effect declares.
    void emit(OutputEvent event) const { outputs->push_back(std::move(event)); }
};

}  // namespace wm
