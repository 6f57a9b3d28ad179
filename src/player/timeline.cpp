#include "player/timeline.hpp"

#include <algorithm>

namespace wm {
namespace {

constexpr TickIndex least_preroll = 20 * 60;
constexpr TickIndex longest_catch_up = 4 * 60;  // of a title whose words have changed during a pause

// It is there from its first frame and never leaves, so it plays on through a loop's seam or a cue.
bool is_permanent(const Title& title) { return title.in == 0.0 && title.stays; }

}  // namespace

Timeline::Timeline(const Scene& scene, const PlayerOptions& options, PreparedScene prepared)
    : layer(std::move(prepared.layer)),
      first_settings(std::move(prepared.first)),
      router(scene, *layer, options.beats),
      checkpoints(options.record ? 0 : options.checkpoint_bytes),
      scene_(scene),
      options_(options) {}

Instant Timeline::now(float lag) const {
    const TickIndex in_lap = ticks_ == 0 ? 0 : layer->context().loop.within(ticks_ - 1) + 1;
    return {lead_ + ticks_, in_lap, router.now.playhead, router.now.pulse, router.now.pointer, lag};
}

void Timeline::rewind(TickIndex lead) {
    check(static_cast<bool>(layer->adopt(first_settings)), "the first settings have been tried");
    if (std::exchange(is_interrupted_, false)) checkpoints.clear();
    router.restart();
    ticks_ = 0;
    lead_ = lead;
    loop_blend_.clear();
    for (const auto& clip : clips_) clip->rewind();
    has_all_clips_ = choose_clips({.has_new_settings = true});
    for (const auto& clip : clips_) clip->start(lead_, now(), router.now.press_counts, outputs);
    // A live loop needs no preroll: it never cuts back to its first frame.
    if (layer->context().loop.ticks > 0 && !options_.live && options_.preroll) preroll();
    if (options_.record) recorder.emplace(scene_, first_settings, router.now.pointer);
}

// Effects forget their past, so after enough laps a clip that outlasts a lap ends each nearly in the state in which it
// began.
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
    const Checkpoint* saved = is_interrupted_ ? nullptr : checkpoints.before(target);
    if (saved != nullptr && (target < ticks_ || saved->tick > ticks_)) {
        restore(*saved);
    } else if (target < ticks_) {
        rewind();
    }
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
        const auto state = std::ranges::find(saved.clips, clip->title, &ClipState::title);
        check(state != saved.clips.end(), "a checkpoint has every clip");
        clip->restore(*state, now());
    }
}

// Clips share no state, so the ticks before the first that is needed only have to be routed, and most not even that.
void Timeline::skip_toward(TickIndex target) {
    const TickIndex quiet = std::min(target - ticks_, router.quiet_ticks(layer->context().loop.within(ticks_)));
    const auto [first, end] = layer->schedule().titles_at(router.now.playhead + quiet);
    const TickIndex idle =
        first == end ? quiet : ticks_until(layer->schedule().titles[first].start) - 1 - router.now.playhead;
    if (idle <= 0) return;
    clips_.clear();
    const TickIndex routed = std::min(idle, InputRouter::memory);
    if (idle > routed) router.skip(idle - routed);
    ticks_ += idle - routed;
    for (TickIndex left = routed; left > 0; --left) tick(false);
}

void Timeline::step() {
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

    if (is_new_lap) router.begin_lap(!options_.live, inputs_);
    router.gather(in_lap, inputs_);
    Upset upset = change_settings(is_new_lap);
    if (upset.has_new_words) router.now.passage = 0;
    const std::optional<Vec2> pointer_from = router.now.pointer;
    router.route(in_lap, wants_next && !upset.has_new_settings, inputs_);
    if (recorder) recorder->note(ticks_, router.now.pointer, inputs_);
    router.listen(in_lap, lead_ + ticks_, inputs_);
    ++ticks_;
    upset.has_jumped = router.now.playhead != playhead + 1;
    if (simulates) step_clips(pointer_from, upset);
}

