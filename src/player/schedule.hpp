// When each timed passage comes and goes.
#pragma once

#include "core/scene.hpp"
#include "effects/toolkit/autoplay.hpp"
#include "effects/toolkit/progress.hpp"

namespace wm {

// What a scene asks of time, in seconds at speed 1.
struct Timing {
    TitleTimes title;
    std::vector<TitleTimes> passage_times;
    std::vector<std::string> timed_text;  // the passages that those belong to
    std::optional<double> span{};         // how long the whole is to last
    bool has_titles = false;
    bool loops = false;
    bool is_paced = false;    // autoplay fits itself to the span
    double frame = 1.0 / 60;  // from one frame to the next
};

struct Schedule {
    AutoplayScript script;
    std::vector<Title> titles{};  // of a timed layer: one for each chapter, in order of both start and end

    // The first title, and the one past the last, that need simulating when this many ticks have been played.
    std::pair<int, int> titles_at(TickIndex playhead) const;
};

// A title for each of `titles` passages, of which those past the user's own are taken to be like the last. Times that
// the scene leaves open are chosen to suit the text and to fill the span.
Schedule schedule_titles(const Timing& timing, const EffectInfo& effect, std::span<const std::string> passages,
                         std::size_t titles, std::vector<std::string>& warnings);

// Warns if this passage cannot be read in that time, unless it is the effect's sample.
void check_legible(const Timing& timing, std::string_view passage, double seconds, std::vector<std::string>& warnings);

}  // namespace wm
