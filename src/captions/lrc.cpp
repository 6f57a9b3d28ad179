// LRC, the format of songs' lyrics. It says when each line begins, but not when it ends.
#include <algorithm>

#include "captions/draft.hpp"
#include "core/ascii.hpp"
#include "core/decimal.hpp"
#include "typeset/writing.hpp"

namespace wm::captions {
namespace {

constexpr auto nowhere = std::string_view::npos;
constexpr double usual_pace = 0.13;  // seconds that singing one letter usually takes
constexpr double least_line = 2.0;   // seconds
// A line that would last this many times as long as the song's pace suggests is followed by a break.
constexpr double longest_stretch = 2.5;

// Hundredths may follow a colon, as in 01:02:50.
std::optional<double> read_time(std::string_view text) {
    std::string clock(text);
    if (std::ranges::count(text, ':') == 2 && text.find_first_of(".,") == nowhere) clock[text.rfind(':')] = '.';
    return read_clock(clock);
}

// Words' times stand in angle brackets, or in square ones.
void read_text(std::string_view text, Draft& draft) {
    while (!text.empty()) {
        const bool opens = text.front() == '<' || text.front() == '[';
        const std::size_t end = opens ? text.substr(0, 16).find_first_of(">]") : nowhere;
        const auto time = end != nowhere ? read_time(text.substr(1, end - 1)) : std::nullopt;
        time ? draft.anchor_here(*time) : draft.text.push_back(text.front());
        text.remove_prefix(time ? end + 1 : 1);
    }
}

void shift(Draft& draft, double seconds) {
    draft.start = std::max(draft.start + seconds, 0.0);
    for (Draft::Anchor& anchor : draft.anchors) anchor.time += seconds;
}

// A line that is sung several times has all its times at its start.
Status read_line(std::string_view line, const std::string& where, Drafts& drafts, double& offset) {
    constexpr std::size_t most_times = 100;
    std::vector<double> starts;
    for (std::size_t end = 0; line.starts_with('[') && (end = line.find(']')) != nowhere;) {
        const std::string_view inside = line.substr(1, end - 1);
        const auto time = read_time(inside);
        if (!time && !inside.empty() && ascii::is_digit(inside[0]) && inside.find(':') != nowhere)
            return is_not(where, inside, "a time", "the form [01:02.50]");
        if (ascii::lower_case(inside).starts_with("offset:")) {
            const auto milliseconds = parse_number(inside.substr(7));
            if (!milliseconds) return is_not(where, inside, "an offset", "milliseconds, as in [offset:-250]");
            offset = *milliseconds / 1000.0;
        }
        if (!time) break;
        starts.push_back(*time);
        line = ascii::trimmed(line.substr(end + 1));
    }
    if (starts.empty() && !line.empty() && !drafts.empty() && !(line.starts_with('[') && line.ends_with(']')) &&
        !line.starts_with('#'))
        return error_at(where, "{} has no time; begin the line with one, such as [01:02.50]", in_quotes(line));
    if (Status counted = check_count(where, starts.size(), most_times, "times"); !counted) return counted;
    if (starts.size() > 1 && line.size() > 1000) return error_at(where, "the line is too long to repeat; split it");
    for (const double start : starts) {
        Draft& draft = drafts.emplace_back(Draft{where, starts.front()});
        read_text(line, draft);
        shift(draft, start - starts.front());
    }
    return {};
}

void choose_ends(Drafts& drafts) {
    const auto letters = [](const Draft& draft) { return static_cast<double>(text::length_in_letters(draft.text)); };
    std::vector<double> paces;
    for (Draft& draft : drafts) {
        const auto next = std::ranges::upper_bound(drafts, draft.start, {}, &Draft::start);
        draft.end = next == drafts.end() ? HUGE_VAL : next->start;
        if (next != drafts.end() && !draft.text.empty()) paces.push_back((draft.end - draft.start) / letters(draft));
    }
    std::ranges::sort(paces);
    const double pace = paces.size() < 3 ? usual_pace : paces[paces.size() / 2];
    for (Draft& draft : drafts) {
        const Draft::Anchor last = draft.anchors.empty() ? Draft::Anchor{0, draft.start} : draft.anchors.back();
        const std::string_view rest = ascii::trimmed(std::string_view(draft.text).substr(last.byte));
        const double likely =
            std::max(pace * static_cast<double>(text::length_in_letters(rest)), last.byte == 0 ? least_line : 1.0);
        if (rest.empty() || draft.end - last.time > std::max(longest_stretch * likely, 3.0 * least_line))
            draft.end = std::clamp(last.time + (rest.empty() ? 0.0 : likely), draft.start, draft.end);
    }
}

}  // namespace

Result<Drafts> read_lrc(const Lines& lines, std::string_view name) {
    Drafts drafts;
    double offset = 0.0;  // seconds by which the words come earlier
    for (std::size_t at = 0; at < lines.size(); ++at) {
        Status read = read_line(ascii::trimmed(lines[at]), line_in(name, at), drafts, offset);
        if (read) read = check_count(name, drafts.size(), limits::spoken_words, "lines");
        if (!read) return read.error();
    }
    for (Draft& draft : drafts) shift(draft, -offset);
    put_in_order(drafts);
    choose_ends(drafts);
    return drafts;
}

}  // namespace wm::captions
