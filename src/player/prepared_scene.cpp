#include "player/prepared_scene.hpp"

#include <algorithm>
#include <utility>

#include "core/limits.hpp"
#include "core/reading.hpp"

namespace wm {
namespace {

// Tries a change on a layer that is not playing, or checks a key or cue against it.
Status validate(Layer& layer, const InputEvent& what) {
    if (!changes_settings(what)) return layer.check(what);
    Settings settings = *layer.settings();
    settings.apply(what);
    return layer.adopt(std::move(settings));
}

// Moves changes of settings at tick 0 out of the scene's events, so that the first frame already has them.
Settings take_first_settings(Scene& scene, const EffectInfo& info) {
    Settings settings{scene.text, {}, scene.size.aspect()};
    if (scene.text.empty()) settings.passages.assign(info.sample.passages.begin(), info.sample.passages.end());
    for (const auto& [name, value] : scene.params) settings.apply(ParamChange{name, value});
    settings.portrait = scene.portrait;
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
        // An aspect is never refused, and a recorded resize has hundreds of them, so they are not tried.
        if (std::holds_alternative<AspectChange>(event.what)) continue;
        if (const Status tried = validate(layer, event.what); !tried) {
            return Error{tried.error().kind,
                         formatted("the event at {} s: {}", std::round(seconds_at(event.tick) * 100.0) / 100.0,
                                   tried.error().message)};
        }
    }
    return {};
}

// A scene's lap must be a whole number of frames and of ticks, so its speed is adjusted by up to half a tick a lap. A
// layer that repeats on its own keeps the scene's speed.
Status close_loop(PreparedLayer& made) {
    Scene& scene = made.scene;
    const double length = length_of(scene, made.options, *made.layer);
    const double seconds = made.role.repeats_alone ? length - scene.at : scene.fps.time_of(scene.fps.frames_in(length));
    const TickIndex lap = std::max<TickIndex>(std::llround(seconds * scene.speed * ticks_per_second), 1);
    if (made.role.repeats_alone) return made.layer->loop_in(lap, seconds_at(lap));
    scene.duration = seconds;
    scene.speed = seconds_at(lap) / seconds;
    return made.layer->loop_in(lap, seconds_at(std::max<TickIndex>(lap - ticks_until(scene.at * scene.speed), 1)));
}

Status open_layer(PreparedLayer& made, Services services) {
    Scene& scene = made.scene;
    PlayerOptions& options = made.options;
    const EffectInfo& info = **find_effect(scene.effect);
    // A scene does not loop while it is being recorded.
    if (options.record && !made.role.repeats_alone) scene.loop = false;
    if (scene.pointer == PointerMode::unset) scene.pointer = options.live ? PointerMode::assist : PointerMode::autoplay;
    if (made.role.repeats_alone) {
        scene.duration.reset();
        options.sound_length = 0.0;
    }
    for (Event& beat : options.beats) beat.tick -= ticks_until(scene.at);
    std::erase_if(options.beats, [](const Event& beat) { return beat.tick < 0; });

    made.first = take_first_settings(scene, info);
    Status done = store(Layer::open(info, scene, services, made.first, options, made.role), made.layer);
    // A live loop that has no set length and no curves just goes on playing.
    const bool has_laps = !options.live || is_timed(scene, options) || !scene.curves.empty();
    if (done && scene.loop && has_laps && !options.record) done = close_loop(made);
    if (done) done = validate(*made.layer, scene.events);
    if (done || made.role.place.empty() || done.error().message.starts_with(made.role.place)) return done;
    return Error{done.error().kind, formatted("{}: {}", made.role.place, done.error().message)};
}

Result<std::vector<PreparedLayer>> open_layers(std::span<const LayerScene> layers, Services services,
                                               PlayerOptions options) {
    options.checkpoint_bytes /= layers.size();
    std::vector<PreparedLayer> opened;
    std::optional<Colour> backdrop;
    for (const LayerScene& layer : layers) {
        PreparedLayer& made = opened.emplace_back(PreparedLayer{layer, options});
        made.role.below = backdrop;
        if (const Status done = open_layer(made, services); !done) return done.error();
        const EffectSetup& lowest = *opened.front().layer->setup();
        backdrop = std::get<Colour>(lowest.values[*find_param({}, lowest.info->params, "backdrop")]);
    }
    return opened;
}

// The length of the longest layer that ends or, if they all repeat, of the longest lap.
Result<double> common_length(std::vector<LayerScene> layers, Services services, PlayerOptions options) {
    for (LayerScene& layer : layers) layer.scene.loop = layer.role.repeats_alone;
    auto opened = open_layers(layers, services, std::move(options));
    if (!opened) return opened.error();
    std::array<double, 2> longest{};
    for (PreparedLayer& one : *opened) {
        double& known = longest[one.role.repeats_alone ? 1 : 0];
        known = std::max(known, length_of(one.scene, one.options, *one.layer));
    }
    return longest[0] > 0.0 ? longest[0] : longest[1];
}

// Subtitles that overlap in time are played by copies of their layer, one for each lane.
Status add_lanes(std::vector<LayerScene>& layers, const PlayerOptions& options) {
    for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
        if (!layer->scene.captions || layer->scene.captions->file.empty()) continue;
        const std::string& file = layer->scene.captions->file;
        const auto found = options.transcripts.find(file);
        if (found == options.transcripts.end())
            return failure(formatted("the captions {} have not been read", in_quotes(file)));
        for (int lane = 1; lane < found->second->lanes; ++lane) {
            layer = layers.insert(layer + 1, LayerScene(*layer));
            layer->role.lane = lane;
            layer->is_main = false;
        }
    }
    return {};
}

