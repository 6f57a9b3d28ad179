// Opens a player, moves it through time, and draws and reads it. What a host sends to it is in scene_player_input.cpp.
#include "player/scene_player.hpp"

#include <algorithm>
#include <utility>

#include "core/wording.hpp"
#include "player/scene_player_impl.hpp"

namespace wm {
namespace {

constexpr float least_legible_em = 7.0F;  // pixels

std::deque<PlayingLayer> playing(std::vector<PreparedLayer> prepared) {
    std::deque<PlayingLayer> layers;
    for (PreparedLayer& layer : prepared) layers.emplace_back(std::move(layer));
    return layers;
}

std::vector<const Timeline*> timelines_of(const std::deque<PlayingLayer>& layers) {
    std::vector<const Timeline*> timelines;
    timelines.reserve(layers.size());
    for (const PlayingLayer& layer : layers) timelines.push_back(&layer.timeline);
    return timelines;
}

// When the layers' first titles have all arrived, in seconds of output.
double all_arrived(std::deque<PlayingLayer>& layers) {
    double latest = 0.0;
    for (const PlayingLayer& one : layers) {
        const Scene& scene = one.timeline.scene();
        const std::vector<Title>& titles = one.timeline.layer->schedule().titles;
        if (!titles.empty() && !scene.captions)
            latest = std::max(latest, scene.at + (titles[0].start + titles[0].in) / scene.speed);
    }
    return latest;
}

}  // namespace

ScenePlayer::Impl::Impl(Scene given, Services lent, PlayerOptions chosen, std::vector<PreparedLayer> prepared)
    : scene(std::move(given)),
      services(lent),
      options(std::move(chosen)),
      layers(playing(std::move(prepared))),
      main(*std::ranges::find_if(layers, [](const PlayingLayer& one) { return one.timeline.source().is_main; })),
      speed(main.timeline.scene().speed),
      compositor(timelines_of(layers), main.timeline) {}

void ScenePlayer::Impl::rewind() {
    for (PlayingLayer& layer : layers) layer.timeline.rewind();
    announced_passage.reset();
    announced_once.clear();
    time = 0.0;
}

double ScenePlayer::Impl::length() {
    if (scene.duration && !scene.loop) return *scene.duration;
    if (options.sound_length > 0.0 && layers.size() > 1 && !scene.loop) return options.sound_length;
    std::array<double, 2> longest{};  // of the layers that end, and of those that repeat
    for (PlayingLayer& one : layers) {
        const Timeline& timeline = one.timeline;
        const Scene& own = timeline.scene();
        double& known = longest[timeline.layer->role.repeats_alone ? 1 : 0];
        known = std::max(known,
                         own.duration ? *own.duration : length_of(own, timeline.options(), one.first_layer(services)));
    }
    return longest[0] > 0.0 ? longest[0] : longest[1];
}

Result<std::unique_ptr<ScenePlayer>> ScenePlayer::open(Scene scene, Services services, PlayerOptions options) {
    auto prepared = prepare_scene(scene, services, options);
    if (!prepared) return prepared.error();
    auto impl = std::make_unique<Impl>(std::move(scene), services, std::move(options), std::move(*prepared));
    impl->rewind();
    const std::optional<Size> screen = impl->options.screen;
    std::unique_ptr<ScenePlayer> player(new ScenePlayer(std::move(impl)));
    if (screen) player->fit_screen(*screen);
    return player;
}

Result<std::unique_ptr<ScenePlayer>> ScenePlayer::open_poster(Scene scene, int passage, Services services,
                                                              PlayerOptions options) {
    // A poster ignores the scene's events, but an invalid event is still reported.
    if (std::ranges::any_of(scene.shown_layers(), [](const SceneLayer* one) { return !one->events.empty(); }) ||
        !scene.events.empty()) {
        if (auto whole = open(scene, services, options); !whole) return whole;
    }
    strip_for_poster(scene, options);
    auto player = open(std::move(scene), services, std::move(options));
    if (!player) return player;
    Impl& impl = *(*player)->impl_;
    Layer& layer = *impl.main.timeline.layer;
    if (const Status known = layer.check(Cue{passage}); !known) return known.error();

    const auto& chapters = layer.schedule().script.chapters;
    const auto found = std::ranges::find(chapters, passage, &Chapter::passage);
    const Chapter& chapter = found == chapters.end() ? chapters.front() : *found;
    // A lone layer with no curves looks the same whenever a passage comes, so it can begin with this one.
    const Scene& own = impl.main.timeline.scene();
    if (impl.layers.size() == 1 && own.curves.empty() && own.at == 0.0 && !own.captions) {
        impl.main.timeline.interrupt(Cue{passage});
        (*player)->seek(seconds_at(ticks_until(chapter.poster) - ticks_until(chapter.start)) / impl.speed);
    } else {
        (*player)->seek((*player)->chapters()[&chapter - chapters.data()].poster);
    }
    return player;
}

ScenePlayer::ScenePlayer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
ScenePlayer::~ScenePlayer() = default;

const EffectInfo& ScenePlayer::effect() const { return impl_->main.timeline.layer->info; }
double ScenePlayer::time() const { return impl_->time; }
double ScenePlayer::length() const { return impl_->length(); }

bool ScenePlayer::has_sound() const {
    const auto sounds = [](const std::string& effect) { return (*find_effect(effect))->has_sound; };
    return std::ranges::any_of(impl_->layers, [&](const PlayingLayer& one) {
        return !one.timeline.scene().captions && std::ranges::any_of(one.timeline.scene().effects(), sounds);
    });
}

std::int64_t ScenePlayer::ticks_run() const {
    std::int64_t ticks = 0;
    for (const PlayingLayer& layer : impl_->layers) ticks += layer.timeline.ticks_run();
    return ticks;
}

std::vector<Chapter> ScenePlayer::chapters() const {
    Impl& impl = *impl_;
    const Scene& scene = impl.main.timeline.scene();
    const Schedule& schedule = impl.main.first_layer(impl.services).schedule();
    // A loop that has had a preroll starts at autoplay's `loop_start`.
    const double skipped = scene.loop && !impl.options.live ? schedule.script.loop_start : 0.0;
    const auto in_output = [&](double seconds) {
        return seconds_at(ticks_until(scene.at * impl.speed) + ticks_until(std::max(seconds - skipped, 0.0))) /
               impl.speed;
    };
    std::vector<Chapter> chapters = schedule.script.chapters;
    // The first poster waits for the other layers, as far as its own hold allows.
    if (impl.layers.size() > 1 && !schedule.titles.empty() && schedule.parts[0].changes == 0 && !scene.captions) {
        const double others = (all_arrived(impl.layers) - scene.at) * impl.speed + 0.2;
        if (others < schedule.titles[0].hold_end()) chapters[0].poster = std::max(chapters[0].poster, others);
        // Beside a long countdown, it need not wait for the middle of its hold.
        chapters[0].poster = std::min(chapters[0].poster, others + 2.0);
    }
    for (Chapter& chapter : chapters) chapter = {chapter.passage, in_output(chapter.start), in_output(chapter.poster)};
    return chapters;
}

void ScenePlayer::Impl::step_with_events() {
    const double start = seconds_at(main.timeline.ticks()) / speed;
    const std::size_t first = events.size();
    for (PlayingLayer& layer : layers) layer.timeline.step();
    const std::optional<int> passage = main.timeline.has_begun(0.0F) ? main.timeline.passage() : std::nullopt;
    if (std::exchange(announced_passage, passage) != passage && passage) events.push_back({"passage", *passage});
    for (PlayingLayer& layer : layers) {
        for (OutputEvent& event : layer.timeline.outputs) {
            if (!is_repeat(layer.timeline.layer->info, event)) events.push_back(std::move(event));
        }
    }
    if (has_just_ended()) events.push_back({"ended"});
    for (OutputEvent& event : std::span(events).subspan(first)) event.time = start;
}

bool ScenePlayer::Impl::is_repeat(const EffectInfo& effect, const OutputEvent& event) {
    const auto described = std::ranges::find(effect.events, event.name, &Described::name);
    if (described == effect.events.end() || !described->comes_once) return false;
    if (std::ranges::count(announced_once, std::pair(event.name, event.detail)) > 0) return true;
    announced_once.emplace_back(event.name, event.detail);
    return false;
}

// A lone layer's titles end again each time that new text or a cue has replayed them.
bool ScenePlayer::Impl::has_just_ended() {
    const Timeline& timeline = main.timeline;
    const auto loops = [](const PlayingLayer& one) { return one.timeline.scene().loop; };
    if (std::ranges::all_of(layers, loops) && (scene.loop || !scene.duration)) return false;
    if (!scene.layers.empty() || layers.size() > 1) return timeline.ticks() == ticks_until(length() * speed);

    const Scene& own = timeline.scene();
    const RouterState& now = timeline.router.now;
    const bool titles = timeline.layer->context().is_timed;
    if (titles ? own.pointer == PointerMode::track : is_timed(own, options)) {
        return timeline.ticks() == ticks_until(length_of(own, options, *timeline.layer) * speed);
    }
    return (titles || now.autoplays) && now.playhead == ticks_until(timeline.layer->schedule().script.length);
}

void ScenePlayer::seek(double seconds) {
    seconds = std::max(0.0, seconds);
    if (seconds < time()) impl_->announced_once.clear();
    for (PlayingLayer& layer : impl_->layers) layer.timeline.run_to(ticks_until(seconds * impl_->speed));
    impl_->time = seconds;
    impl_->events.clear();
}

void ScenePlayer::play_to(double seconds) {
    Impl& impl = *impl_;
    impl.events.clear();
    impl.time = std::max(impl.time, seconds);
    while (impl.main.timeline.ticks() < ticks_until(impl.time * impl.speed)) impl.step_with_events();
}

void ScenePlayer::restart() { impl_->rewind(); }

double ScenePlayer::cut_hold() {
    double longest = 0.0;
    for (PlayingLayer& layer : impl_->layers) longest = std::max(longest, layer.timeline.cut_hold());
    return longest / impl_->speed;
}

void ScenePlayer::draw(Pixels pixels) {
    Device& device = impl_->services.device;
    draw(device.begin_frame(pixels));
    device.end_frame();
}

void ScenePlayer::draw(Field& frame) {
    Impl& impl = *impl_;
    for (const PlayingLayer& layer : impl.layers) {
        Lettering& lettering = layer.timeline.layer->lettering;
        const float em = lettering.smallest_em * frame.size().extent().y;
        if (em >= least_legible_em || std::exchange(impl.warned_of_size, true)) continue;
        lettering.warnings.push_back(formatted(
            "the text is too small to read at this size, {} pixels high; shorten it, split it into passages, or "
            "use a larger size or box",
            std::round(em * 10.0) / 10.0));
    }
    // A time that is a whole tick but for rounding must give that tick's frame.
    const double behind = static_cast<double>(impl.main.timeline.ticks()) - impl.time * impl.speed * ticks_per_second;
    const float lag = static_cast<float>(std::clamp(std::round(behind * 1024.0) / 1024.0, 0.0, 1.0));
    const bool has_laps = impl.scene.loop && impl.options.footage;
    impl.compositor.draw(frame, lag,
                         {impl.options.footage.get(), has_laps ? std::fmod(impl.time, length()) : impl.time});
}

Status ScenePlayer::health() const { return impl_->options.footage ? impl_->options.footage->health() : Status(); }

bool ScenePlayer::leave_out_footage() {
    const auto sees = [](const std::string& effect) { return (*find_effect(effect))->sees_backdrop; };
    const auto is_overlay = [&](const PlayingLayer& one) {
        const Scene& scene = one.timeline.scene();
        return scene.blend == LayerBlend::normal && std::ranges::none_of(scene.effects(), sees);
    };
    if (!std::ranges::all_of(impl_->layers, is_overlay)) return false;
    impl_->options.footage.reset();
    return true;
}

Value ScenePlayer::readings() {
    Timeline& timeline = impl_->main.timeline;
    const std::optional<Vec2>& pointer = timeline.router.now.pointer;
    const std::optional<int> passage = timeline.has_begun(0.0F) ? timeline.passage() : std::nullopt;
    Value readings = Value::Object{{"time", time()},
                                   {"pointer", pointer ? Value(Value::Array{pointer->x, pointer->y}) : Value()},
                                   {"passage", passage ? Value(*passage) : Value()}};
    timeline.read(readings);
    return readings;
}

std::vector<Cluster> ScenePlayer::clusters() {
    const Timeline& timeline = impl_->main.timeline;
    std::vector<Cluster> clusters;
    if (timeline.clips().empty()) return clusters;
    const auto is_main = [](const PlayingLayer& one) { return one.timeline.source().is_main; };
    const LayerPainter& painter =
        impl_->compositor.painter(std::ranges::find_if(impl_->layers, is_main) - impl_->layers.begin());
    timeline.clips().back()->at(timeline.now(), [&](const Moment& moment) {
        for (const ShapePtr& block : moment.text.blocks)
            clusters.insert(clusters.end(), block->clusters.begin(), block->clusters.end());
    });
    for (Cluster& cluster : clusters) cluster.cell = painter.in_frame(cluster.cell);
    return clusters;
}

std::span<const OutputEvent> ScenePlayer::output_events() const { return impl_->events; }

// Each layer has had its own pointer, so each keeps its own track, and the top level keeps none.
Scene ScenePlayer::recording() const {
    std::vector<Scene> takes;
    for (const PlayingLayer& layer : impl_->layers) {
        const Timeline& timeline = layer.timeline;
        if (timeline.layer->role.lane > 0) continue;
        check(timeline.recorder.has_value(), "the player was opened to record");
        Scene& take = takes.emplace_back(timeline.recorder->scene(time()));
        if (timeline.scene().duration) keep_title_times(take, timeline.layer->schedule().titles, length());
    }
    if (impl_->scene.layers.empty()) return takes.front();
    Scene whole = *std::ranges::max_element(takes, {}, &Scene::duration);
    static_cast<SceneLayer&>(whole) = {};
    whole.layers.assign(takes.begin(), takes.end());
    return whole;
}

std::vector<std::string> ScenePlayer::take_warnings() {
    std::vector<std::string> warnings;
    const auto add = [&](const std::string& warning) {
        if (impl_->warned.insert(warning).second) warnings.push_back(warning);
    };
    for (const auto& [file, logo] : impl_->options.logos) std::ranges::for_each(logo->warnings, add);
    for (const auto& [file, transcript] : impl_->options.transcripts) std::ranges::for_each(transcript->warnings, add);
    if (impl_->options.footage) std::ranges::for_each(impl_->options.footage->warnings(), add);
    if (const Status sound = health(); !sound) add(sound.error().message);
    for (const PlayingLayer& playing_layer : impl_->layers) {
        Layer& layer = *playing_layer.timeline.layer;
        for (const std::string& warning : std::exchange(layer.lettering.warnings, {}))
            add(layer.role.place.empty() ? warning : formatted("{}: {}", layer.role.place, warning));
    }
    return warnings;
}

}  // namespace wm
