#include "player/schedule.hpp"

#include <array>
#include <span>

#include "core/wording.hpp"
#include "typeset/writing.hpp"

namespace wm {
namespace {

// Seconds.
constexpr double settling = 1.0;  // added to a hold, besides the time to read the text
constexpr double least_glance = 0.45;
constexpr double usual_count = 2.0;  // for a counter to reach its last value

constexpr double quickest_reading = 30.0;  // letters a second
constexpr double slowest_move = 3.0;       // times the usual, where an entrance or exit is drawn out to fill the span

// An entrance, a hold or an exit.
struct Phase {
    double seconds = 0.0;
    bool is_given = false;
    bool is_hold = false;
};

// Times that the user left unset are shortened first, and are the only ones that are stretched. Says by how much the
// given ones had to shrink.
double fit(std::span<Phase> phases, double room, bool may_grow, bool stretches_moves) {
    double given = 0.0;
    double open = 0.0;
    double open_holds = 0.0;
    for (const Phase& phase : phases) {
        (phase.is_given ? given : open) += phase.seconds;
        if (!phase.is_given && phase.is_hold) open_holds += phase.seconds;
    }
    const double spare = room - given - open;
    if (spare >= 0.0 && !may_grow) return 0.0;
    for (Phase& phase : phases) {
        if (given > room) {
            phase.seconds *= room / (given + open);
        } else if (phase.is_given || open == 0.0) {
            continue;
        } else if (spare > 0.0 && open_holds > 0.0) {
            if (phase.is_hold) phase.seconds *= 1.0 + spare / open_holds;
        } else {
            phase.seconds *= std::min(1.0 + spare / open, stretches_moves ? slowest_move : 1.0);
        }
    }
    return std::max(given - room, 0.0);
}

// Seconds in which a counter runs, unless its hold is given. A clock keeps real time.
double usual_run(const Counter& counter, double speed) {
    if (counter.duration) return *counter.duration * speed;
    return counter.is_clock() ? std::abs(counter.to - counter.from) : usual_count;
}

TitleParts parts_of(const TimedPassage& timed, const Title& title, bool has_given_hold, double speed) {
    TitleParts parts{.has_out_effect = timed.has_out_effect, .is_solid = timed.entrance.is_solid};
    if (const std::optional<Counter>& counter = timed.passage.count) {
        parts.run =
            has_given_hold && !counter->duration ? title.hold : std::min(usual_run(*counter, speed), title.hold);
        // A counter changes at most once a tick. An eased one changes at uneven steps, so it is updated every tick.
        const double ticks = std::floor(parts.run * ticks_per_second);
        parts.changes =
            std::llround(std::max(counter->ease.text().empty() ? std::min(counter->changes(), ticks) : ticks, 1.0));
    }
    return parts;
}

}  // namespace

void check_legible(const Timing& timing, std::string_view passage, double seconds, std::vector<std::string>& warnings) {
    if (timing.is_sample) return;
    if (seconds >= std::max(least_glance, static_cast<double>(text::length_in_letters(passage)) / quickest_reading))
        return;
    warnings.emplace_back(
        "there is too little time for the text to be legible; use a longer duration, or fewer or shorter passages");
}

std::pair<int, int> Schedule::titles_at(TickIndex playhead) const {
    const auto first = std::ranges::partition_point(
        titles, [&](const Title& title) { return !title.stays && ticks_until(title.end()) < playhead; });
    const auto end =
        std::ranges::partition_point(titles, [&](const Title& title) { return ticks_until(title.start) <= playhead; });
    return {first - titles.begin(), end - titles.begin()};
}

void Schedule::plan_clips(TickIndex playhead, std::vector<ClipPlan>& plans) const {
    plans.clear();
    const auto [first, end] = titles_at(playhead);
    for (int number = first; number < end; ++number) add_plans(number, titles[number], parts[number], playhead, plans);
}

Schedule schedule_titles(const Timing& timing, std::span<const TimedPassage> passages,
                         std::vector<std::string>& warnings) {
    const std::size_t titles = passages.size();
    std::vector<TitleTimes> own(titles + 1);
    std::vector<Phase> phases;
    bool has_marks = false;
    for (std::size_t index = 0; index < titles; ++index) {
        const auto& [passage, words, entrance, exit, has_out_effect] = passages[index];
        own[index] = passage.times.scaled(timing.speed);
        const auto add = [&](std::optional<double> TitleTimes::*member, double usual) {
            const std::optional<double> given = own[index].*member ? own[index].*member : timing.title.*member;
            phases.push_back({given.value_or(usual), given.has_value(), member == &TitleTimes::hold});
        };
        add(&TitleTimes::in, entrance.usual_in);
        // A counter's last value stays for a moment.
        add(&TitleTimes::hold, settling + (passage.count ? usual_run(*passage.count, timing.speed)
                                                         : reading_time(text::length_in_letters(words))));
        // Cutting a countdown short would make its seconds too quick, which needs the warning that a given time gets.
        phases.back().is_given =
            phases.back().is_given || (passage.count && timing.span < phases.back().seconds && timing.span);
        // If titles are only replacing autoplay for lack of time, the last one has no exit.
        add(&TitleTimes::out, timing.has_titles || timing.loops || index + 1 < titles ? exit.usual_out : 0.0);
        has_marks = has_marks || own[index].at;
    }

    // Each run of titles must end by the next one that has an `at`, and the last by the end of the span.
    Schedule schedule;
    double& time = schedule.script.length;
    for (std::size_t first = 0, next = 1; first < titles; first = next++) {
        while (next < titles && !own[next].at) ++next;
        const double latest = timing.span.value_or(HUGE_VAL);
        const double end = std::min(own[next].at.value_or(latest), latest);
        time = std::min(own[first].at.value_or(time), end);
        const double lost = fit(std::span(phases).subspan(3 * first, 3 * (next - first)), end - time,
                                timing.span && !has_marks, timing.stretches_moves);
        const bool is_squeezed = lost > std::max(timing.frame, seconds_at(1));  // by more than rounding
        if (is_squeezed) {
            warnings.push_back(formatted("passage {}: in, hold and out run {} s past {}, so they are shortened", next,
                                         std::round(lost * 100.0) / 100.0,
                                         end < latest ? "the next passage's \"at\"" : "the duration"));
        }
        for (std::size_t index = first; index < next; ++index) {
            const Phase* three = &phases[3 * index];
            const Title title{time, three[0].seconds, three[1].seconds, three[2].seconds};
            if (!three[1].is_given || is_squeezed) check_legible(timing, passages[index].text, title.hold, warnings);
            schedule.parts.push_back(
                parts_of(passages[index], title, own[index].hold || timing.title.hold, timing.speed));
            // Its chapter begins with the tick that ends within it.
            const double cued = index == 0 ? 0.0 : seconds_at(std::max<TickIndex>(ticks_until(time) - 1, 0));
            schedule.script.chapters.push_back(
                {static_cast<int>(index), cued, poster_time(title, schedule.parts.back())});
            schedule.titles.push_back(title);
            time += title.in + title.hold + title.out;
        }
    }

    const double gone = time;
    time = timing.span.value_or(std::max(time, timing.frame));
    // The last frame is one frame short of the end, and must be empty already.
    Title& last = schedule.titles.back();
    const double last_frame = (std::round(time / timing.frame) - 1.0) * timing.frame;
    last.stays = last.out == 0.0 && gone > last_frame;
    if (!last.stays) last.out = std::max(last.out - std::max(gone - last_frame, 0.0), 0.0);
    time = timing.lap.value_or(time);
    return schedule;
}

}  // namespace wm
