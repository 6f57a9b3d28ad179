// The contract between an effect and the stage. Lengths are canvas units: the canvas is one high, and y points down.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "core/events.hpp"
#include "effects/registry.hpp"
#include "effects/toolkit/common_params.hpp"
#include "effects/toolkit/context.hpp"
#include "effects/toolkit/frame.hpp"
#include "effects/toolkit/performance.hpp"

namespace wm {

// The path of the pointer during one tick.
struct Stroke {
    Vec2 from;
    Vec2 to;
};

struct Tick {
    TickIndex index = 0;
    std::optional<Stroke> pointer{};
    std::span<const Happening> happenings{};  // clicks, which are in fractions of the frame, key presses and beats

    double time() const { return seconds_at(index); }

    // The strength of its strongest beat; zero with none.
    float beat() const {
        float strongest = 0.0F;
        for (const Happening& what : happenings) {
            if (const auto* given = std::get_if<Beat>(&what)) strongest = std::max(strongest, given->strength);
        }
        return strongest;
    }

    bool pressed(const Action& action) const {
        return std::ranges::any_of(happenings, [&](const Happening& what) {
            const auto* key = std::get_if<KeyPress>(&what);
            return key != nullptr && key->action == action.name;
        });
    }
};

// All that one tick hands to the next. Whatever else an effect keeps must follow from this, its layout and its
// parameters, since the stage saves and restores nothing more.
struct State {
    template <typename Plain>
    State(Plain& plain, std::vector<Field*> kept)
        : bytes(std::as_writable_bytes(std::span(&plain, 1))), fields(std::move(kept)) {
        static_assert(std::is_trivially_copyable_v<Plain>);
    }

    std::span<std::byte> bytes;
    std::vector<Field*> fields;  // floats, not bytes
};

class Effect {
  public:
    virtual ~Effect() = default;

    // The stage fills these from the effect's table, and may change any between ticks.
    virtual CommonParams& params() = 0;

    // Sets the text. It touches no state and allocates no field, so the stage may call it just to check a scene.
    virtual Status lay_out() = 0;
    // Makes the state of time zero, at the first passage. A title with no entrance is there already.
    virtual void start() = 0;
    // Carries the state over to a layout that has just changed.
    virtual void adapt() = 0;
    virtual State state() = 0;

    // How many passages can be cued.
    virtual int passage_count() const = 0;
    // The one that is showing.
    virtual std::optional<int> passage() const = 0;
    virtual void cue(int passage, TickIndex now) = 0;
    // Where the effect's own rule would go next. The stage cues it unless the performer or a recording is in charge.
    virtual std::optional<int> wanted_passage() const { return {}; }

    virtual void tick(const Tick& tick) = 0;

    // Fills an opaque layer, which the stage keeps until the size or a parameter changes.
    virtual void paint_backdrop(Field& backdrop) = 0;
    // Neither of these changes the state.
    virtual void draw(Frame& frame) = 0;
    virtual void read(Value& readings, std::optional<Vec2> pointer) = 0;

    // How the automatic pointer plays the layout, at the context's pace. Titles need none of it.
    virtual Performance perform() const = 0;
};

}  // namespace wm
