// Everything that can happen to a scene from outside.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/geometry.hpp"
#include "core/passage.hpp"
#include "core/time.hpp"
#include "core/value.hpp"

namespace wm {

// A click's position is in fractions of the frame, from the top left.
struct Click {
    Vec2 at;
    bool operator==(const Click&) const = default;
};

// One of the effect's declared actions, by name.
struct KeyPress {
    std::string action;
    bool operator==(const KeyPress&) const = default;
};

struct Beat {
    float strength = 1.0F;  // 0 to 1
    bool operator==(const Beat&) const = default;
};

// Go to a passage, counted from 0.
struct Cue {
    int passage = 0;
    bool operator==(const Cue&) const = default;
};

struct ParamChange {
    std::string name;
    Value value;
    bool operator==(const ParamChange&) const = default;
};

struct TextChange {
    std::vector<Passage> passages;
    bool operator==(const TextChange&) const = default;
};

// The canvas's width over its height.
struct AspectChange {
    float aspect = 1.0F;
    bool operator==(const AspectChange&) const = default;
};

using InputEvent = std::variant<Click, KeyPress, Beat, Cue, ParamChange, TextChange, AspectChange>;

// The strength of the strongest beat among the inputs, or zero if there is none.
float strongest_beat(std::span<const InputEvent> inputs);

struct Event {
    TickIndex tick = 0;  // the tick that consumes it
    InputEvent what;
    bool operator==(const Event&) const = default;
};

struct TrackPoint {
    double time = 0.0;
    std::optional<Vec2> at;  // in fractions of the frame; none where the pointer leaves
    bool operator==(const TrackPoint&) const = default;
};

// The pointer's path, in order of time. The pointer moves in a straight line between points, and rests at the last one.
// It is absent before the first point, and after any point that has no position.
using Track = std::vector<TrackPoint>;

// The pointer's position at this time. It is found by binary search, so a long track is cheap.
std::optional<Vec2> pointer_at(const Track& track, double time);

}  // namespace wm
