#include "captions/keywords.hpp"

#include <algorithm>

#include "typeset/writing.hpp"

namespace wm::captions {
namespace {

// The words' letters in capitals, for comparing. In scripts with spaces, each word has a space on both sides.
std::string folded(const std::string& words, Typesetter& typesetter) {
    const std::string capitals = typesetter.in_capitals(words);
    std::string letters;
    bool is_in_word = false;
    for (const std::string_view character : characters_of(capitals)) {
        const bool is_letter = text::is_letter(text::first_code(character));
        const bool is_spaced = is_letter && are_spaced(character, character);
        if (std::exchange(is_in_word, is_spaced) != is_spaced) letters += ' ';
        if (is_letter) letters += character;
    }
    return is_in_word ? letters + ' ' : letters;
}

}  // namespace

std::vector<std::string> mark_keywords(std::span<Subtitle> cues, std::span<const std::string> keywords,
                                       Typesetter& typesetter) {
    if (keywords.empty()) return {};
    std::string all;
    std::vector<std::pair<std::size_t, SpokenWord*>> ends;
    for (Subtitle& cue : cues) {
        for (SpokenWord& word : cue.words) ends.emplace_back(all.append(folded(word.text, typesetter)).size(), &word);
    }
    std::vector<std::string> unsaid;
    for (const std::string& keyword : keywords) {
        const std::string wanted = folded(keyword, typesetter);
        std::size_t at = wanted.empty() ? std::string::npos : all.find(wanted);
        if (at == std::string::npos) unsaid.push_back(keyword);
        for (; at != std::string::npos; at = all.find(wanted, at + wanted.size())) {
            auto word = std::ranges::upper_bound(ends, at, {}, &std::pair<std::size_t, SpokenWord*>::first);
            do {
                word->second->is_keyword = true;
            } while ((word++)->first < at + wanted.size());
        }
    }
    return unsaid;
}

}  // namespace wm::captions