void strip_for_poster(SceneLayer& layer) {
    layer.pointer = PointerMode::autoplay;
    layer.track.clear();
    std::erase_if(layer.events, [](const Event& event) { return event.tick > 0 || !changes_settings(event.what); });
}

}  // namespace

Result<std::vector<PreparedLayer>> prepare_scene(const Scene& scene, Services services, const PlayerOptions& options) {
    auto layers = split_into_layers(scene);
    if (!layers) return layers.error();
    if (scene.background.kind == Background::Kind::picture && !options.background) {
        return failure(formatted("the background {} has not been read", in_quotes(scene.background.file)));
    }
    if (scene.background.kind == Background::Kind::footage && !options.footage)
        return error_at("background", "a video is a background only in the program; in a page, put a <video> behind");
    if (const Status added = add_lanes(*layers, options); !added) return added.error();
    if ((layers->size() == 1 && scene.layers.empty()) || scene.duration) return open_layers(*layers, services, options);

    // Titles with no given hold last as long as the longest layer, so that they all leave together.
    const Result<double> length = common_length(*layers, services, options);
    if (!length) return length.error();
    for (LayerScene& layer : *layers) {
        if (scene.loop || layer.scene.has_titles()) layer.scene.duration = *length;
    }
    return open_layers(*layers, services, options);
}

void strip_for_poster(Scene& scene, PlayerOptions& options) {
    strip_for_poster(static_cast<SceneLayer&>(scene));
    for (SceneLayer& layer : scene.layers) strip_for_poster(layer);
    scene.loop = false;
    // Layers and keyframes are timed against the whole duration, so with either of them it must stay.
    if (scene.layers.empty() && scene.curves.empty()) scene.duration.reset();
    options.beats.clear();
    options.sound_length = 0.0;
    options.is_poster = true;
    options.preroll = false;
}

double length_of(const Scene& scene, const PlayerOptions& options, Layer& layer) {
    if (scene.duration) return *scene.duration;
    double needed = scene.track.empty() ? 0.0 : scene.track.back().time;
    if (needed == 0.0 && options.sound_length > 0.0) return options.sound_length;
    if (needed == 0.0 || layer.context().is_timed) needed = std::max(needed, layer.schedule().script.length);
    if (!scene.events.empty()) needed = std::max(needed, seconds_at(scene.events.back().tick + 1));
    return std::min(scene.at + needed / scene.speed, limits::seconds);
}

bool is_timed(const Scene& scene, const PlayerOptions& options) {
    return scene.duration || scene.pointer == PointerMode::track || options.sound_length > 0.0;
}

}  // namespace wm
