// Subtitles and transcripts, and the pages that are made of them.
#include "captions/keywords.hpp"
#include "captions/paging.hpp"
#include "core/passages.hpp"
#include "fuzz/fuzz.hpp"
#include "platform/json.hpp"

namespace wm {
namespace {

using namespace captions;

// It finds no words in Thai.
struct NoTypesetter : Typesetter {
    struct Empty : Shape {
        Coverage draw(Rect /*area*/, Size /*pixels*/, std::optional<int> /*cluster*/) const override { return {}; }
    };

    Result<std::shared_ptr<const Shape>> set(const TextRequest& /*request*/) override {
        return std::shared_ptr<const Shape>(std::make_shared<Empty>());
    }
    std::string in_capitals(const std::string& text) override { return text; }
    std::vector<std::string> take_warnings() override { return {}; }
};

void check_lane(std::vector<Subtitle> cues, int lane) {
    std::erase_if(cues, [&](const Subtitle& cue) { return cue.lane != lane; });
    std::size_t words = 0;
    for (double time = 0.0; const Subtitle& cue : cues) {
        check(cue.start >= time && !cue.words.empty(), "the cues of a lane have words, and do not overlap");
        for (time = cue.start; const SpokenWord& word : cue.words) {
            check(word.start >= time && word.end >= word.start && word.end <= cue.end, "words are in order");
            const auto clean = clean_text("word", word.text);
            check(clean && *clean == word.text && word.text.find('\n') == std::string::npos, "a word is clean");
            time = word.start;
            ++words;
        }
        time = cue.end;
    }
    const auto width_of = [](const std::string& word) { return static_cast<float>(word.size()); };
    for (const Page& page : pages_of(cues, {12.0F, 2, 3, 1.0F, width_of})) words -= page.words.size();
    check(words == 0 && !cues.empty(), "every word is on one page");
}

}  // namespace

void try_input(std::string_view bytes) {
    if (!is_utf8(bytes)) return;
    NoTypesetter typesetter;
    const Result<Value> document = is_json(bytes) ? parse_json(bytes, "file") : Value();
    if (!document) return;
    auto transcript =
        is_json(bytes) ? read_transcript(*document, "file", typesetter) : read_transcript(bytes, "file", typesetter);
    if (!accepted(transcript)) return;
    const std::vector<std::string> keywords{transcript->cues.back().words.back().text, "!"};
    mark_keywords(transcript->cues, keywords, typesetter);
    for (int lane = 0; lane < transcript->lanes; ++lane) check_lane(transcript->cues, lane);
    check(static_cast<bool>(read_transcript(to_value(*transcript), "file", typesetter)), "what is printed can be read");
}

}  // namespace wm
