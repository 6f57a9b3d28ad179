#include "stage/director.hpp"

#include <algorithm>
#include <utility>

namespace wm {
namespace {

// How long the user may be still before the performer assists again.
constexpr TickIndex patience = 5 * 60;
// Past three beats a second the pulse would flash, so it then fades at the second of these rates, a second.
constexpr TickIndex safe_gap = 20;
constexpr float usual_fading = 8.0F;
constexpr float safe_fading = 1.0F;

void add_events_of(TickIndex tick, const std::vector<Event>& events, std::vector<Happening>& happenings) {
    auto event = std::ranges::lower_bound(events, tick, {}, &Event::tick);
    for (; event != events.end() && event->tick == tick; ++event) happenings.push_back(event->what);
}

bool is_next_key(const Happening& what) {
    const auto* key = std::get_if<KeyPress>(&what);
    return key != nullptr && key->action == next_action.name;
}

}  // namespace

Director::Director(const Scene& scene, std::vector<Event> beats)
    : scene_(scene),
      beats_(std::move(beats)),
      scene_has_cues_(std::ranges::any_of(scene.events,
                                          [](const Event& event) { return std::holds_alternative<Cue>(event.what); })) {
    // By the moment at which each shows, which is the end of its tick.
    for (Event& beat : beats_) {
        beat.tick = std::max<TickIndex>(std::llround(static_cast<double>(beat.tick + 1) * scene.speed) - 1, 0);
    }
}

void Director::restart() {
    now = {.pointer = pointer_at(scene_.track, 0.0),
           .performing = scene_.pointer == PointerMode::performer || scene_.pointer == PointerMode::assist};
    queued_.clear();
    user_acted_ = false;
}

void Director::begin_lap(Cast& cast, bool to_seam, std::vector<Happening>& happenings) {
    if (now.performing || cast.context().titles) {
        const TickIndex seam = ticks_until(cast.performance().seam);
        if (to_seam && std::exchange(now.playhead, seam) != seam) now.chapter = -1;
    } else if (!takes_pointer() || to_seam) {
        now.pointer = pointer_at(scene_.track, 0.0);
        happenings.emplace_back(Cue{0});
    }
}

void Director::point(std::optional<Vec2> at) {
    user_acted_ = user_acted_ || (at && at != user_pointer_);
    user_pointer_ = at;
}

void Director::gather(TickIndex tick, std::vector<Happening>& happenings) {
    add_events_of(tick, scene_.events, happenings);
    for (Happening& what : queued_) {
        user_acted_ = user_acted_ || std::holds_alternative<Click>(what);
        happenings.push_back(std::move(what));
    }
    queued_.clear();
}

void Director::direct(TickIndex tick, Cast& cast, std::vector<Happening>& happenings) {
    Effect& effect = cast.effect();
    now.passage = effect.passage().value_or(now.passage);
    const bool was_performing = now.performing;
    // Titles keep their times whoever has the pointer.
    const bool titles = cast.context().titles;
    if (scene_.pointer == PointerMode::assist && !titles) change_hands(cast);
    const bool scripted = now.performing || titles;

    bool cued = false;
    for (Happening& what : happenings) {
        if (is_next_key(what)) what = Cue{(now.passage + 1) % effect.passage_count()};
        const auto* cue = std::get_if<Cue>(&what);
        cued = cued || cue != nullptr;
        if (scripted && cue != nullptr) go_to(cue->passage, cast.performance());
        if (scripted && std::holds_alternative<TextChange>(what)) go_to(0, cast.performance());
    }

    if (scripted) {
        perform(cast.performance(), !titles || scene_.loop, happenings);
    } else if (const std::optional<int> wanted = effect.wanted_passage(); wanted && !cued && !scene_has_cues_) {
        happenings.emplace_back(Cue{*wanted});
    }
    if (titles || !scripted) {
        now.pointer = takes_pointer() ? user_pointer_ : pointer_at(scene_.track, seconds_at(tick + 1));
    }
    // Absent for one tick, or the jump from one hand to the other would be a stroke.
    if (now.performing != was_performing) now.pointer.reset();
}

void Director::listen(TickIndex tick, std::vector<Happening>& happenings) {
    add_events_of(tick, beats_, happenings);
    const float beat = Tick{.happenings = happenings}.beat();
    const bool is_quick = ++now.since_beat < safe_gap;
    if (beat > 0.0F) now.since_beat = 0;
    if (beat > 0.0F || !is_quick) now.pulse_fading = is_quick ? safe_fading : usual_fading;
    now.pulse = std::max(now.pulse > 0.01F ? now.pulse * kept_per_tick(now.pulse_fading) : 0.0F, beat);
}

void Director::present(Cast& cast, float lag) const {
    Context& context = cast.context();
    context.pulse = now.pulse;
    context.title.reset();
    if (!context.titles) return;
    const std::vector<Title>& titles = cast.performance().titles;
    context.title = titles[std::clamp(now.chapter, 0, static_cast<int>(titles.size()) - 1)];
    context.title->age = seconds_at(now.playhead) - lag / ticks_per_second - context.title->start;
}

void Director::change_hands(Cast& cast) {
    if (std::exchange(user_acted_, false)) {
        now.performing = false;
        now.untouched = 0;
    } else if (!now.performing && ++now.untouched >= patience) {
        now.performing = true;
        go_to(std::max(now.passage, 0), cast.performance());
    }
}

void Director::go_to(int passage, const Performance& performance) {
    const auto chapter = std::ranges::find(performance.chapters, passage, &Chapter::passage);
    now.playhead = chapter == performance.chapters.end() ? 0 : ticks_until(chapter->start);
    now.chapter = -1;
    now.pointer.reset();
}

void Director::perform(const Performance& performance, bool repeats, std::vector<Happening>& happenings) {
    if (repeats && now.playhead >= ticks_until(performance.length)) go_to(0, performance);

    // By the playhead's place and not by an event, since a new layout may shift the chapters under it.
    const auto next = std::ranges::upper_bound(performance.chapters, now.playhead, {},
                                               [](const Chapter& chapter) { return ticks_until(chapter.start); });
    const int chapter = static_cast<int>(next - performance.chapters.begin()) - 1;
    if (chapter > now.chapter) {
        now.chapter = chapter;
        happenings.emplace_back(Cue{performance.chapters[chapter].passage});
    }
    add_events_of(now.playhead, performance.events, happenings);
    now.pointer = pointer_at(performance.track, seconds_at(++now.playhead));
}

}  // namespace wm
