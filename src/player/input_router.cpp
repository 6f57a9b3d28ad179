#include "player/input_router.hpp"

#include <algorithm>
#include <limits>

namespace wm {
namespace {

// How long the user may be still before autoplay assists again.
constexpr TickIndex patience = 5 * 60;
// Beats closer than this many ticks would flash over three times a second, so the pulse then fades at `safe_fading`.
constexpr TickIndex safe_gap = 20;
constexpr float usual_fading = 8.0F;
constexpr float safe_fading = 1.0F;

void add_events_of(TickIndex tick, const std::vector<Event>& events, std::vector<InputEvent>& inputs) {
    auto event = std::ranges::lower_bound(events, tick, {}, &Event::tick);
    for (; event != events.end() && event->tick == tick; ++event) inputs.push_back(event->what);
}

bool is_next_key(const InputEvent& what) {
    const auto* key = std::get_if<KeyPress>(&what);
    return key != nullptr && key->action == next_action.name;
}

}  // namespace

InputRouter::InputRouter(const Scene& scene, Layer& layer, std::vector<Event> beats)
    : scene_(scene), layer_(layer), beats_(std::move(beats)) {
    // Beats are rescaled by the end of their tick, since that is the moment at which each shows.
    for (Event& beat : beats_) {
        beat.tick = std::max<TickIndex>(std::llround(static_cast<double>(beat.tick + 1) * scene.speed) - 1, 0);
    }
    bool has_clicked = false;
    for (const Event& event : scene.events) {
        scene_has_cues_ = scene_has_cues_ || std::holds_alternative<Cue>(event.what);
        const bool is_later_click = std::holds_alternative<Click>(event.what) && std::exchange(has_clicked, true);
        if (!is_later_click && !std::holds_alternative<Beat>(event.what)) lasting_inputs_.push_back(event.tick);
    }
    const auto touch = std::ranges::find_if(scene.track, [](const TrackPoint& point) { return point.at.has_value(); });
    if (touch != scene.track.end()) {
        const TickIndex tick = ticks_until(touch->time);
        lasting_inputs_.insert(std::ranges::lower_bound(lasting_inputs_, tick), {tick - 1, tick});
    }
}

void InputRouter::restart() {
    now = {.pointer = pointer_at(scene_.track, 0.0),
           .autoplays = scene_.pointer == PointerMode::autoplay || scene_.pointer == PointerMode::assist,
           .press_counts = std::vector<int>(layer_.info.actions.size())};
    queued.clear();
    user_acted_ = false;
}

void InputRouter::begin_lap(bool cuts, std::vector<InputEvent>& inputs) {
    if (now.autoplays || layer_.context().is_timed) {
        const TickIndex start = ticks_until(layer_.schedule().script.loop_start);
        if (cuts && std::exchange(now.playhead, start) != start) now.chapter = -1;
    } else if (!takes_pointer() || cuts) {
        now.pointer = pointer_at(scene_.track, 0.0);
        inputs.emplace_back(Cue{0});
    }
}

void InputRouter::point(std::optional<Vec2> at) {
    user_acted_ = user_acted_ || (at && at != user_pointer_);
    user_pointer_ = at;
}

void InputRouter::gather(TickIndex tick, std::vector<InputEvent>& inputs) {
    add_events_of(tick, scene_.events, inputs);
    for (InputEvent& what : queued) {
        user_acted_ = user_acted_ || std::holds_alternative<Click>(what);
        inputs.push_back(std::move(what));
    }
    queued.clear();
}

void InputRouter::route(TickIndex tick, bool wants_next, std::vector<InputEvent>& inputs) {
    const bool was_autoplaying = now.autoplays;
    // Titles keep their times whoever has the pointer.
    const bool is_timed = layer_.context().is_timed;
    if (scene_.pointer == PointerMode::assist && !is_timed) take_turns_with_user();
    const bool scripted = now.autoplays || is_timed;
    // Captions from a file keep time with a recording, which does not jump with them.
    const bool may_jump = scripted && !(scene_.captions && !scene_.captions->file.empty());
    const Cue next{(now.passage + 1) % layer_.passage_count()};

    bool cued = false;
    for (InputEvent& what : inputs) {
        if (is_next_key(what)) what = next;
        const auto* cue = std::get_if<Cue>(&what);
        cued = cued || cue != nullptr;
        if (may_jump && cue != nullptr) go_to(cue->passage);
        if (may_jump && std::holds_alternative<TextChange>(what)) go_to(0);
    }
    if (scripted) {
        if ((!is_timed || scene_.loop) && now.playhead >= ticks_until(layer_.schedule().script.length)) go_to(0);
        follow_script(inputs);
    } else if (wants_next && !cued && !scene_has_cues_) {
        inputs.emplace_back(next);
    }
    if (is_timed || !scripted) {
        now.pointer = takes_pointer() ? user_pointer_ : pointer_at(scene_.track, seconds_at(tick + 1));
    }
    // The pointer is absent for one tick, or the jump between autoplay's and the user's would count as a stroke.
    if (now.autoplays != was_autoplaying) now.pointer.reset();
}

void InputRouter::follow_script(std::vector<InputEvent>& inputs) {
    const AutoplayScript& script = layer_.schedule().script;
    // The chapter is found from the playhead and not from an event, since a new layout may move the chapters.
    const auto next = std::ranges::upper_bound(script.chapters, now.playhead, {},
                                               [](const Chapter& chapter) { return ticks_until(chapter.start); });
    const int chapter = static_cast<int>(next - script.chapters.begin()) - 1;
    if (chapter > now.chapter) {
        now.chapter = chapter;
        now.passage = script.chapters[chapter].passage;
        inputs.emplace_back(Cue{now.passage});
    }
    add_events_of(now.playhead, script.events, inputs);
    now.pointer = pointer_at(script.track, seconds_at(++now.playhead));
}

void InputRouter::listen(TickIndex tick, TickIndex clock, std::vector<InputEvent>& inputs) {
    add_events_of(tick, beats_, inputs);
    const float beat = strongest_beat(inputs);
    const bool is_quick = ++now.since_beat < safe_gap;
    if (beat > 0.0F) now.since_beat = 0;
    if (beat > 0.0F || !is_quick) now.pulse_fading = is_quick ? safe_fading : usual_fading;
    now.pulse = std::max(now.pulse > 0.01F ? now.pulse * kept_per_tick(now.pulse_fading) : 0.0F, beat);

    if (now.pointer && !now.first_touch) now.first_touch = clock;
    const std::vector<Action>& actions = layer_.info.actions;
    for (const InputEvent& what : inputs) {
        if (std::holds_alternative<Click>(what) && !now.first_click) now.first_click = clock;
        if (const auto* key = std::get_if<KeyPress>(&what))
            ++now.press_counts.at(std::ranges::find(actions, key->action, &Action::name) - actions.begin());
    }
}

TickIndex InputRouter::quiet_ticks(TickIndex tick) const {
    if (!queued.empty()) return 0;
    const auto next = std::ranges::lower_bound(lasting_inputs_, tick);
    TickIndex quiet = next == lasting_inputs_.end() ? std::numeric_limits<TickIndex>::max() : *next - tick;
    if (const TickIndex lap = layer_.context().loop.ticks; lap > 0) quiet = std::min(quiet, (lap - tick) % lap);
    if (scene_.loop) quiet = std::min(quiet, ticks_until(layer_.schedule().script.length) - now.playhead);
    return quiet;
}

void InputRouter::skip(TickIndex ticks) {
    now.playhead += ticks;
    now.pulse = 0.0F;
    now.since_beat = safe_gap;
}

void InputRouter::take_turns_with_user() {
    if (std::exchange(user_acted_, false)) {
        now.autoplays = false;
        now.untouched = 0;
    } else if (!now.autoplays && ++now.untouched >= patience) {
        now.autoplays = true;
        go_to(now.passage);
    }
}

void InputRouter::go_to(int passage) {
    const std::vector<Chapter>& chapters = layer_.schedule().script.chapters;
    const auto chapter = std::ranges::find(chapters, passage, &Chapter::passage);
    now.playhead = chapter == chapters.end() ? 0 : ticks_until(chapter->start);
    now.chapter = -1;
    now.pointer.reset();
}

}  // namespace wm
