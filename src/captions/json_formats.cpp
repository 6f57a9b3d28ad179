// Transcripts in JSON: those of Whisper, WhisperX, whisper.cpp and Remotion, and our own.
#include <algorithm>

#include "captions/draft.hpp"
#include "core/ascii.hpp"

namespace wm::captions {
namespace {

// In a bare list of words, a cue ends with a sentence, at a pause of this many seconds, or after this many words.
constexpr double cue_pause = 0.8;
constexpr int most_in_a_cue = 200;
constexpr std::size_t farthest_token = 64;  // bytes that the search for a token in the text may skip

// A word, a token or a whole segment.
struct Item {
    std::string text{};
    std::optional<double> start{};
    std::optional<double> end{};
    bool is_keyword = false;
    std::optional<bool> follows_space{};
};

std::span<const Value> list_in(const Value& object, std::string_view key) {
    const Value* const list = object.find(key);
    return list != nullptr && list->as<Value::Array>() != nullptr ? *list->as<Value::Array>()
                                                                  : std::span<const Value>();
}

Result<Item> read_item(const std::string& where, const Value& value) {
    if (!value.is_object()) return is_not(where, value, "an object", R"({"text": "Hello", "start": 1.2, "end": 1.6})");
    Item item;
    Status done;
    for (const char* key : {"text", "word"}) {
        read_member(done, where, value, key, item.text, [](std::string_view place, const Value& given) {
            using Text = Result<std::string>;
            if (given.as<double>() != nullptr) return Text(format_number(*given.as<double>()));
            return given.as<std::string>() != nullptr ? Text(*given.as<std::string>())
                                                      : is_not(place, given, "text", "quotes");
        });
    }
    const auto read_time = [&](const Value* object, const char* key, double units, std::optional<double>& time) {
        const Value* const given = object != nullptr ? object->find(key) : nullptr;
        if (!done || given == nullptr || given->is_null()) return;
        // Forced aligners sometimes start a word a little before zero, so negative times are allowed.
        done = store(read_number(member_of(where, key), *given, {-60.0 * units, limits::seconds * units}), time);
        if (done) time = std::max(*time / units, 0.0);
    };
    read_time(&value, "start", 1.0, item.start);
    read_time(&value, "end", 1.0, item.end);
    read_time(&value, "startMs", 1000.0, item.start);
    read_time(&value, "endMs", 1000.0, item.end);
    read_time(value.find("offsets"), "from", 1000.0, item.start);
    read_time(value.find("offsets"), "to", 1000.0, item.end);
    read_member(done, where, value, "keyword", item.is_keyword, read_flag);
    read_member(done, where, value, "space", item.follows_space, read_flag);
    if (!done) return done.error();
    return item;
}

Result<std::vector<Item>> read_items(const std::string& where, std::span<const Value> values) {
    std::vector<Item> items;
    for (const Value& value : values) {
        const std::string place = item_of(where, items.size());
        if (const Status read = store(read_item(place, value), items.emplace_back()); !read) return read.error();
    }
    return items;
}

// Some tools keep the spaces in their words, so that a word with none goes on from the last. Others strip them.
bool holds_spaces(std::span<const Item> items) {
    return std::ranges::any_of(items,
                               [](const Item& item) { return item.text.starts_with(' ') || item.text.ends_with(' '); });
}

void add_word(const Item& word, bool adds_spaces, Draft& draft) {
    if (!draft.text.empty() && word.follows_space.value_or(adds_spaces && are_spaced(draft.text, word.text)))
        draft.text += ' ';
    if (word.start) draft.anchor_here(*word.start);
    if (word.is_keyword)
        draft.keywords.push_back(draft.text.size() + std::min(word.text.find_first_not_of(' '), word.text.size()));
    draft.text += word.text;
    if (word.end) draft.anchor_here(*word.end);
}

// Finds each token in the segment's text. One that is missing is a marker such as [_BEG_], or part of a character.
void time_by_tokens(std::span<const Item> tokens, Draft& draft) {
    std::size_t reached = 0;
    for (const Item& token : tokens) {
        const std::string_view words = ascii::trimmed(token.text);
        const std::size_t found =
            std::string_view(draft.text).substr(reached, words.size() + farthest_token).find(words);
        if (words.empty() || found == std::string_view::npos || !token.start || !token.end) continue;
        draft.anchors.push_back({reached + found, *token.start});
        reached += found + words.size();
        draft.anchors.push_back({reached, *token.end});
    }
}

// A segment with no times of its own takes them from its words.
Status settle_times(const Item& segment, Draft& draft) {
    if ((!segment.start || !segment.end) && draft.anchors.empty())
        return error_at(draft.where, R"(it has no times; give it a "start" and an "end" in seconds)");
    draft.start = segment.start ? *segment.start : draft.anchors.front().time;
    draft.end = segment.end ? *segment.end : draft.anchors.back().time;
    for (const Draft::Anchor& anchor : draft.anchors)
        draft.start = std::min(draft.start, anchor.time), draft.end = std::max(draft.end, anchor.time);
    return {};
}

Result<Draft> read_segment(const std::string& where, const Value& value, bool is_ours) {
    const Result<Item> segment = read_item(where, value);
    if (!segment) return segment.error();
    const auto words = read_items(member_of(where, "words"), list_in(value, "words"));
    if (!words) return words.error();

    Draft draft{where};
    const bool adds_spaces = is_ours || !holds_spaces(*words);
    for (const Item& word : *words) {
        if (is_ours) draft.word_starts.push_back(draft.text.size());
        add_word(word, adds_spaces, draft);
    }
    if (words->empty()) draft.text = segment->text;
    // Whisper's own tokens are only numbers, with no text or times.
    if (const auto tokens = list_in(value, "tokens"); words->empty() && !tokens.empty() && tokens[0].is_object()) {
        const auto items = read_items(member_of(where, "tokens"), tokens);
        if (!items) return items.error();
        time_by_tokens(*items, draft);
    }
    if (const Value* track = value.find("track"); track != nullptr && track->as<std::string>() != nullptr)
        draft.track = *track->as<std::string>();
    if (const Status timed = settle_times(*segment, draft); !timed) return timed.error();
    return draft;
}

Result<Drafts> read_word_list(const std::string& where, std::span<const Value> values) {
    const auto words = read_items(where, values);
    if (!words) return words.error();
    const bool adds_spaces = !holds_spaces(*words);
    Drafts drafts;
    for (int index = 0, count = 0; const Item& word : *words) {
        const Draft* const last = drafts.empty() || drafts.back().anchors.empty() ? nullptr : &drafts.back();
        const bool is_new_word = adds_spaces || word.text.starts_with(' ') || last == nullptr ||
                                 last->text.ends_with(' ') || !are_spaced(last->text, word.text);
        const bool may_end = last != nullptr && word.start && is_new_word;
        if (drafts.empty() || (may_end && (ends_sentence(last->text) || count >= most_in_a_cue ||
                                           *word.start - last->anchors.back().time > cue_pause))) {
            drafts.push_back({item_of(where, index)});
            count = 0;
        }
        add_word(word, adds_spaces, drafts.back());
        ++index, ++count;
    }
    for (Draft& draft : drafts) {
        if (const Status timed = settle_times({}, draft); !timed) return timed.error();
    }
    return drafts;
}

// A list of words beside the segments has no punctuation, so it only gives the segments' own words their times.
Status time_by_word_list(const std::string& where, std::span<const Value> values, Drafts& drafts) {
    const auto words = read_items(where, values);
    if (!words) return words.error();
    auto first = words->begin();
    for (std::size_t index = 0; index < drafts.size(); ++index) {
        const double next = index + 1 < drafts.size() ? drafts[index + 1].start : HUGE_VAL;
        const auto end = std::find_if(first, words->end(), [&](const Item& word) {
            return word.start && (*word.start + word.end.value_or(*word.start)) / 2.0 >= next;
        });
        Draft& draft = drafts[index];
        time_by_tokens({std::exchange(first, end), end}, draft);
        if (Status timed = settle_times({.start = draft.start, .end = draft.end}, draft); !timed) return timed;
    }
    return {};
}

}  // namespace

Result<Drafts> read_json(const Value& document, std::string_view name) {
    const auto within = [&](std::string_view key) { return formatted("{}: {}", name, key); };
    const auto* const bare = document.as<Value::Array>();
    const auto has_words = [](const Value& item) { return item.find("words") != nullptr; };
    if (bare != nullptr && std::ranges::none_of(*bare, has_words)) return read_word_list(within(""), *bare);

    for (const std::string_view key : {"cues", "segments", "transcription"}) {
        const std::span<const Value> segments = bare != nullptr ? *bare : list_in(document, key);
        if (segments.empty()) continue;
        Drafts drafts;
        for (const Value& segment : segments) {
            const std::string where = item_of(within(bare != nullptr ? "" : key), drafts.size());
            const Status read =
                store(read_segment(where, segment, bare == nullptr && key == "cues"), drafts.emplace_back());
            if (!read) return read.error();
        }
        const Status timed = std::ranges::any_of(segments, has_words)
                                 ? Status()
                                 : time_by_word_list(within("words"), list_in(document, "words"), drafts);
        if (!timed) return timed.error();
        return drafts;
    }
    if (!list_in(document, "words").empty()) return read_word_list(within("words"), list_in(document, "words"));
    for (const std::string_view key : {"cues", "segments", "transcription", "words"}) {
        if (document.find(key) != nullptr) return Drafts();
    }
    return error_at(name,
                    R"(it has no "segments", "words" or "cues"; use the JSON that Whisper writes, with its times)");
}

}  // namespace wm::captions
