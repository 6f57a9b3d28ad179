// How far a text has entered and left: as a whole, for each glyph, and as a field.
#pragma once

#include "core/easing.hpp"
#include "effects/toolkit/instances.hpp"
#include "effects/toolkit/text.hpp"
#include "effects/toolkit/workspace.hpp"

namespace wm {

// The times of a title, which arrives, holds wholly legible, and leaves nothing behind. They are seconds at speed 1.
struct Title {
    double start = 0.0;
    double in = 0.0;
    double hold = 0.0;
    double out = 0.0;
    bool stays = false;  // it has no exit, and nothing follows it

    double hold_end() const { return start + in + hold; }
    double end() const { return hold_end() + out; }
};

// The order in which the parts of a text enter and leave.
struct Stagger {
    enum class By : std::uint8_t { sweep, line, word, letter, all };
    // With `centre`, the middle of the text enters first and leaves last. With `edges` it is the other way round.
    enum class Order : std::uint8_t { forward, backward, centre, edges, random };

    static constexpr std::array<std::string_view, 5> by_names{"sweep", "line", "word", "letter", "all"};
    static constexpr std::array<std::string_view, 5> order_names{"forward", "backward", "centre", "edges", "random"};

    By by = By::sweep;
    Order order = Order::forward;
    float share = 0.41F;  // the share of an entrance or an exit that is spent on the delays
    Easing in_ease{};     // the easing of each part's own entrance
    Easing out_ease{};

    bool operator==(const Stagger&) const = default;
};

// When each part of one text enters and leaves. The player rebuilds it only when the text or the stagger changes.
class Turns {
  public:
    Turns(const Text& text, const Stagger& stagger, Rect area, std::uint32_t seed);

  private:
    friend class Progress;

    // The index in `entries_` of the step of a sweep that reaches this place on the canvas.
    int sweep_entry(Vec2 place) const;
    std::vector<float> entry_map(Placement placement) const;

    const Text& text_;
    Stagger stagger_;
    Rect area_;
    // For each glyph, or each step of a sweep, its turn in the entrance (x) and the exit (y), from 0 to 1.
    std::vector<Vec2> entries_;
    mutable Field map_;  // for each cell, the column and row of its entry in `table_`
    mutable std::vector<float4> values_;
    mutable Instances table_;
};

class Progress : public Title {
  public:
    Progress(const Title& title, double seconds, const Turns& turns, float pulse)
        : Title(title), age(seconds), turns_(turns), pulse_(pulse) {}

    double age;  // seconds since the title's start

    // How far the entrance and the exit of the whole text have come, each 0 to 1.
    float arrived() const { return whole_at(age).x; }
    float left() const { return whole_at(age).y; }
    // 1 during the hold, fading in late in the entrance and out early in the exit. It suits decoration that should show
    // only while the letters do.
    float settled() const { return smoothstep(0.6F, 1.0F, arrived()) * smoothstep(0.4F, 0.0F, left()); }
    // Whether the last tick was part of the entrance.
    bool is_arriving() const;

    // One glyph's own entrance, as x, and exit, as y. Motion blur can ask for an earlier moment.
    Vec2 of(std::size_t glyph, float seconds_ago = 0.0F) const;
    // The bounds and the index of the letter, word or line that this glyph enters and leaves with.
    std::pair<Rect, int> part_of(std::size_t glyph) const;
    // The share of the whole entrance or exit that one part's own move takes.
    float own_share() const { return 0.999F - turns_.stagger_.share; }

    // A coarse grid over the clip's area, whose channels are the entrance, the exit and the beat's pulse. Each cell has
    // the progress of the nearest part, or of the sweep at that place.
    const Field& field(const Workspace& work) const;

  private:
    Vec2 whole_at(double seconds) const;
    Vec2 staggered(Vec2 whole, Vec2 turn) const;

    const Turns& turns_;
    float pulse_;
};

// The share of a gap to close in each tick, so that the gap shrinks by a factor of e^folds in this many seconds.
float share_per_tick(float folds, double seconds);

}  // namespace wm
