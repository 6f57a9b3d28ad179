// What to play. Scene files and command-line flags both become a Value and are checked here.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/colour.hpp"
#include "core/curve.hpp"
#include "core/error.hpp"
#include "core/events.hpp"
#include "core/geometry.hpp"
#include "core/value.hpp"

namespace wm {

inline constexpr int scene_version = 1;

struct Background {
    enum class Kind { backdrop, transparent, colour, picture };

    Kind kind = Kind::backdrop;  // the effect's own
    Colour colour;
    std::string file;

    bool operator==(const Background&) const = default;
};

// Who moves the pointer.
enum class PointerMode {
    unset,     // autoplay in a file, assist in a live host
    autoplay,  // "auto"
    live,
    assist,
    none,
    track,
};

// Exact, so that 30000/1001 does not drift.
struct FrameRate {
    std::int64_t frames = 60;
    std::int64_t seconds = 1;

    double time_of(std::int64_t frame) const;
    // round(duration × fps), and at least one.
    std::int64_t frames_in(double duration) const;

    bool operator==(const FrameRate&) const = default;
};

// How long a passage takes to arrive, stays wholly legible, and takes to leave, in seconds of output.
struct TitleTimes {
    std::optional<double> at{};  // when it begins to arrive; only a passage has one
    std::optional<double> in{};
    std::optional<double> hold{};
    std::optional<double> out{};

    bool any() const { return at || in || hold || out; }
    bool operator==(const TitleTimes&) const = default;
};

struct Scene {
    std::string effect;
    std::vector<std::string> text;          // passages; with none, the effect plays its sample
    std::vector<TitleTimes> passage_times;  // of each passage, over `title`; empty where none has any
    TitleTimes title;
    std::string image;  // a file, whose shape stands in place of the text
    std::string audio;  // a file, whose onsets drive the effect
    bool loop = false;
    Size size{1920, 1080};
    FrameRate fps;
    std::optional<double> duration;  // seconds of output, after `speed`
    double speed = 1.0;
    std::uint32_t seed = 1;
    bool mute = false;
    std::string font;  // a family or a file; empty for the effect's own
    std::string preset;
    Value::Object params;       // checked against the effect's table when a player opens
    std::vector<Curve> curves;  // each overrides its parameter; no key of a file gives one
    Background background;
    PointerMode pointer = PointerMode::unset;
    Track track;
    std::vector<Event> events;  // in order of tick, with the track's clicks among them

    // Whether its passages are titles, which keep to given times and not to the effect's own pace.
    bool has_titles() const { return title.any() || !passage_times.empty(); }
    bool operator==(const Scene&) const = default;
};

// The same performance for a host that keeps the pace itself: at speed 1, with its seconds of output scaled to match.
Scene at_unit_speed(Scene scene);

// Accepts each key in its JSON form or as a flag would spell it ("1280x720", "30000/1001", "2.5").
Result<Scene> parse_scene(const Value& document);

// parse_scene gives the same scene back.
Value to_value(const Scene& scene);

// Refuses blank, malformed or oversized text, and gives every line break as "\n".
Result<std::vector<std::string>> clean_passages(std::vector<std::string> passages);

}  // namespace wm
