#include "stage/opening.hpp"

#include <algorithm>
#include <utility>

#include "core/limits.hpp"
#include "core/wording.hpp"

namespace wm {
namespace {

// Tries a change on a cast that has not started, or checks a key or cue against it.
Status rehearse(Cast& cast, const Happening& what) {
    if (!changes_settings(what)) return cast.check(what);
    Settings settings = cast.settings();
    settings.apply(what);
    if (const auto adopted = cast.adopt(std::move(settings)); !adopted) return adopted.error();
    return {};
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

// Names the first event that the cast refuses.
Status rehearse(Cast& cast, const std::vector<Event>& events) {
    for (const Event& event : events) {
        // No shape of canvas is refused, and a recorded resize has hundreds.
        if (std::holds_alternative<AspectChange>(event.what)) continue;
        if (const Status tried = rehearse(cast, event.what); !tried) {
            return Error{tried.error().kind,
                         worded("the event at {} s: {}", std::round(seconds_at(event.tick) * 100.0) / 100.0,
                                tried.error().message)};
        }
    }
    return {};
}

// A lap is whole frames and whole ticks at once, so the speed gives way by up to half a tick a lap.
Status close_loop(Scene& scene, const StageOptions& options, Cast& cast) {
    const double seconds = scene.fps.time_of(scene.fps.frames_in(length_of(scene, options, cast)));
    const TickIndex lap = std::max<TickIndex>(std::llround(seconds * scene.speed * ticks_per_second), 1);
    scene.duration = seconds;
    scene.speed = seconds_at(lap) / seconds;
    return cast.loop_in(lap);
}

}  // namespace

Result<Opening> open_scene(Scene& scene, Services services, const StageOptions& options) {
    const auto info = find_effect(scene.effect);
    if (!info) return info.error();
    if (scene.background.kind == Background::Kind::picture && !options.background) {
        return failure(worded("the background {} has not been read", in_quotes(scene.background.file)));
    }
    if (!scene.image.empty() && !options.image) {
        return failure(worded("the image {} has not been read", in_quotes(scene.image)));
    }
    // A take runs straight on.
    if (options.record) scene.loop = false;
    if (scene.pointer == PointerMode::unset)
        scene.pointer = options.live ? PointerMode::assist : PointerMode::performer;

    Settings settings = take_first_settings(scene, **info);
    auto cast = Cast::open(**info, scene, services, settings, options);
    if (!cast) return cast.error();
    // A live loop that has no set length just goes on performing.
    if (scene.loop && (!options.live || is_timed(scene, options))) {
        if (const Status closed = close_loop(scene, options, **cast); !closed) return closed.error();
    }
    if (const Status tried = rehearse(**cast, scene.events); !tried) return tried.error();
    return Opening{std::move(*cast), std::move(settings)};
}

void strip_for_poster(Scene& scene, StageOptions& options) {
    scene.pointer = PointerMode::performer;
    scene.track.clear();
    scene.loop = false;
    scene.duration.reset();
    options.beats.clear();
    options.sound_length = 0.0;
    std::erase_if(scene.events, [](const Event& event) { return event.tick > 0 || !changes_settings(event.what); });
}

double length_of(const Scene& scene, const StageOptions& options, Cast& cast) {
    if (scene.duration) return *scene.duration;
    double needed = scene.track.empty() ? 0.0 : scene.track.back().time;
    if (needed == 0.0 && options.sound_length > 0.0) return options.sound_length;
    if (needed == 0.0 || cast.context().titles) needed = std::max(needed, cast.performance().length);
    if (!scene.events.empty()) needed = std::max(needed, seconds_at(scene.events.back().tick + 1));
    return std::min(needed / scene.speed, limits::seconds);
}

bool is_timed(const Scene& scene, const StageOptions& options) {
    return scene.duration || scene.pointer == PointerMode::track || options.sound_length > 0.0;
}

}  // namespace wm
