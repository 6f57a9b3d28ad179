#include "player/clip_plan.hpp"

namespace wm {
namespace {

// Seconds.
constexpr double quickest_animated_change = 0.4;  // a quicker counter just swaps its digits
constexpr double longest_arrival = 0.45;          // of a digit
constexpr double longest_departure = 0.9;

// The seconds over which the entrance effect's picture fades into the exit effect's, at the end of the hold.
double blend_time(const Title& title) {
    return std::min(std::clamp(0.5 * title.hold, 0.2, 0.7), title.in + title.hold);
}

class CounterPlanner {
  public:
    CounterPlanner(const Title& title, const TitleParts& parts)
        : title_(title), parts_(parts), period_(parts.run / static_cast<double>(parts.changes)) {}

    // The seconds by which a change of digits begins early, so that the new value is fully formed when it is due.
    double lead() const { return period_ < quickest_animated_change ? 0.0 : std::min(0.45 * period_, longest_arrival); }

    // Calls add(part, times, until, digits, is_steady) for every clip that may be due at this time.
    template <typename Add>
    void each_near(double seconds, const Add& add) const {
        const double since = seconds - title_.start - title_.in + lead();
        const auto now = static_cast<std::int64_t>(
            std::clamp(period_ > 0.0 ? since / period_ : 1.0, 0.0, static_cast<double>(parts_.changes)));
        add(0, Title{title_.start, title_.in, 0.0, 0.0, true}, end_of(0), Digits{}, false);
        for (std::int64_t step = std::max<std::int64_t>(now - 2, 1); step <= std::min(now + 1, parts_.changes);
             ++step) {
            const double begins = start_of(step);
            const double value = part_at(step);
            const double former = part_at(step - 1);
            const Digits::Which kept = lead() > 0.0 ? Digits::Which::unchanged : Digits::Which::all;
            add(3 * step - 2, Title{begins, 0.0, 0.0, 0.0, true}, end_of(step), Digits{value, kept, former}, true);
            if (lead() == 0.0) continue;
            // Solid digits would collide, so the old one is quick. Matter can drift off while the new one forms.
            const Title leaving{begins, 0.0, 0.0,
                                parts_.is_solid ? 0.55 * lead() : std::min(0.9 * period_, longest_departure)};
            add(3 * step - 1, leaving, leaving.end(), Digits{former, Digits::Which::changed, value}, false);
            add(3 * step, Title{begins + 0.25 * lead(), 0.75 * lead(), 0.0, 0.0, true}, end_of(step),
                Digits{value, Digits::Which::changed, former}, false);
        }
    }

  private:
    double part_at(std::int64_t step) const { return static_cast<double>(step) / static_cast<double>(parts_.changes); }
    double start_of(std::int64_t step) const {
        return title_.start + title_.in + static_cast<double>(step) * period_ - lead();
    }
    double end_of(std::int64_t step) const {
        if (step < parts_.changes) return start_of(step + 1);
        return title_.stays ? HUGE_VAL : title_.hold_end();
    }

    const Title& title_;
    const TitleParts& parts_;
    double period_;
};

}  // namespace

void add_plans(int number, const Title& title, const TitleParts& parts, TickIndex playhead,
               std::vector<ClipPlan>& plans) {
    const auto add = [&](const ClipPlan& plan) {
        const bool is_over = plan.until < HUGE_VAL && ticks_until(plan.until) < playhead;
        if (plan.until > plan.times.start && ticks_until(plan.times.start) <= playhead && !is_over)
            plans.push_back(plan);
    };
    const bool leaves = !title.stays && title.out > 0.0;
    const Duty last = parts.has_out_effect ? Duty::exit : Duty::entrance;
    if (!parts.given.empty()) {
        std::ranges::for_each(parts.given, add);
    } else if (parts.changes > 0) {
        const auto add_digits = [&](std::int64_t part, Title times, double until, Digits digits, bool is_steady) {
            add({number, part, times, until, Duty::entrance, is_steady, digits});
        };
        CounterPlanner(title, parts).each_near(seconds_at(playhead), add_digits);
        const Title exit{title.hold_end(), 0.0, 0.0, title.out};
        if (leaves) add({number, 3 * parts.changes + 1, exit, exit.end(), last, false, Digits{1.0}});
    } else if (parts.has_out_effect && leaves) {
        add({number, 0, {title.start, title.in, title.hold, title.out, true}, title.hold_end()});
        add({number, 1, {title.hold_end() - blend_time(title), 0.0, blend_time(title), title.out}, title.end(), last});
    } else {
        add({number, 0, title, title.stays ? HUGE_VAL : title.end()});
    }
}

IdleTime idle_time(const Title& title, const TitleParts& parts) {
    const double arrived = title.start + title.in;
    if (!parts.given.empty()) return {arrived, arrived};
    if (parts.changes > 0) return {arrived + parts.run + longest_departure, title.hold_end()};
    return {arrived, title.hold_end() - (parts.has_out_effect ? blend_time(title) : 0.0)};
}

double poster_time(const Title& title, const TitleParts& parts) {
    double calm = title.hold;
    if (parts.changes > 0) calm = std::min(calm, parts.run / static_cast<double>(parts.changes));
    // A counter that changes too fast to read has its poster at its final value.
    if (parts.changes > 0 && CounterPlanner(title, parts).lead() == 0.0) return title.hold_end() - seconds_at(1);
    return title.start + title.in + calm / 2.0;
}

}  // namespace wm