Timeline::Upset Timeline::change_settings(bool from_first) {
    if (!from_first && std::ranges::none_of(inputs_, changes_settings)) return {};
    const std::shared_ptr<const Settings> former = layer->settings();
    const bool was_timed = layer->context().is_timed;
    Settings settings = from_first ? first_settings : *former;
    for (const InputEvent& what : inputs_) settings.apply(what);
    if (const Status adopted = layer->adopt(std::move(settings)); !adopted)
        layer->lettering.warnings.push_back(adopted.error().message);
    // Autoplay may now fit where titles stood in for it, and its new clip must be told the passage.
    if (layer->context().is_timed != was_timed) router.now.chapter = -1;
    return {layer->settings() != former, layer->settings()->passages != former->passages};
}

bool Timeline::choose_clips(Upset upset) {
    if (!layer->context().is_timed) {
        std::erase_if(clips_, [](const auto& clip) { return clip->title.has_value(); });
        if (clips_.empty()) clips_.push_back(std::make_unique<Clip>(*layer, std::nullopt));
        return true;
    }
    const std::vector<Title>& titles = layer->schedule().titles;
    const std::pair<int, int> due = layer->schedule().titles_at(router.now.playhead);
    std::erase_if(clips_, [&](const auto& clip) { return clip->title < due.first || clip->title >= due.second; });
    bool has_all = true;
    for (int number = due.first; number < due.second; ++number) {
        const Title& title = titles[number];
        const auto place = std::ranges::find_if(clips_, [&](const auto& clip) { return clip->title >= number; });
        if (place != clips_.end() && (*place)->title == number) {
            if (upset.has_new_words || (upset.has_jumped && !is_permanent(title))) (*place)->rewind();
        } else if (title.end() == title.start && !title.stays) {
            continue;
        } else if (upset.has_new_settings || router.now.playhead <= std::max<TickIndex>(ticks_until(title.start), 1)) {
            clips_.insert(place, std::make_unique<Clip>(*layer, number));
        } else {
            has_all = false;
        }
    }
    return has_all;
}

void Timeline::step_clips(std::optional<Vec2> pointer_from, Upset upset) {
    has_all_clips_ = choose_clips(upset);
    const Instant end = now();
    for (const auto& clip : clips_) {
        clip->start(end.clock - 1, end, router.now.press_counts, outputs);
        clip->step(end, {pointer_from, inputs_, router.now.press_counts, upset.has_new_words}, outputs);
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
    Upset upset = change_settings(false);
    if (!upset.has_new_words) return step_in_place();

    // New words are played up to a moment at which they are legible: for a title, the present one if it can be.
    const Schedule& schedule = layer->schedule();
    TickIndex from = 0;
    TickIndex to = ticks_until(schedule.script.chapters[0].poster);
    if (layer->context().is_timed) {
        const int number =
            std::clamp(schedule.titles_at(router.now.playhead).second - 1, 0, layer->passage_count() - 1);
        const Title& title = schedule.titles[number];
        const TickIndex held = ticks_until(title.start + title.in);
        const TickIndex leaving = ticks_until(title.start + title.in + title.hold) - 1;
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
        step_clips(pointer_from, std::exchange(upset, {}));
    } while (router.now.playhead < to);
}

std::optional<int> Timeline::passage() const {
    std::optional<int> latest;
    for (const auto& clip : clips_) latest = std::max(latest, clip->showing(now()));
    return latest;
}

void Timeline::read(Value& readings) {
    Instant instant = now();
    if (clips_.empty()) {
        const int number = std::clamp(router.now.chapter, 0, layer->passage_count() - 1);
        if (!spent_ || spent_->title != number) spent_ = std::make_unique<Clip>(*layer, number);
        instant.playhead = ticks_until(layer->schedule().titles[number].end());
        spent_->rewind();
        std::vector<OutputEvent> unheard;
        spent_->start(instant.clock, instant, router.now.press_counts, unheard);
    }
    Clip& clip = clips_.empty() ? *spent_ : *clips_.back();
    clip.at(instant, [&](const Moment& moment) { clip.effect().read(moment, readings); });
    layer->context().pool.release();
}

}  // namespace wm
