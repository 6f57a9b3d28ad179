#include "stage/stage.hpp"

#include <algorithm>
#include <utility>

#include "core/limits.hpp"
#include "core/wording.hpp"
#include "stage/opening.hpp"
#include "stage/painter.hpp"
#include "stage/runner.hpp"

namespace wm {
namespace {

constexpr float least_legible_em = 7.0F;  // pixels
constexpr float widest_aspect = static_cast<float>(limits::largest_side) / limits::smallest_side;

Vec2 within_frame(Vec2 at) { return {std::clamp(at.x, 0.0F, 1.0F), std::clamp(at.y, 0.0F, 1.0F)}; }

}  // namespace

struct Stage::Parts {
    Parts(Scene given, Services lent, StageOptions chosen, std::unique_ptr<Cast> ready, Settings first)
        : scene(std::move(given)),
          services(lent),
          options(std::move(chosen)),
          runner(scene, options, std::move(ready), std::move(first)),
          cast(*runner.cast),
          painter(scene.background, options.background) {}

    void rewind() {
        runner.rewind();
        signalled_passage.reset();
        time = 0.0;
    }

    void step_and_signal() {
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
    bool has_just_ended() {
        if (scene.loop) return false;
        const Direction& now = runner.director.now;
        const bool titles = cast.context().titles;
        if (titles ? scene.pointer == PointerMode::track : is_timed(scene, options)) {
            return runner.ticks() == ticks_until(length_of(scene, options, cast) * scene.speed);
        }
        return (titles || now.performing) && now.playhead == ticks_until(cast.performance().length);
    }

    // Tries settings apart from the cast that is playing, so that a refusal changes nothing.
    Status try_out(const Settings& settings) {
        if (!understudy) {
            auto opened = Cast::open(cast.info(), scene, services, runner.first_settings, options);
            if (!opened) return opened.error();
            understudy = std::move(*opened);
        }
        understudy->context().warnings.clear();
        if (const auto tried = understudy->adopt(settings); !tried) return tried.error();
        return {};
    }

    // As a restart would find it.
    Cast& first_cast() {
        return cast.settings() == runner.first_settings || !try_out(runner.first_settings) ? cast : *understudy;
    }

    Scene scene;
    Services services;
    StageOptions options;
    Runner runner;
    Cast& cast;
    std::unique_ptr<Cast> understudy;
    Painter painter;

    double time = 0.0;  // of output; the ticks have reached or just passed it
    std::vector<Signal> signals;
    std::optional<int> signalled_passage;
    Value::Object screen_params;  // as fit_screen last set them
    bool warned_of_size = false;
    std::vector<std::string> warned;
};

Result<std::unique_ptr<Stage>> Stage::open(Scene scene, Services services, StageOptions options) {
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

    auto parts =
        std::make_unique<Parts>(std::move(scene), services, std::move(options), std::move(*cast), std::move(settings));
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
    scene.pointer = PointerMode::performer;
    scene.track.clear();
    scene.loop = false;
    scene.duration.reset();
    options.beats.clear();
    options.sound_length = 0.0;
    std::erase_if(scene.events, [](const Event& event) { return event.tick > 0 || !changes_settings(event.what); });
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

void Stage::point(std::optional<Vec2> at) { parts_->runner.director.point(at ? std::optional(within_frame(*at)) : at); }

void Stage::click(Vec2 at) {
    if (parts_->runner.director.takes_pointer()) parts_->runner.director.queue(Click{within_frame(at)});
}

void Stage::set_touch(bool touch) { parts_->cast.context().touch = touch; }

Status Stage::send(Happening what) {
    Parts& parts = *parts_;
    if (auto* text = std::get_if<TextChange>(&what)) {
        auto passages = clean_passages(std::move(text->passages));
        if (!passages) return passages.error();
        text->passages = passages->empty() ? effect().sample.passages : *passages;
    }
    if (auto* change = std::get_if<AspectChange>(&what)) {
        if (!(change->aspect > 0.0F)) return bad_input("aspect: give the canvas's width over its height");
        change->aspect = std::clamp(change->aspect, 1.0F / widest_aspect, widest_aspect);
    }
    if (!changes_settings(what)) {
        if (Status known = parts.cast.check(what); !known) return known;
        parts.runner.interrupt(std::move(what));
        return {};
    }

    Settings settings = parts.runner.first_settings;
    settings.apply(what);
    if (!std::holds_alternative<AspectChange>(what)) {
        if (Status tried = parts.try_out(settings); !tried) return tried;
    }
    parts.runner.first_settings = std::move(settings);
    parts.runner.checkpoints.clear();
    parts.runner.ticks() == 0 ? parts.rewind() : parts.runner.interrupt(std::move(what));
    return {};
}

void Stage::fit_screen(Size size) {
    Parts& parts = *parts_;
    if (size.aspect() != parts.runner.first_settings.aspect) static_cast<void>(send(AspectChange{size.aspect()}));
    if (effect().for_screen == nullptr) return;

    const Value ours = std::exchange(parts.screen_params, {});
    const Value preset = parts.cast.preset();
    const Value current = parts.runner.first_settings.params;
    for (const auto& [name, value] : effect().for_screen(size)) {
        const Value* set = current.find(name);
        const bool is_ours = set != nullptr && ours.find(name) != nullptr && *set == *ours.find(name);
        if (!is_ours && (set != nullptr || preset.find(name) != nullptr)) continue;
        const Value usual = std::ranges::find(effect().params, name, &Param::name)->spec.value.value();
        if (value != (is_ours ? *set : usual))
            check(static_cast<bool>(send(ParamChange{name, value})), "a screen's parameters are valid");
        parts.screen_params.emplace_back(name, value);
    }
}

void Stage::set_background(Background background, std::shared_ptr<const Picture> picture) {
    parts_->painter.set_background(std::move(background), std::move(picture));
}

void Stage::refresh_text() {
    Parts& parts = *parts_;
    if (const Status set = parts.cast.lay_out_again(); !set)
        return parts.cast.context().warnings.push_back(set.error().message);
    parts.runner.checkpoints.clear();
    parts.painter.forget_labels();
    parts.runner.ticks() == 0 ? parts.rewind() : parts.cast.effect().adapt();
}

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
    // Titles keep the times that they had, whatever the take's duration.
    if (const std::vector<Title>& titles = parts_->cast.performance().titles;
        !titles.empty() && parts_->scene.duration) {
        const double speed = take.speed;
        take.duration = std::max(*take.duration, length());
        take.passage_times.clear();
        for (const Title& title : titles) {
            take.passage_times.push_back(
                {title.start / speed, title.in / speed, title.hold / speed, title.out / speed});
        }
    }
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
