// Divides a cue into words, and gives each its times.
#include <algorithm>

#include "captions/draft.hpp"
#include "core/passages.hpp"
#include "typeset/phrases.hpp"
#include "typeset/writing.hpp"

namespace wm::captions {
namespace {

using text::first_code;

// A piece of a Chinese or Japanese line that the file has timed stays one word, up to this many characters.
constexpr std::size_t longest_timed_part = 6;

bool is_among(char32_t code, std::u32string_view codes) { return codes.find(code) != std::u32string_view::npos; }
bool is_gap(char32_t code) { return is_among(code, U" \t\n\r\u00A0\u202F\u3000\u200B\u2028\u2029"); }
bool is_accent(char32_t code) { return code >= 0x300 && code <= 0x36F; }
bool is_chinese_or_japanese(char32_t code) { return text::is_east_asian(code) && !text::is_hangul(code); }
bool is_unspaced(char32_t code) { return is_chinese_or_japanese(code) || text::needs_dictionary(code); }
bool opens(char32_t code) { return is_among(code, U"([{«‹„“‘¿¡「『（【〈《"); }
bool closes(char32_t code) { return is_among(code, U"\"')]}»›”’」』）】〉》♪") || is_gap(code); }

// The last character before any closing quotes and brackets.
char32_t final_mark(std::string_view word) {
    while (!word.empty()) {
        const Character last = last_character(word);
        if (!closes(last.code)) return last.code;
        word.remove_suffix(last.bytes);
    }
    return 0;
}

class Divider {
  public:
    explicit Divider(const Draft& draft) : draft_(draft) {
        for (std::size_t byte = 0; const std::string_view character : characters_of(draft.text)) {
            const char32_t code = codes_.emplace_back(first_code(character));
            bytes_.push_back(std::exchange(byte, byte + character.size()));
            lengths_.push_back(lengths_.back() +
                               (is_gap(code) || is_accent(code) ? 0 : text::length_in_letters(character)));
        }
        bytes_.push_back(draft.text.size());
        begins_.resize(bytes_.size());
        anchors_.push_back({0, draft.start});
        for (const auto [byte, time] : draft.anchors)
            anchors_.push_back({lengths_[character_at(byte)], std::clamp(time, anchors_.back().second, draft.end)});
        anchors_.push_back({lengths_.back(), draft.end});
    }

    Result<std::vector<SpokenWord>> words(Typesetter& typesetter) {
        for (const std::size_t byte : draft_.word_starts) begins_[character_at(byte)] = true;
        if (draft_.word_starts.empty()) {
            for (std::size_t at = 1; at < codes_.size(); ++at)
                begins_[at] = is_gap(codes_[at - 1]) && !is_gap(codes_[at]);
            divide_chinese_and_japanese();
            if (const Status divided = divide_by_dictionary(typesetter); !divided) return divided.error();
            attach_punctuation();
        }
        std::vector<SpokenWord> words;
        for (std::size_t first = 0, end = 0; first < codes_.size(); first = end) {
            end = next_word(first);
            Result<SpokenWord> word = word_in(first, end);
            if (!word) return word.error();
            if (!word->text.empty()) words.push_back(std::move(*word));
        }
        if (!words.empty()) words.front().follows_space = true;
        return words;
    }

  private:
    std::size_t character_at(std::size_t byte) const { return std::ranges::lower_bound(bytes_, byte) - bytes_.begin(); }
    std::string_view text_in(std::size_t first, std::size_t end) const {
        return std::string_view(draft_.text).substr(bytes_[first], bytes_[end] - bytes_[first]);
    }
    std::size_t next_word(std::size_t at) const {
        for (++at; at < codes_.size() && !begins_[at];) ++at;
        return at;
    }

    // Starts a word wherever the file gives a time, and otherwise at each Japanese phrase or Chinese character.
    void divide_chinese_and_japanese() {
        if (std::ranges::none_of(codes_, is_chinese_or_japanese)) return;
        const bool is_japanese = std::ranges::any_of(codes_, text::is_kana);
        const std::vector<bool> phrases = is_japanese ? text::phrase_starts(codes_) : std::vector<bool>();
        std::vector<std::size_t> ends;
        for (const Draft::Anchor& anchor : draft_.anchors) ends.push_back(character_at(anchor.byte));
        ends.push_back(codes_.size());
        for (std::size_t first = 0; const std::size_t end : ends) {
            const bool stays_whole = !draft_.anchors.empty() && end - first <= longest_timed_part;
            for (std::size_t at = std::max<std::size_t>(first, 1); at < end; ++at) {
                const bool may_part = is_chinese_or_japanese(codes_[at]) || is_chinese_or_japanese(codes_[at - 1]);
                if (may_part && !is_gap(codes_[at]) && (at == first || (!stays_whole && (!is_japanese || phrases[at]))))
                    begins_[at] = true;
            }
            first = end;
        }
    }

