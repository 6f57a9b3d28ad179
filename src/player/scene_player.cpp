// Opens a player, moves it through time, and draws and reads it. What a host sends to it is in scene_player_input.cpp.
#include "player/scene_player.hpp"

#include <algorithm>
#include <utility>

#include "core/wording.hpp"
#include "player/scene_player_impl.hpp"

namespace wm {
namespace {

constexpr float least_legible_em = 7.0F;  // pixels

}  // namespace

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
    // The poster leaves the events out, but a mistake among them is still one.
    if (!scene.events.empty()) {
        if (auto whole = open(scene, services, options); !whole) return whole;
    }
    strip_for_poster(scene, options);
    auto player = open(std::move(scene), services, std::move(options));
    if (!player) return player;
    if (const Status sent = (*player)->send(Cue{passage}); !sent) return sent.error();

    Impl& impl = *(*player)->impl_;
    const auto& chapters = impl.layer.schedule().script.chapters;
    const auto found = std::ranges::find(chapters, passage, &Chapter::passage);
    const Chapter& chapter = found == chapters.end() ? chapters.front() : *found;
    (*player)->seek(seconds_at(ticks_until(chapter.poster) - ticks_until(chapter.start)) / impl.scene.speed);
    return player;
}

ScenePlayer::ScenePlayer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
ScenePlayer::~ScenePlayer() = default;

const EffectInfo& ScenePlayer::effect() const { return impl_->layer.info; }
double ScenePlayer::time() const { return impl_->time; }
std::int64_t ScenePlayer::ticks_run() const { return impl_->timeline.ticks_run(); }

double ScenePlayer::length() const {
    Impl& impl = *impl_;
    return impl.scene.duration ? *impl.scene.duration : length_of(impl.scene, impl.options, impl.first_layer());
}

std::vector<Chapter> ScenePlayer::chapters() const {
    Impl& impl = *impl_;
    const AutoplayScript& script = impl.first_layer().schedule().script;
    // A loop that has had a preroll begins where it is cut.
    const double skipped = impl.scene.loop && !impl.options.live ? script.loop_start : 0.0;
    std::vector<Chapter> chapters = script.chapters;
    for (Chapter& chapter : chapters) {
        for (double* time : {&chapter.start, &chapter.poster}) {
            *time = seconds_at(ticks_until(std::max(*time - skipped, 0.0))) / impl.scene.speed;
        }
    }
    return chapters;
}

void ScenePlayer::Impl::step_with_events() {
    const double start = seconds_at(timeline.ticks()) / scene.speed;
    timeline.step();
    std::vector<OutputEvent>& raised = timeline.outputs;
    std::erase_if(raised, [&](const OutputEvent& event) { return is_repeat(event); });
    const std::optional<int> passage = timeline.passage();
    if (std::exchange(announced_passage, passage) != passage && passage)
        raised.insert(raised.begin(), {"passage", *passage});
    if (has_just_ended()) raised.push_back({"ended"});
    for (OutputEvent& event : raised) events.emplace_back(std::move(event)).time = start;
}

bool ScenePlayer::Impl::is_repeat(const OutputEvent& event) {
    const auto described = std::ranges::find(layer.info.events, event.name, &Described::name);
    if (described == layer.info.events.end() || !described->comes_once) return false;
    if (std::ranges::count(announced_once, std::pair(event.name, event.detail)) > 0) return true;
    announced_once.emplace_back(event.name, event.detail);
    return false;
}

// Titles end again each time that new text or a cue has replayed them.
bool ScenePlayer::Impl::has_just_ended() {
    if (scene.loop) return false;
    const RouterState& now = timeline.router.now;
    const bool titles = layer.context().is_timed;
    if (titles ? scene.pointer == PointerMode::track : is_timed(scene, options)) {
        return timeline.ticks() == ticks_until(length_of(scene, options, layer) * scene.speed);
    }
    return (titles || now.autoplays) && now.playhead == ticks_until(layer.schedule().script.length);
}

void ScenePlayer::seek(double seconds) {
    seconds = std::max(0.0, seconds);
    if (seconds < time()) impl_->announced_once.clear();
    impl_->timeline.run_to(ticks_until(seconds * impl_->scene.speed));
    impl_->time = seconds;
    impl_->events.clear();
}

void ScenePlayer::play_to(double seconds) {
    Impl& impl = *impl_;
    impl.events.clear();
    impl.time = std::max(impl.time, seconds);
    while (impl.timeline.ticks() < ticks_until(impl.time * impl.scene.speed)) impl.step_with_events();
}

void ScenePlayer::advance(double elapsed) { play_to(time() + std::min(elapsed, longest_live_step)); }

void ScenePlayer::restart() { impl_->rewind(); }

void ScenePlayer::draw(Pixels pixels) {
    Device& device = impl_->services.device;
    draw(device.begin_frame(pixels));
    device.end_frame();
}

void ScenePlayer::draw(Field& frame) {
    Impl& impl = *impl_;
    const float em = impl.layer.lettering.smallest_em * frame.size().extent().y;
    if (em < least_legible_em && !std::exchange(impl.warned_of_size, true)) {
        impl.layer.lettering.warnings.push_back(formatted(
            "the text is too small to read at this size, {} pixels high; shorten it, split it into passages, or "
            "use a larger size or box",
            std::round(em * 10.0) / 10.0));
    }
    // A time that is a whole tick but for rounding must give that tick's frame.
    const double behind = static_cast<double>(impl.timeline.ticks()) - impl.time * impl.scene.speed * ticks_per_second;
    const float lag = static_cast<float>(std::clamp(std::round(behind * 1024.0) / 1024.0, 0.0, 1.0));
    impl.compositor.draw(frame, lag);
}

Value ScenePlayer::readings() {
    const std::optional<Vec2>& pointer = impl_->timeline.router.now.pointer;
    const std::optional<int> passage = impl_->timeline.passage();
    Value readings = Value::Object{{"time", time()},
                                   {"pointer", pointer ? Value(Value::Array{pointer->x, pointer->y}) : Value()},
                                   {"passage", passage ? Value(*passage) : Value()}};
    impl_->timeline.read(readings);
    return readings;
}

std::span<const OutputEvent> ScenePlayer::output_events() const { return impl_->events; }

Scene ScenePlayer::recording() const {
    check(impl_->timeline.recorder.has_value(), "the player was opened to record");
    Scene take = impl_->timeline.recorder->scene(time());
    if (impl_->scene.duration) keep_title_times(take, impl_->layer.schedule().titles, length());
    return take;
}

std::vector<std::string> ScenePlayer::take_warnings() {
    std::vector<std::string> warnings;
    for (const std::string& warning : std::exchange(impl_->layer.lettering.warnings, {})) {
        if (impl_->warned.insert(warning).second) warnings.push_back(warning);
    }
    return warnings;
}

}  // namespace wm
