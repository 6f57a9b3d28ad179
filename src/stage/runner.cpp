#include "stage/runner.hpp"

#include <algorithm>
#include <utility>

namespace wm {
namespace {

constexpr TickIndex least_run_up = 20 * 60;

}  // namespace

Runner::Runner(const Scene& scene, const StageOptions& options, Opening opening)
    : cast(std::move(opening.cast)),
      first_settings(std::move(opening.first)),
      director(scene, options.beats),
      checkpoints(options.record ? 0 : options.checkpoint_bytes),
      scene_(scene),
      options_(options) {}

void Runner::rewind(TickIndex lead) {
    check(static_cast<bool>(cast->adopt(first_settings)), "the first settings have been tried");
    if (std::exchange(interrupted_, false)) checkpoints.clear();
    director.restart();
    director.present(*cast);
    cast->effect().start();
    ticks_ = 0;
    lead_ = lead;
    seam_.clear();
    // A live loop needs no run-up: it never cuts back to its first frame.
    if (cast->context().lap.ticks > 0 && !options_.live && options_.preroll) run_up();
    if (options_.record) recorder.emplace(scene_, first_settings, director.now.pointer);
}

// Effects forget their past, so after enough laps each one ends nearly in the state in which it began.
void Runner::run_up() {
    const TickIndex lap = cast->context().lap.ticks;
    const std::vector<Title>& titles = cast->performance().titles;
    if (!titles.empty() && titles.front().in > 0.0 && titles.back().out > 0.0) return;  // the seam is an empty frame

    for (; lead_ < least_run_up; lead_ += std::exchange(ticks_, 0)) {
        while (ticks_ < lap) {
            tick();
            if (lead_ + lap >= least_run_up) seam_.keep(cast->effect(), lap - ticks_, lap);
        }
    }
    checkpoints.offer(0, *cast, director.now);
}

void Runner::run_to(TickIndex target) {
    const Checkpoint* saved = interrupted_ ? nullptr : checkpoints.before(target);
    if (saved != nullptr && (target < ticks_ || saved->tick > ticks_)) {
        saved->restore(*cast);
        director.now = saved->direction;
        director.present(*cast);
        ticks_ = saved->tick;
    } else if (target < ticks_) {
        rewind();
    }
    while (ticks_ < target) step();
}

void Runner::step() {
    tick();
    if (interrupted_) return;
    const Lap& lap = cast->context().lap;
    if (lap.ticks > 0) seam_.blend(cast->effect(), lap.within(lap.ticks - lap.within(ticks_)));
    checkpoints.offer(ticks_, *cast, director.now);
}

std::optional<int> Runner::passage() const {
    const std::optional<Title>& title = cast->context().title;
    return title && !title->is_showing() ? std::nullopt : cast->effect().passage();
}

void Runner::interrupt(Happening what) {
    interrupted_ = true;
    director.queue(std::move(what));
}

void Runner::tick() {
    Context& context = cast->context();
    const TickIndex in_lap = context.lap.within(ticks_);
    const bool new_lap = context.lap.begins(ticks_);
    happenings_.clear();
    context.signals.clear();
    if (new_lap) director.begin_lap(*cast, !options_.live, happenings_);
    director.gather(in_lap, happenings_);
    change_settings(new_lap);
    const std::optional<Vec2> from = director.now.pointer;
    director.direct(in_lap, *cast, happenings_);
    if (recorder) recorder->note(ticks_, director.now.pointer, happenings_);
    director.listen(in_lap, happenings_);
    director.present(*cast);

    Effect& effect = cast->effect();
    Tick tick{.index = lead_ + ticks_, .happenings = happenings_};
    for (const Happening& what : happenings_) {
        const auto* cue = std::get_if<Cue>(&what);
        if (cue != nullptr && cue->passage < effect.passage_count()) effect.cue(cue->passage, tick.index);
    }
    if (const std::optional<Vec2>& to = director.now.pointer) {
        tick.pointer = Stroke{from.value_or(*to) * context.canvas(), *to * context.canvas()};
    }
    effect.tick(tick);
    context.cpu.flush();
    context.device.flush();
    ++ticks_;
    ++ticks_run_;
}

void Runner::change_settings(bool from_first) {
    if (!from_first && std::ranges::none_of(happenings_, changes_settings)) return;
    Settings settings = from_first ? first_settings : cast->settings();
    for (const Happening& what : happenings_) settings.apply(what);
    const bool new_text = settings.passages != cast->settings().passages;
    const Result<bool> new_layout = cast->adopt(std::move(settings));
    if (!new_layout) return cast->context().warnings.push_back(new_layout.error().message);
    if (*new_layout) cast->effect().adapt();
    if (new_text) cast->effect().cue(0, lead_ + ticks_);
}

}  // namespace wm
