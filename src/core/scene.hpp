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
#include "core/passage.hpp"
#include "core/value.hpp"

namespace wm {

inline constexpr int scene_version = 2;

struct Background {
    enum class Kind { backdrop, transparent, colour, picture, footage };

    Kind kind = Kind::backdrop;  // `backdrop` is the effect's own scenery
    Colour colour;
    std::string file;

    bool is_see_through() const { return kind == Kind::transparent || (kind == Kind::colour && colour.alpha < 1.0F); }
    bool operator==(const Background&) const = default;
};

// Whether the file's extension is that of a video.
bool names_a_video(std::string_view file);

// Who moves the pointer.
enum class PointerMode {
    unset,     // autoplay when rendering a file, assist in a live host
    autoplay,  // "auto"
    live,
    assist,
    none,
    track,
};

// A frame rate as an exact fraction, so that 30000/1001 does not drift.
struct FrameRate {
    std::int64_t frames = 60;
    std::int64_t seconds = 1;

    double time_of(std::int64_t frame) const;
    // round(duration × fps), and at least one.
    std::int64_t frames_in(double duration) const;

    bool operator==(const FrameRate&) const = default;
};

// How a layer's colours meet those below it.
enum class LayerBlend { normal, add, screen, multiply };

// Words that light up as they are spoken.
struct Captions {
    std::string file{};  // a transcript; if empty, the layer's own text is timed as if spoken at a usual pace
    std::vector<std::string> keywords{};
    EffectChoice keyword_effect{};

    bool operator==(const Captions&) const = default;
};

// One effect with its passages. The top level of a scene is one too.
struct SceneLayer {
    std::string name;
    std::string effect;
    std::vector<Passage> text;  // with none, the effect plays its sample
    std::string image;          // a file, whose logo stands in place of the text
    std::optional<Passage> tagline;
    std::optional<Captions> captions;
    bool is_blank = false;  // true if its text was only empty fields, so that it shows nothing
    double at = 0.0;        // seconds of output at which it begins; its other times count from there
    TitleTimes title;       // the times of the passages that have none of their own
    bool loop = false;
    std::uint32_t seed = 1;
    std::string font;  // a family or a file; empty for the effect's own
    std::string preset;
    Value::Object params;       // checked against the effect's table when a player opens
    Value::Object portrait;     // parameters that replace `params` in a frame that is higher than it is wide
    std::vector<Curve> curves;  // each overrides its parameter
    EffectChoice out_effect;
    LayerBlend blend = LayerBlend::normal;
    PointerMode pointer = PointerMode::unset;
    Track track;
    std::vector<Event> events;  // in order of tick, with the track's clicks among them

    // Whether its passages are titles, which keep to given times and not to the effect's own pace.
    bool has_titles() const;
    // The names of all the effects that the layer plays, each once, beginning with its own.
    std::vector<std::string> effects() const;
    bool operator==(const SceneLayer&) const = default;
};

// With `layers`, the top level needs no effect. Without one, it only supplies the layers' defaults.
struct Scene : SceneLayer {
    std::vector<SceneLayer> layers;  // over the top level's own, in order
    // Parameters that win over every layer's own and its curves. LAYER.NAME reaches one layer.
    Value::Object set;
    std::string audio;  // a file, whose onsets drive the effect
    Size size{1920, 1080};
    FrameRate fps;
    std::optional<double> duration;  // seconds of output, after `speed`
    double speed = 1.0;
    bool mute = false;
    Background background;

    // The layers that show something, from the bottom up.
    std::vector<const SceneLayer*> shown_layers() const;
    // The layer that new text, cues and readings belong to: the first that has text or a logo.
    const SceneLayer& main_layer() const;
    SceneLayer& main_layer() { return const_cast<SceneLayer&>(std::as_const(*this).main_layer()); }
    // The files of all its logos, each once.
    std::vector<std::string> logo_files() const;
    // The files of all its transcripts, each once.
    std::vector<std::string> caption_files() const;
    // The earliest version of the scene format that can express this scene.
    int version() const;
    // Sets a parameter as a command-line flag does, so that it overrides every value that the scene gives it.
    void override_param(const std::string& param, Value value);

    bool operator==(const Scene&) const = default;
};

// The seed of a layer that gives none. It differs by layer, so that identical layers do not move alike.
constexpr std::uint32_t usual_seed(const Scene& scene, std::size_t layer) {
    return scene.seed + 1 + static_cast<std::uint32_t>(layer);
}

// The same scene at speed 1, with its output times scaled to match, for a host that applies the speed itself.
Scene at_unit_speed(Scene scene);

// Accepts each key in its JSON form or as a flag would spell it ("1280x720", "30000/1001", "2.5").
Result<Scene> parse_scene(const Value& document);

// The scene as a document from which parse_scene gives it back. Its fields are already filled in.
Value to_value(const Scene& scene);

}  // namespace wm
