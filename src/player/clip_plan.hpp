// Which clips a title needs, and when.
#pragma once

#include <optional>
#include <vector>

#include "core/time.hpp"
#include "effects/toolkit/progress.hpp"

namespace wm {

// Which characters of a counter a clip shows. `shown` and `other` identify the counter's values by how far it has run,
// from 0 to 1.
struct Digits {
    enum class Which : std::uint8_t { all, changed, unchanged };

    double shown = 0.0;
    Which which = Which::all;
    double other = 0.0;  // the value that `shown` is compared with

    bool operator==(const Digits&) const = default;
};

// Which of a layer's effects a clip plays: the entrance's, the exit's, or that of a caption's keyword.
enum class Duty : std::uint8_t { entrance, exit, keyword };

// What one clip plays, and when. Times are seconds at speed 1. The default describes the one clip of an untimed layer.
struct ClipPlan {
    std::optional<int> title{};  // the title's index in the schedule
    std::int64_t part = 0;       // the clip's index among that title's clips
    Title times{};               // the times of the clip's own entrance, hold and exit
    double until = HUGE_VAL;     // when the clip is dropped, which may be before its `times` end
    Duty duty = Duty::entrance;
    bool is_steady = false;  // it has neither entrance nor exit, so clean type can stand for it
    std::optional<Digits> digits{};
    // A page of captions has a clip for its line, which is drawn as clean type, and one for each word that an effect
    // plays.
    bool is_line = false;
    std::optional<int> word{};

    bool is_exit() const { return duty == Duty::exit; }
    auto key() const { return std::pair(title, part); }
};

// What a title needs besides one clip that enters and leaves.
struct TitleParts {
    bool has_out_effect = false;
    // A counter changes this many times in `run` seconds from the start of its hold.
    std::int64_t changes = 0;
    double run = 0.0;
    bool is_solid = false;          // the entrance effect draws solid letters
    std::vector<ClipPlan> given{};  // all the clips of a page of captions, in order
};

// Appends, in order, the plans of those clips of title `number` that are due when `playhead` ticks have been played.
void add_plans(int number, const Title& title, const TitleParts& parts, TickIndex playhead,
               std::vector<ClipPlan>& plans);

// The part of a hold that can be skipped, which may be empty. It begins once any counter has finished, and ends where
// the hold does or where the cross-fade to an exit effect starts. A page of captions has no such part.
struct IdleTime {
    double from = 0.0;
    double to = 0.0;
};
IdleTime idle_time(const Title& title, const TitleParts& parts);

// A moment of the hold that shows the passage as it was given, with no change under way.
double poster_time(const Title& title, const TitleParts& parts);

}  // namespace wm
