// Tells the formats apart, and makes a transcript of what any of their readers has found.
#include <algorithm>
#include <array>

#include "captions/draft.hpp"
#include "core/ascii.hpp"
#include "typeset/writing.hpp"

namespace wm::captions {
namespace {

constexpr auto nowhere = std::string_view::npos;
constexpr int most_lanes = 4;
constexpr double slight_overlap = 0.5;   // seconds, by which a cue may cut the last one short
constexpr double speaking_pace = 0.075;  // seconds to a letter

double in_milliseconds(double seconds) { return std::round(seconds * 1000.0) / 1000.0; }

// Ends a cue early. Its last words are sped up, so that none is lost.
void cut_short(Subtitle& cue, double end) {
    const double last = cue.words.back().start;
    const double scale = last < end ? 1.0 : (end - cue.start) / (cue.end - cue.start);
    for (SpokenWord& word : cue.words) {
        for (double* time : {&word.start, &word.end})
            *time = std::min(in_milliseconds(cue.start + (*time - cue.start) * scale), end);
    }
    cue.end = end;
}

// Gives cues that overlap in time different lanes (places on screen). A style keeps its lane where it can.
class Lanes {
  public:
    explicit Lanes(Transcript& transcript) : transcript_(transcript) {}

    void add(Subtitle cue, const std::string& where) {
        std::vector<Subtitle>& cues = transcript_.cues;
        const auto is_repeat = [&](std::optional<std::size_t> last) { return last && cues[*last].words == cue.words; };
        if (std::ranges::any_of(last_, is_repeat)) return;
        const auto is_free = [&](int lane) {
            if (!last_[lane]) return true;
            const Subtitle& last = cues[*last_[lane]];
            return last.end - cue.start <= std::min(slight_overlap, (last.end - last.start) / 3.0);
        };
        const auto own = lane_of_.find(cue.track);
        cue.lane = own != lane_of_.end() && is_free(own->second) ? own->second : 0;
        while (cue.lane < most_lanes && !is_free(cue.lane)) ++cue.lane;
        if (cue.lane == most_lanes) {
            if (transcript_.warnings.empty())
                transcript_.warnings.push_back(
                    formatted("{}: more than {} cues would show at once, so this one and any like it are left out",
                              where, most_lanes));
            return;
        }
        if (!cue.track.empty()) lane_of_.emplace(cue.track, cue.lane);
        if (const auto last = std::exchange(last_[cue.lane], cues.size()); last && cues[*last].end > cue.start)
            cut_short(cues[*last], cue.start);
        transcript_.lanes = std::max(transcript_.lanes, cue.lane + 1);
        cues.push_back(std::move(cue));
    }

