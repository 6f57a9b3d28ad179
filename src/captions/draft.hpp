// A subtitle cue as a file gives it, before it is split into words. Each format's reader makes these.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "captions/transcript.hpp"
#include "core/limits.hpp"
#include "core/reading.hpp"

namespace wm::captions {

struct Draft {
    // Says that the speech reaches this byte of the text at this time. Two anchors at one byte enclose a pause.
    struct Anchor {
        std::size_t byte = 0;
        double time = 0.0;
    };

    std::string where;  // for errors: "talk.srt:12"
    double start = 0.0;
    double end = 0.0;
    std::string text{};
    std::vector<Anchor> anchors{};
    std::vector<std::size_t> keywords{};     // for each keyword, the offset of a byte within it, in order
    std::vector<std::size_t> word_starts{};  // offsets of the file's own words, if those must be kept exactly
    std::string track{};

    void anchor_here(double time) { anchors.push_back({text.size(), time}); }
};

using Drafts = std::vector<Draft>;

// Sorts the cues by their start times. Those that begin together keep the file's order.
void put_in_order(Drafts& drafts);

// The lines of a file, without their line endings. The first is line 1.
using Lines = std::vector<std::string_view>;
Lines lines_of(std::string_view text);
std::string line_in(std::string_view name, std::size_t index);

// Reads a time of the form [h:]m:s, with any decimals after a point or a comma.
std::optional<double> read_clock(std::string_view text);

Result<Drafts> read_subrip(const Lines& lines, std::string_view name, bool is_webvtt);
Result<Drafts> read_lrc(const Lines& lines, std::string_view name);
Result<Drafts> read_substation(const Lines& lines, std::string_view name);
Result<Drafts> read_json(const Value& document, std::string_view name);

// Splits a cue into words. Those with no times of their own share out the time in proportion to their lengths.
Result<std::vector<SpokenWord>> words_of(const Draft& draft, Typesetter& typesetter);

// Whether the text has anything but punctuation, symbols and spaces.
bool has_letters(std::string_view text);
bool ends_sentence(std::string_view word);
// Whether the word ends with a comma or a similar mark.
bool ends_clause(std::string_view word);

}  // namespace wm::captions
