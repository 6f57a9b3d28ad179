// Opens a stage, moves it through time, and draws and reads it. What a host sends to it is in stage_input.cpp.
#include "stage/stage.hpp"

#include <algorithm>
#include <utility>

#include "core/wording.hpp"
#include "stage/parts.hpp"

namespace wm {
namespace {

constexpr float least_legible_em = 7.0F;  // pixels

}  // namespace

Result<std::unique_ptr<Stage>> Stage::open(Scene scene, Services services, StageOptions options) {
    auto opening = open_scene(scene, services, options);
    if (!opening) return opening.error();
    auto parts = std::make_unique<Parts>(std::move(scene), services, std::move(options), std::move(*opening));
    parts->rewind();
    const std::optional<Size> screen = parts->options.screen;
    std::unique_ptr<Stage> stage(new Stage(std::move(parts)));
    if (screen) stage->fit_screen(*screen);
    return stage;
}

Result<std::unique_ptr<Stage>> Stage::open_poster(Scene scene, int passage, Services services, StageOptions options) {
    // The poster leaves the events out, but a mistake among them is still one.
    if (!scene.events.empty()) {
        if (auto whole = open(scene, services, options); !whole) return whole;
    }
    strip_for_poster(scene, options);
    auto stage = open(std::move(scene), services, std::move(options));
    if (!stage) return stage;
    if (const Status sent = (*stage)->send(Cue{passage}); !sent) return sent.error();

    Parts& parts = *(*stage)->parts_;
    const auto& chapters = parts.cast.performance().chapters;
    const auto found = std::ranges::find(chapters, passage, &Chapter::passage);
    const Chapter& chapter = found == chapters.end() ? chapters.front() : *found;
    (*stage)->seek(seconds_at(ticks_until(chapter.poster) - ticks_until(chapter.start)) / parts.scene.speed);
    return stage;
}

Stage::Stage(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Stage::~Stage() = default;

const EffectInfo& Stage::effect() const { return parts_->cast.info(); }
double Stage::time() const { return parts_->time; }
std::int64_t Stage::ticks_run() const { return parts_->runner.ticks_run(); }

double Stage::length() const {
    Parts& parts = *parts_;
    return parts.scene.duration ? *parts.scene.duration : length_of(parts.scene, parts.options, parts.first_cast());
}

std::vector<Chapter> Stage::chapters() const {
    Parts& parts = *parts_;
    const Performance& performance = parts.first_cast().performance();
    // A loop that has had a run-up begins at its seam.
    const double skipped = parts.scene.loop && !parts.options.live ? performance.seam : 0.0;
    std::vector<Chapter> chapters = performance.chapters;
    for (Chapter& chapter : chapters) {
        for (double* time : {&chapter.start, &chapter.poster}) {
            *time = seconds_at(ticks_until(std::max(*time - skipped, 0.0))) / parts.scene.speed;
        }
    }
    return chapters;
}

void Stage::Parts::step_and_signal() {
    const double start = seconds_at(runner.ticks()) / scene.speed;
    runner.step();
    std::vector<Signal>& raised = cast.context().signals;
    const std::optional<int> passage = runner.passage();
    if (std::exchange(signalled_passage, passage) != passage && passage)
        raised.insert(raised.begin(), {"passage", *passage});
    if (has_just_ended()) raised.push_back({"ended"});
    for (Signal& signal : raised) signals.emplace_back(std::move(signal)).time = start;
}

// Titles end again each time that new text or a cue has replayed them.
bool Stage::Parts::has_just_ended() {
    if (scene.loop) return false;
    const Direction& now = runner.director.now;
    const bool titles = cast.context().titles;
    if (titles ? scene.pointer == PointerMode::track : is_timed(scene, options)) {
        return runner.ticks() == ticks_until(length_of(scene, options, cast) * scene.speed);
    }
    return (titles || now.performing) && now.playhead == ticks_until(cast.performance().length);
}

void Stage::seek(double seconds) {
    seconds = std::max(0.0, seconds);
    parts_->runner.run_to(ticks_until(seconds * parts_->scene.speed));
    parts_->time = seconds;
    parts_->signals.clear();
}

void Stage::play_to(double seconds) {
    Parts& parts = *parts_;
    parts.signals.clear();
    parts.time = std::max(parts.time, seconds);
    while (parts.runner.ticks() < ticks_until(parts.time * parts.scene.speed)) parts.step_and_signal();
}

void Stage::advance(double elapsed) { play_to(time() + std::min(elapsed, longest_live_step)); }

void Stage::restart() { parts_->rewind(); }

void Stage::draw(Pixels pixels) {
    Device& device = parts_->services.device;
    draw(device.begin_frame(pixels));
    device.end_frame();
}

void Stage::draw(Field& frame) {
    Parts& parts = *parts_;
    Context& context = parts.cast.context();
    const float em = context.smallest_em * frame.size().extent().y;
    if (em < least_legible_em && !std::exchange(parts.warned_of_size, true)) {
        context.warnings.push_back(
            worded("the text is too small to read at this size, {} pixels high; shorten it, split it into passages, or "
                   "use a larger size or box",
                   std::round(em * 10.0) / 10.0));
    }
    // A time that is a whole tick but for rounding must give that tick's frame.
    const double behind = static_cast<double>(parts.runner.ticks()) - parts.time * parts.scene.speed * ticks_per_second;
    const float lag = static_cast<float>(std::clamp(std::round(behind * 1024.0) / 1024.0, 0.0, 1.0));
    parts.runner.director.present(parts.cast, lag);
    parts.painter.draw(frame, parts.cast, parts.runner.clock() - lag / ticks_per_second, lag);
    parts.runner.director.present(parts.cast);
    parts.services.device.flush();
}

Value Stage::readings() {
    Effect& effect = parts_->cast.effect();
    const std::optional<Vec2>& pointer = parts_->runner.director.now.pointer;
    const std::optional<int> passage = parts_->runner.passage();
    Value readings = Value::Object{{"time", time()},
                                   {"pointer", pointer ? Value(Value::Array{pointer->x, pointer->y}) : Value()},
                                   {"passage", passage ? Value(*passage) : Value()}};
    effect.read(readings, pointer ? std::optional(*pointer * parts_->cast.context().canvas()) : pointer);
    return readings;
}

std::span<const Signal> Stage::signals() const { return parts_->signals; }

Scene Stage::recording() const {
    check(parts_->runner.recorder.has_value(), "the stage was opened to record");
    Scene take = parts_->runner.recorder->scene(time());
    if (parts_->scene.duration) keep_title_times(take, parts_->cast.performance().titles, length());
    return take;
}

std::vector<std::string> Stage::take_warnings() {
    std::vector<std::string> warnings;
    for (const std::string& warning : std::exchange(parts_->cast.context().warnings, {})) {
        if (std::ranges::count(parts_->warned, warning) > 0) continue;
        parts_->warned.push_back(warning);
        warnings.push_back(warning);
    }
    return warnings;
}

}  // namespace wm
