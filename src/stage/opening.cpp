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

}  // namespace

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

Status close_loop(Scene& scene, const StageOptions& options, Cast& cast) {
    const double seconds = scene.fps.time_of(scene.fps.frames_in(length_of(scene, options, cast)));
    const TickIndex lap = std::max<TickIndex>(std::llround(seconds * scene.speed * ticks_per_second), 1);
    scene.duration = seconds;
    scene.speed = seconds_at(lap) / seconds;
    return cast.loop_in(lap);
}

}  // namespace wm
