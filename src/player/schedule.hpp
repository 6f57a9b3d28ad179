// When each timed passage comes and goes.
#pragma once

#include "core/scene.hpp"
#include "effects/toolkit/autoplay.hpp"
#include "player/clip_plan.hpp"

namespace wm {

// The timing that a scene asks for, in seconds at speed 1.
struct Timing {
    TitleTimes title;
    std::optional<double> span{};  // how long the layer is to last
    std::optional<double> lap{};   // the length of a loop, which exceeds `span` if the layer begins late
    bool has_titles = false;
    bool is_sample = false;
    bool loops = false;
    bool is_paced = false;        // autoplay fits itself to the span
    bool stretches_moves = true;  // entrances and exits may be lengthened to fill the span
    double speed = 1.0;           // the scene's speed, which a passage's own times are multiplied by
    double frame = 1.0 / 60;      // the time from one frame to the next
};

struct Schedule {
    AutoplayScript script;
    std::vector<Title> titles{};      // of a timed layer: one for each chapter, in order of both start and end
    std::vector<TitleParts> parts{};  // one for each title

    // Replaces `plans` with the clips that need simulating when this many ticks have been played, in order.
    void plan_clips(TickIndex playhead, std::vector<ClipPlan>& plans) const;
    // The half-open range of titles that need simulating when this many ticks have been played.
    std::pair<int, int> titles_at(TickIndex playhead) const;
};

struct TimedPassage {
    const Passage& passage;
    std::string_view text;  // the words that set its reading time
    const EffectInfo& entrance;
    const EffectInfo& exit;
    bool has_out_effect;
};

// Schedules a title for each passage. Times that the scene does not give are chosen to suit the text and fill the span.
Schedule schedule_titles(const Timing& timing, std::span<const TimedPassage> passages,
                         std::vector<std::string>& warnings);

// Warns if this passage cannot be read in that time, unless it is the effect's sample.
void check_legible(const Timing& timing, std::string_view passage, double seconds, std::vector<std::string>& warnings);

}  // namespace wm