  private:
    Transcript& transcript_;
    std::array<std::optional<std::size_t>, most_lanes> last_;
    std::map<std::string, int> lane_of_;
};

Result<Transcript> finished(Result<Drafts> drafts, std::string_view name, Typesetter& typesetter) {
    if (!drafts) return drafts.error();
    for (Draft& draft : *drafts) {
        if (draft.end < draft.start)
            return error_at(draft.where, "the cue ends at {} s, before it begins at {} s", draft.end, draft.start);
        if (draft.end > limits::seconds) return error_at(draft.where, "the cue ends past the limit of 24 hours");
        draft.start = in_milliseconds(draft.start), draft.end = in_milliseconds(draft.end);
    }
    put_in_order(*drafts);
    const bool has_tracks =
        std::ranges::any_of(*drafts, [&](const Draft& one) { return one.track != drafts->front().track; });

    Transcript transcript;
    Lanes lanes(transcript);
    std::size_t words = 0;
    for (const Draft& draft : *drafts) {
        // A subtitle that takes no time is hidden, but a recogniser's word that takes none was still said.
        if (draft.end == draft.start && draft.anchors.empty()) continue;
        Subtitle cue{draft.start, draft.end, {}, has_tracks ? draft.track : ""};
        Status read = store(words_of(draft, typesetter), cue.words);
        if (read && (words += cue.words.size()) > limits::spoken_words)
            read = error_at(name, "it has more than the limit of {} words; split it", limits::spoken_words);
        if (!read) return read.error();
        for (SpokenWord& word : cue.words)
            word.start = in_milliseconds(word.start), word.end = in_milliseconds(word.end);
        if (!cue.words.empty()) lanes.add(std::move(cue), draft.where);
    }
    if (transcript.cues.empty()) return error_at(name, "it is empty: there are no words with times in it");
    return transcript;
}

bool is_lrc_line(std::string_view line) {
    line = ascii::trimmed(line);
    return line.starts_with('[') && read_clock(line.substr(1, line.find(']') - 1));
}

Result<Drafts> read_any(const Lines& lines, std::string_view name) {
    for (const std::string_view line : lines) {
        const std::string start = ascii::lower_case(ascii::trimmed(line).substr(0, 16));
        if (start.starts_with("webvtt")) return read_subrip(lines, name, true);
        if (start == "[script info]" || start == "[events]") return read_substation(lines, name);
        if (is_lrc_line(line)) return read_lrc(lines, name);
        if (line.find("->") != nowhere || line.find("–>") != nowhere || line.find("—>") != nowhere) {
            if (!start.empty() && ascii::is_digit(start[0])) return read_subrip(lines, name, false);
        }
    }
    if (std::ranges::all_of(lines, [](std::string_view line) { return ascii::trimmed(line).empty(); })) return Drafts();
    return error_at(name, "it has no times; use SRT, WebVTT, LRC, ASS, or the JSON that Whisper writes");
}

}  // namespace

bool Transcript::has_lost_letters() const {
    const auto is_marked = [](const SpokenWord& word) { return word.text.find("\uFFFD") != nowhere; };
    return std::ranges::any_of(cues, [&](const Subtitle& cue) { return std::ranges::any_of(cue.words, is_marked); });
}

bool is_json(std::string_view text) {
    text = ascii::trimmed(text);
    const bool is_list = text.starts_with('[');
    if (!is_list && !text.starts_with('{')) return false;
    text = ascii::trimmed(text.substr(1));
    return is_list ? text.starts_with('{') || text.starts_with(']') : text.empty() || !ascii::is_digit(text[0]);
}

Result<Transcript> read_transcript(std::string_view text, std::string_view name, Typesetter& typesetter) {
    constexpr std::size_t most_lines = 5 * limits::spoken_words;
    if (std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r') / 2) > std::ptrdiff_t{most_lines})
        return error_at(name, "it has more than the limit of {} lines; split it", most_lines);
    if (text.find('\0') != nowhere) return error_at(name, "it has zero bytes, as UTF-16 does; save it as UTF-8");
    return finished(read_any(lines_of(text), name), name, typesetter);
}

Result<Transcript> read_transcript(const Value& document, std::string_view name, Typesetter& typesetter) {
    return finished(read_json(document, name), name, typesetter);
}

Result<Transcript> spoken(std::span<const Passage> passages, Typesetter& typesetter) {
    constexpr double pause = 0.3;  // seconds
    Drafts drafts;
    for (double time = 0.0; const Passage& passage : passages) {
        const double start = std::max(passage.times.at.value_or(time + pause), time);
        const double usual = pause + speaking_pace * static_cast<double>(text::length_in_letters(passage.text));
        time = start + passage.times.hold.value_or(usual);
        drafts.push_back({"text", start, time, passage.text});
        std::ranges::replace(drafts.back().text, '\n', ' ');
    }
    return finished(std::move(drafts), "text", typesetter);
}

Value to_value(const Subtitle& cue) {
    Value::Array words;
    for (const SpokenWord* last = nullptr; const SpokenWord& word : cue.words) {
        Value& one = words.emplace_back(Value::Object{{"text", word.text}, {"start", word.start}, {"end", word.end}});
        if (word.is_keyword) one["keyword"] = true;
        if (last != nullptr && word.follows_space != are_spaced(last->text, word.text))
            one["space"] = word.follows_space;
        last = &word;
    }
    Value object = Value::Object{{"start", cue.start}, {"end", cue.end}};
    if (!cue.track.empty()) object["track"] = cue.track;
    object["words"] = std::move(words);
    return object;
}

Value to_value(const Transcript& transcript) {
    Value::Array cues;
    for (const Subtitle& cue : transcript.cues) cues.push_back(to_value(cue));
    Value document;
    document["cues"] = std::move(cues);
    return document;
}

}  // namespace wm::captions
