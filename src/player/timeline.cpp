#include "player/timeline.hpp"

#include <algorithm>

namespace wm {
namespace {

constexpr TickIndex least_preroll = 20 * 60;
constexpr TickIndex longest_catch_up = 4 * 60;  // of a title whose words have changed during a pause

// Whether a title has no entrance and no exit. Such a title plays on through a loop's seam or a cue.
bool is_permanent(const Title& title) { return title.in == 0.0 && title.stays; }

}  // namespace

Timeline::Timeline(PreparedLayer prepared)
    : prepared_(std::move(prepared)),
      layer(prepared_.layer.get()),
      first_settings(std::move(prepared_.first)),
      router(scene(), *layer, options().beats),
      checkpoints(options().record ? 0 : options().checkpoint_bytes, options().checkpoint_ticks),
      delay_(ticks_until(scene().at * scene().speed)) {}

Instant Timeline::now(float lag) const {
    const TickIndex in_lap = ticks_ == 0 ? 0 : layer->context().loop.within(ticks_ - 1) + 1;
    const TickIndex laps = layer->role.repeats_alone ? ticks_ - in_lap : 0;
    return {lead_ + ticks_, in_lap, router.now.playhead, router.now.pulse, router.now.pointer, lag, laps};
}

bool Timeline::has_begun(float lag) const {
    if (delay_ == 0) return true;
    // In a scene that loops, it waits again in each lap.
    const TickIndex lap = layer->role.repeats_alone ? 0 : layer->context().loop.ticks;
    const TickIndex in_lap = lap > 0 ? ticks() % lap : ticks();
    return lag > 0.0F ? in_lap > delay_ || (in_lap == 0 && ticks() > 0) : in_lap >= delay_;
}

void Timeline::rewind(TickIndex lead) {
    check(static_cast<bool>(layer->adopt(first_settings)), "the first settings have been tried");
    if (std::exchange(is_interrupted_, false)) checkpoints.clear();
    router.restart();
    ticks_ = waited_ = 0;
    lead_ = lead;
    loop_blend_.clear();
    for (const auto& clip : clips_) clip->rewind();
    has_all_clips_ = choose_clips({.has_new_settings = true});
    for (const auto& clip : clips_) clip->start(lead_, now(), router.now.press_counts, outputs);
    // A live loop needs no preroll: it never cuts back to its first frame.
    if (layer->context().loop.ticks > 0 && !options().live && options().preroll) preroll();
    if (options().record) recorder.emplace(scene(), first_settings, router.now.pointer);
}

// Plays some laps before time zero. Effects forget their past, so after enough laps a clip ends each lap in nearly the
// state in which it began.
void Timeline::preroll() {
    const TickIndex lap = layer->context().loop.ticks;
    if (layer->context().is_timed && !is_permanent(layer->schedule().titles.front())) return;
    for (; lead_ < least_preroll; lead_ += std::exchange(ticks_, 0)) {
        while (ticks_ < lap) {
            tick();
            if (lead_ + lap >= least_preroll && !clips_.empty())
                loop_blend_.keep(clips_[0]->effect(), lap - ticks_, lap);
        }
    }
    checkpoints.offer(0, *layer, router.now, clips_);
}

void Timeline::run_to(TickIndex target) {
    const TickIndex wait = std::min(target, delay_);
    target -= wait;
    const Checkpoint* saved = is_interrupted_ ? nullptr : checkpoints.before(target);
    if (saved != nullptr && (target < ticks_ || saved->tick > ticks_)) {
        restore(*saved);
    } else if (target < ticks_) {
        rewind();
    }
    waited_ = wait;
    while (ticks_ < target) {
        if (layer->context().is_timed && !recorder) skip_toward(target);
        if (ticks_ < target) step();
    }
}

void Timeline::restore(const Checkpoint& saved) {
    if (saved.settings != layer->settings())
        check(static_cast<bool>(layer->adopt(*saved.settings)), "settings that worked before work again");
    router.now = saved.router;
    ticks_ = saved.tick;
    has_all_clips_ = choose_clips({.has_new_settings = true});
    for (const auto& clip : clips_) {
        const auto state = std::ranges::find(saved.clips, clip->plan.key(), &ClipState::key);
        check(state != saved.clips.end(), "a checkpoint has every clip");
        clip->restore(*state, now());
    }
}

// Skips ticks that no clip at `target` depends on. Only the last few of them still go through the input router.
void Timeline::skip_toward(TickIndex target) {
    const TickIndex quiet = std::min(target - ticks_, router.quiet_ticks(layer->context().loop.within(ticks_)));
    layer->schedule().plan_clips(router.now.playhead + quiet, plans_);
    TickIndex idle = quiet;
    for (const ClipPlan& plan : plans_) idle = std::min(idle, ticks_until(plan.times.start) - 1 - router.now.playhead);
    if (idle <= 0) return;
    clips_.clear();
    const TickIndex routed = std::min(idle, InputRouter::memory);
    if (idle > routed) router.skip(idle - routed);
    ticks_ += idle - routed;
    for (TickIndex left = routed; left > 0; --left) tick(false);
}

void Timeline::step() {
    if (waited_ < delay_) {
        ++waited_;
        return outputs.clear();
    }
    tick();
    if (is_interrupted_) return;
    const LoopClock& loop = layer->context().loop;
    if (loop.ticks > 0 && !clips_.empty())
        loop_blend_.blend(clips_[0]->effect(), loop.within(loop.ticks - loop.within(ticks_)));
    if (has_all_clips_) checkpoints.offer(ticks_, *layer, router.now, clips_);
}

void Timeline::interrupt(InputEvent what) {
    is_interrupted_ = true;
    router.queued.push_back(std::move(what));
}

double Timeline::cut_hold() {
    if (!layer->context().is_timed) return 0.0;
    const Schedule& schedule = layer->schedule();
    TickIndex& playhead = router.now.playhead;
    const auto [first, end] = schedule.titles_at(playhead);
    if (first >= end || schedule.titles[first].stays) return 0.0;
    const Title& title = schedule.titles[first];
    // The clips keep their state, since the playhead moves between ticks and not during one.
    const IdleTime idle = idle_time(title, schedule.parts[first]);
    const TickIndex leaving = ticks_until(idle.to) - 1;
    if (playhead >= ticks_until(idle.from) && playhead < leaving) {
        playhead = leaving;
        is_interrupted_ = true;
    }
    return title.end() - seconds_at(playhead);
}

void Timeline::tick(bool simulates) {
    const TickIndex in_lap = layer->context().loop.within(ticks_);
    const bool is_new_lap = layer->context().loop.begins(ticks_);
    const TickIndex playhead = router.now.playhead;
    inputs_.clear();
    outputs.clear();
    // An untimed clip is asked before anything changes, since its state is that of the last tick.
    Clip* const lasting = layer->context().is_timed ? nullptr : clips_[0].get();
    if (lasting != nullptr) router.now.passage = lasting->showing(now()).value_or(router.now.passage);
    const bool wants_next = lasting != nullptr && lasting->wants_next(now());

    if (is_new_lap) router.begin_lap(!options().live, inputs_);
    router.gather(in_lap, inputs_);
    Changes changes = change_settings(is_new_lap);
    if (changes.has_new_words) router.now.passage = 0;
    const std::optional<Vec2> pointer_from = router.now.pointer;
    router.route(in_lap, wants_next && !changes.has_new_settings, inputs_);
    if (recorder) recorder->note(ticks_, router.now.pointer, inputs_);
    router.listen(layer->role.repeats_alone ? ticks_ : in_lap, lead_ + ticks_, inputs_);
    ++ticks_;
    changes.has_jumped = router.now.playhead != playhead + 1;
    if (simulates) step_clips(pointer_from, changes);
}

Timeline::Changes Timeline::change_settings(bool from_first) {
    if (!from_first && std::ranges::none_of(inputs_, changes_settings)) return {};
    const std::shared_ptr<const Settings> former = layer->settings();
    const bool was_timed = layer->context().is_timed;
    Settings settings = from_first ? first_settings : *former;
    for (const InputEvent& what : inputs_) settings.apply(what);
    if (const Status adopted = layer->adopt(std::move(settings)); !adopted)
        layer->lettering.warnings.push_back(adopted.error().message);
    // The layer may have switched between autoplay and titles, so its new clip must be cued again.
    if (layer->context().is_timed != was_timed) router.now.chapter = -1;
    return {layer->settings() != former, layer->settings()->passages != former->passages};
}

bool Timeline::choose_clips(Changes changes) {
    if (!layer->context().is_timed) {
        std::erase_if(clips_, [](const auto& clip) { return clip->plan.title.has_value(); });
        if (clips_.empty()) clips_.push_back(std::make_unique<Clip>(*layer, ClipPlan{}));
        return true;
    }
    layer->schedule().plan_clips(router.now.playhead, plans_);
    // New text may bring another effect or become a counter, so clips that no longer match their plans are dropped.
    std::erase_if(clips_, [&](const auto& clip) {
        const auto plan = std::ranges::find(plans_, clip->plan.key(), &ClipPlan::key);
        return plan == plans_.end() || plan->digits != clip->plan.digits || plan->duty != clip->plan.duty ||
               &layer->effect_of(plan->title, plan->duty) != &clip->info;
    });
    bool has_all = true;
    for (const ClipPlan& plan : plans_) {
        const auto place =
            std::ranges::find_if(clips_, [&](const auto& clip) { return clip->plan.key() >= plan.key(); });
        if (place != clips_.end() && (*place)->plan.key() == plan.key()) {
            (*place)->plan = plan;
            if (changes.has_new_words || (changes.has_jumped && !is_permanent(plan.times))) (*place)->rewind();
        } else if (changes.has_new_settings ||
                   router.now.playhead <= std::max<TickIndex>(ticks_until(plan.times.start), 1)) {
            clips_.insert(place, std::make_unique<Clip>(*layer, plan));
        } else {
            has_all = false;
        }
    }
    return has_all;
}

void Timeline::step_clips(std::optional<Vec2> pointer_from, Changes changes) {
    has_all_clips_ = choose_clips(changes);
    const Instant end = now();
    for (const auto& clip : clips_) {
        clip->start(end.clock - 1, end, router.now.press_counts, outputs);
        clip->step(end, {pointer_from, inputs_, router.now.press_counts, changes.has_new_words}, outputs);
    }
    ticks_run_ += clips_.empty() ? 0 : 1;
}

void Timeline::step_in_place() {
    inputs_.clear();
    ++lead_;
    step_clips({}, {.has_new_settings = true});
}

void Timeline::show_changes() {
    inputs_.clear();
    std::ranges::copy_if(router.queued, std::back_inserter(inputs_), changes_settings);
    if (std::erase_if(router.queued, changes_settings) == 0) return;
    Changes changes = change_settings(false);
    if (!changes.has_new_words) return step_in_place();

    // New words are played up to a moment at which they are legible: for a title, the present one if it can be.
    const Schedule& schedule = layer->schedule();
    TickIndex from = 0;
    TickIndex to = ticks_until(schedule.script.chapters[0].poster);
    if (layer->context().is_timed) {
        const int number =
            std::clamp(schedule.titles_at(router.now.playhead).second - 1, 0, layer->passage_count() - 1);
        const Title& title = schedule.titles[number];
        const TickIndex held = ticks_until(title.start + title.in);
        const TickIndex leaving = ticks_until(title.hold_end()) - 1;
        to = std::max(held, title.stays ? router.now.playhead : std::min(router.now.playhead, leaving));
        from = std::max({ticks_until(title.start) - 1, to - longest_catch_up, TickIndex{0}});
    }
    router.now.playhead = from;
    router.now.chapter = -1;
    do {
        const std::optional<Vec2> pointer_from = router.now.pointer;
        inputs_.clear();
        router.follow_script(inputs_);
        ++lead_;
        step_clips(pointer_from, std::exchange(changes, {}));
    } while (router.now.playhead < to);
}

std::optional<int> Timeline::passage() const {
    std::optional<int> latest;
    for (const auto& clip : clips_) latest = std::max(latest, clip->showing(now()));
    return latest;
}

std::optional<int> Timeline::latest_title(float lag) const {
    const Schedule& schedule = layer->schedule();
    if (schedule.titles.empty()) return std::nullopt;
    return std::max(schedule.titles_at(router.now.playhead - (lag > 0.0F ? 1 : 0)).second - 1, 0);
}

void Timeline::read(Value& readings) {
    Instant instant = now();
    const auto latest =
        std::find_if(clips_.rbegin(), clips_.rend(), [](const auto& clip) { return clip->is_simulated(); });
    if (latest == clips_.rend()) {
        const int number = std::clamp(router.now.chapter, 0, layer->passage_count() - 1);
        if (!spent_ || spent_->plan.title != number || &spent_->info != &layer->effect_of(number, Duty::entrance))
            spent_ = std::make_unique<Clip>(*layer, ClipPlan{number});
        spent_->plan.times = layer->schedule().titles[number];
        instant.playhead = ticks_until(spent_->plan.times.end());
        spent_->rewind();
        std::vector<OutputEvent> unheard;
        spent_->start(instant.clock, instant, router.now.press_counts, unheard);
    }
    Clip& clip = latest == clips_.rend() ? *spent_ : **latest;
    clip.at(instant, [&](const Moment& moment) { clip.effect().read(moment, readings); });
    layer->context().pool.release();
}

}  // namespace wm