    // A recogniser's pieces of Thai may part a letter from its vowel, so only the dictionary counts.
    Status divide_by_dictionary(Typesetter& typesetter) {
        if (std::ranges::none_of(codes_, text::needs_dictionary)) return {};
        constexpr float endless = 1e5F;
        const auto shape = typesetter.set({draft_.text, {"Manrope"}, {0.0F, 0.0F, endless, endless}, {}, 1.0F});
        if (!shape) return shape.error();
        for (const Cluster& cluster : (*shape)->clusters) {
            if (cluster.starts_word && text::needs_dictionary(first_code(cluster.text)))
                begins_[std::min(character_at(cluster.byte), codes_.size())] = true;
        }
        return {};
    }

    // A mark that stands alone goes with the word before it, or with the next if it opens something.
    void attach_punctuation() {
        bool has_word = false;
        for (std::size_t first = 0, end = 0; first < codes_.size(); first = end) {
            end = next_word(first);
            if (has_letters(text_in(first, end))) {
                has_word = true;
                continue;
            }
            const bool is_new_speaker = is_among(codes_[first], U"-–—>") &&
                                        ends_sentence(text_in(first - std::min<std::size_t>(first, 4), first));
            const bool leads = !has_word || opens(codes_[first]) || is_new_speaker;
            begins_[leads && end < codes_.size() ? end : first] = false;
        }
    }

    // Where two anchors have one place, a word ends at the earlier and the next begins at the later.
    double time_at(std::size_t character, bool is_end) const {
        const std::size_t length = lengths_[character];
        const auto after = std::partition_point(anchors_.begin() + 1, anchors_.end() - 1, [&](const auto& anchor) {
            return is_end ? anchor.first < length : anchor.first <= length;
        });
        const auto [from, start] = *(after - 1);
        const double share =
            static_cast<double>(length - from) / std::max(static_cast<double>(after->first - from), 1.0);
        return start + share * (after->second - start);
    }

    Result<SpokenWord> word_in(std::size_t first, std::size_t end) const {
        const bool follows_space = is_gap(codes_[first]) || (first > 0 && is_gap(codes_[first - 1]));
        std::string joined;
        for (std::size_t at = first; at < end; ++at) {
            if (!is_gap(codes_[at]) || !joined.ends_with(' ')) joined += is_gap(codes_[at]) ? " " : text_in(at, at + 1);
        }
        Result<std::string> clean = clean_text(draft_.where, joined);
        if (!clean) return clean.error();
        std::ranges::replace(*clean, '\n', ' ');
        const auto keyword = std::ranges::lower_bound(draft_.keywords, bytes_[first]);
        return SpokenWord{std::move(*clean), time_at(first, false), time_at(end, true), follows_space,
                          keyword != draft_.keywords.end() && *keyword < bytes_[end]};
    }

    const Draft& draft_;
    // These have an entry for each character. All but `codes_` have one more, for the end of the text.
    std::vector<char32_t> codes_;
    std::vector<std::size_t> bytes_;
    std::vector<std::size_t> lengths_{0};                  // the letters that come before it, not counting spaces
    std::vector<bool> begins_;                             // whether a word begins at it
    std::vector<std::pair<std::size_t, double>> anchors_;  // a length and a time
};

}  // namespace

bool has_letters(std::string_view text) { return text::has_any(text, text::is_letter); }
bool ends_sentence(std::string_view word) { return is_among(final_mark(word), U".?!…。？！؟۔।"); }
bool ends_clause(std::string_view word) { return is_among(final_mark(word), U",;:–—、，；：،؛"); }

bool are_spaced(std::string_view before, std::string_view after) {
    return !is_unspaced(last_character(before).code) && !is_unspaced(first_code(after));
}

Result<std::vector<SpokenWord>> words_of(const Draft& draft, Typesetter& typesetter) {
    if (count_characters(draft.text) > limits::characters)
        return error_at(draft.where, "the cue has more than the limit of {} characters; split it", limits::characters);
    return Divider(draft).words(typesetter);
}

}  // namespace wm::captions
