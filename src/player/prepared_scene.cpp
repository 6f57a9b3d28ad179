#include "player/prepared_scene.hpp"

#include <algorithm>
#include <utility>

#include "core/limits.hpp"
#include "core/wording.hpp"

namespace wm {
namespace {

// Tries a change on a layer that is not playing, or checks a key or cue against it.
Status validate(Layer& layer, const InputEvent& what) {
    if (!changes_settings(what)) return layer.check(what);
    Settings settings = *layer.settings();
    settings.apply(what);
    return layer.adopt(std::move(settings));
}

// Events that change the settings at once leave the scene, so that the first frame has them.
Settings take_first_settings(Scene& scene, const EffectInfo& info) {
    Settings settings{scene.text.empty() ? info.sample.passages : scene.text, {}, scene.size.aspect()};
    for (const auto& [name, value] : scene.params) settings.apply(ParamChange{name, value});
    const auto is_first = [](const Event& event) { return event.tick == 0 && changes_settings(event.what); };
    for (const Event& event : scene.events) {
        if (is_first(event)) settings.apply(event.what);
    }
    std::erase_if(scene.events, is_first);
    return settings;
}

// Names the first event that the layer refuses.
Status validate(Layer& layer, const std::vector<Event>& events) {
    for (const Event& event : events) {
        // No shape of canvas is refused, and a recorded resize has hundreds.
        if (std::holds_alternative<AspectChange>(event.what)) continue;
        if (const Status tried = validate(layer, event.what); !tried) {
            return Error{tried.error().kind,
                         formatted("the event at {} s: {}", std::round(seconds_at(event.tick) * 100.0) / 100.0,
                                   tried.error().message)};
        }
    }
    return {};
}

// A lap is whole frames and whole ticks at once, so the speed gives way by up to half a tick a lap.
Status close_loop(Scene& scene, const PlayerOptions& options, Layer& layer) {
    const double seconds = scene.fps.time_of(scene.fps.frames_in(length_of(scene, options, layer)));
    const TickIndex lap = std::max<TickIndex>(std::llround(seconds * scene.speed * ticks_per_second), 1);
    scene.duration = seconds;
    scene.speed = seconds_at(lap) / seconds;
    return layer.loop_in(lap);
}

}  // namespace

Result<PreparedScene> prepare_scene(Scene& scene, Services services, const PlayerOptions& options) {
    const auto info = find_effect(scene.effect);
    if (!info) return info.error();
    if (scene.background.kind == Background::Kind::picture && !options.background) {
        return failure(formatted("the background {} has not been read", in_quotes(scene.background.file)));
    }
    if (!scene.image.empty() && !options.image) {
        return failure(formatted("the image {} has not been read", in_quotes(scene.image)));
    }
    // A take runs straight on.
    if (options.record) scene.loop = false;
    if (scene.pointer == PointerMode::unset) scene.pointer = options.live ? PointerMode::assist : PointerMode::autoplay;

    Settings settings = take_first_settings(scene, **info);
    auto layer = Layer::open(**info, scene, services, settings, options);
    if (!layer) return layer.error();
    // A live loop that has no set length just goes on playing.
    if (scene.loop && (!options.live || is_timed(scene, options))) {
        if (const Status closed = close_loop(scene, options, **layer); !closed) return closed.error();
    }
    if (const Status tried = validate(**layer, scene.events); !tried) return tried.error();
    return PreparedScene{std::move(*layer), std::move(settings)};
}

void strip_for_poster(Scene& scene, PlayerOptions& options) {
    scene.pointer = PointerMode::autoplay;
    scene.track.clear();
    scene.loop = false;
    scene.duration.reset();
    options.beats.clear();
    options.sound_length = 0.0;
    std::erase_if(scene.events, [](const Event& event) { return event.tick > 0 || !changes_settings(event.what); });
}

double length_of(const Scene& scene, const PlayerOptions& options, Layer& layer) {
    if (scene.duration) return *scene.duration;
    double needed = scene.track.empty() ? 0.0 : scene.track.back().time;
    if (needed == 0.0 && options.sound_length > 0.0) return options.sound_length;
    if (needed == 0.0 || layer.context().is_timed) needed = std::max(needed, layer.schedule().script.length);
    if (!scene.events.empty()) needed = std::max(needed, seconds_at(scene.events.back().tick + 1));
    return std::min(needed / scene.speed, limits::seconds);
}

bool is_timed(const Scene& scene, const PlayerOptions& options) {
    return scene.duration || scene.pointer == PointerMode::track || options.sound_length > 0.0;
}

}  // namespace wm
