#include "stage/director.hpp"

#include <algorithm>
#include <utility>

namespace wm {
namespace {

// How long the user may be still before the performer assists again.
constexpr TickIndex patience = 5 * 60;

void add_events_of(TickIndex tick, const std::vector<Event>& events, std::vector<Happening>& happenings) {
    auto event = std::ranges::lower_bound(events, tick, {}, &Event::tick);
    for (; event != events.end() && event->tick == tick; ++event) happenings.push_back(event->what);
}

bool is_next_key(const Happening& what) {
    const auto* key = std::get_if<KeyPress>(&what);
    return key != nullptr && key->action == next_action.name;
}

}  // namespace

Director::Director(const Scene& scene)
    : scene_(scene), scene_has_cues_(std::ranges::any_of(scene.events, [](const Event& event) {
          return std::holds_alternative<Cue>(event.what);
      })) {}

void Director::restart() {
    now = {.pointer = pointer_at(scene_.track, 0.0),
           .performing = scene_.pointer == PointerMode::performer || scene_.pointer == PointerMode::assist};
    queued_.clear();
    user_acted_ = false;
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
    if (scene_.pointer == PointerMode::assist) change_hands(tick, cast);

    bool cued = false;
    for (Happening& what : happenings) {
        if (is_next_key(what)) what = Cue{(now.passage + 1) % effect.passage_count()};
        const auto* cue = std::get_if<Cue>(&what);
        cued = cued || cue != nullptr;
        if (now.performing && cue != nullptr) go_to(cue->passage, cast.performance());
        if (now.performing && std::holds_alternative<TextChange>(what)) go_to(0, cast.performance());
    }

    if (now.performing) {
        perform(cast.performance(), happenings);
    } else {
        now.pointer = takes_pointer() ? user_pointer_ : pointer_at(scene_.track, seconds_at(tick + 1));
        const std::optional<int> wanted = effect.wanted_passage();
        if (wanted && !cued && !scene_has_cues_) happenings.emplace_back(Cue{*wanted});
    }
    // Absent for one tick, or the jump from one hand to the other would be a stroke.
    if (now.performing != was_performing) now.pointer.reset();
}

void Director::change_hands(TickIndex tick, Cast& cast) {
    if (std::exchange(user_acted_, false)) {
        now.performing = false;
        now.last_touched = tick;
    } else if (!now.performing && tick - now.last_touched >= patience) {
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

void Director::perform(const Performance& performance, std::vector<Happening>& happenings) {
    if (now.playhead >= ticks_until(performance.length)) go_to(0, performance);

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
