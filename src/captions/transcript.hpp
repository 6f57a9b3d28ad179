// What is said, and when. Times are seconds.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/passage.hpp"
#include "core/shape.hpp"
#include "core/value.hpp"

namespace wm::captions {

struct SpokenWord {
    std::string text;  // with its punctuation
    double start = 0.0;
    double end = 0.0;
    bool follows_space = true;
    bool is_keyword = false;

    bool operator==(const SpokenWord&) const = default;
};

// A cue: one subtitle, line of a song or segment of speech. Its words are in order, and lie within its times.
struct Subtitle {
    double start = 0.0;
    double end = 0.0;
    std::vector<SpokenWord> words{};
    std::string track{};  // the name of its style, in a file that has several
    int lane = 0;         // cues that overlap in time have different lanes, and are shown apart

    bool operator==(const Subtitle&) const = default;
};

// A transcript has at least one cue, and its cues are in order of their start times.
struct Transcript {
    std::vector<Subtitle> cues;
    int lanes = 1;
    std::vector<std::string> warnings{};

    // Whether any word has U+FFFD, which stands for bytes that were not valid UTF-8.
    bool has_lost_letters() const;
};

// The key is the name of the transcript's file.
using Transcripts = std::map<std::string, std::shared_ptr<const Transcript>>;

// Whether the text is JSON, and so must be parsed and given to the second form of read_transcript.
bool is_json(std::string_view text);

// Reads SRT, WebVTT, LRC or ASS in valid UTF-8, and detects the format from the content. Each error begins with `name`.
// The typesetter finds the word breaks in scripts such as Thai, which have no spaces.
Result<Transcript> read_transcript(std::string_view text, std::string_view name, Typesetter& typesetter);
// Reads the JSON of Whisper, WhisperX, whisper.cpp or Remotion, or what to_value gives.
Result<Transcript> read_transcript(const Value& document, std::string_view name, Typesetter& typesetter);

// Makes a transcript from passages, with the times that they would have if spoken at a usual pace.
Result<Transcript> spoken(std::span<const Passage> passages, Typesetter& typesetter);

Value to_value(const Subtitle& cue);
Value to_value(const Transcript& transcript);

// Whether a space usually stands between these two words. Chinese, Japanese and Thai have none.
bool are_spaced(std::string_view before, std::string_view after);

}  // namespace wm::captions
