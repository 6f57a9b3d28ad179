#include "captions/paging.hpp"

#include <algorithm>

#include "captions/draft.hpp"
#include "core/ascii.hpp"
#include "typeset/phrases.hpp"
#include "typeset/writing.hpp"

namespace wm::captions {
namespace {

// Seconds.
constexpr double long_pause = 0.8;  // a page always ends at a pause this long
constexpr double bridged_pause = 0.35;
constexpr double afterglow = 0.12;      // how long a word stays highlighted before a longer pause
constexpr double flashing_page = 0.12;  // a page this brief cannot be read at all
constexpr double hurried_page = 0.7;
constexpr double long_page = 7.0;

constexpr std::size_t most_words = 60;  // on a page
constexpr int most_lines = 4;

// The layout with the least total cost is chosen. These are the costs of a break at each kind of place.
constexpr float after_sentence = 0.0F;
constexpr float after_clause = 0.4F;
constexpr float before_phrase = 1.0F;
constexpr float between_words = 2.0F;
constexpr float within_phrase = 4.5F;
// These are the other costs of a layout.
constexpr float of_a_page = 1.0F;
constexpr float of_a_further_line = 0.55F;
constexpr float of_a_sentence_ending_within = 2.5F;
constexpr float of_a_lone_word = 1.5F;
constexpr float of_a_word_too_many = 16.0F;

// Articles, prepositions and conjunctions, which belong with what follows: English, French, Spanish, Portuguese,
// Italian, German, Dutch and Russian ones.
bool leads_phrase(std::string_view word) {
    constexpr std::string_view words =
        " a an the of to in on at by for from with into about and or but if as than that which who when because while "
        "how what where"
        " my your our his their its mr. mrs. ms. dr. le la les un une du de des à au aux et ou mais dans pour avec sur"
        " que qui el los las una y en con por para del al o os um uma e em da il lo gli di che per der die das den dem"
        " ein eine und oder aber mit von zu im für auf het een van и в на с к о по но что ";
    return word.size() < 9 && words.find(formatted(" {} ", ascii::lower_case(word))) != std::string_view::npos;
}

// A word, with what it costs to break before it.
struct Slot {
    const SpokenWord* word = nullptr;
    const Subtitle* cue = nullptr;
    double left = 0.0;  // its position if all the words were on one line
    double right = 0.0;
    float weight = 1.0F;  // how many words it counts as
    float cost = 0.0F;
    bool begins_page = false;
    bool begins_line = false;  // a new speaker starts here
};

// For each word, whether it is within a Japanese phrase that began earlier.
std::vector<bool> within_japanese_phrases(const Subtitle& cue) {
    std::vector<char32_t> codes;
    std::vector<std::size_t> firsts;
    for (const SpokenWord& word : cue.words) {
        firsts.push_back(codes.size());
        for (const std::string_view character : characters_of(word.text)) codes.push_back(text::first_code(character));
    }
    std::vector<bool> within(firsts.size());
    if (std::ranges::none_of(codes, text::is_kana)) return within;
    const std::vector<bool> starts = text::phrase_starts(codes);
    for (std::size_t index = 1; index < firsts.size(); ++index) within[index] = !starts[firsts[index]];
    return within;
}

float break_cost(const SpokenWord& before, const SpokenWord& word, bool is_within_phrase) {
    float cost = leads_phrase(word.text) ? before_phrase : between_words;
    if (leads_phrase(before.text) || (is_within_phrase && !word.follows_space)) {
        cost = within_phrase;
    } else if (ends_sentence(before.text)) {
        cost = after_sentence;
    } else if (ends_clause(before.text) || (word.follows_space && !are_spaced(before.text, before.text))) {
        cost = after_clause;
    }
    // A speaker's pause is as good as a comma.
    return std::lerp(cost, std::min(cost, after_clause),
                     smoothstep(0.08F, 0.4F, static_cast<float>(word.start - before.end)));
}

std::vector<Slot> slots_of(std::span<const Subtitle> cues, const PageFormat& format) {
    std::vector<Slot> slots;
    for (const Subtitle& cue : cues) {
        const std::vector<bool> within = within_japanese_phrases(cue);
        for (std::size_t index = 0; index < cue.words.size(); ++index) {
            const SpokenWord& word = cue.words[index];
            Slot slot{.word = &word, .cue = &cue, .begins_page = slots.empty()};
            if (const Slot* const last = slots.empty() ? nullptr : &slots.back()) {
                slot.left = last->right + (word.follows_space ? format.space : 0.0F);
                slot.cost = break_cost(*last->word, word, within[index]);
                // Cues stay apart, unless the file has one for each word.
                const bool is_new_cue = index == 0 && (cue.words.size() > 1 || last->cue->words.size() > 1);
                slot.begins_page =
                    (is_new_cue && cue.start > last->cue->start) || word.start - last->word->end >= long_pause;
                slot.begins_line = slot.cost == after_sentence && !has_letters(word.text.substr(0, 1)) &&
                                   std::u32string_view(U"-–—>").find(text::first_code(word.text)) != std::string::npos;
            }
            // A Chinese or Japanese word has two or three characters, though each may have a time of its own.
            if (text::is_east_asian(text::first_code(word.text)) && !are_spaced(word.text, word.text))
                slot.weight = std::min(0.4F * static_cast<float>(count_characters(word.text)), 1.0F);
            slot.right = slot.left + format.width_of(word.text);
            slots.push_back(slot);
        }
    }
    return slots;
}

// The words between two forced page breaks.
class Run {
  public:
    Run(std::span<const Slot> slots, const PageFormat& format) : slots_(slots), format_(format) {}

    void add_pages(std::vector<Page>& pages) const {
        const std::size_t count = slots_.size();
        std::vector<float> costs(count + 1, 0.0F);  // of all that follows, if a page begins here
        std::vector<Layout> chosen(count);
        for (std::size_t first = count; first-- > 0;) {
            costs[first] = HUGE_VALF;
            for (const Layout& layout : layouts_from(first)) {
                const float cost = layout.cost + page_cost(first, layout.end()) + costs[layout.end()];
                if (cost >= costs[first]) continue;
                costs[first] = cost;
                chosen[first] = layout;
            }
        }
        for (std::size_t first = 0; first < count; first = chosen[first].end())
            pages.push_back(page(first, chosen[first]));
    }

  private:
    struct Layout {
        std::array<std::size_t, most_lines> ends{};  // of each line
        int lines = 0;
        float cost = 0.0F;  // of its line breaks, and of the lines' slack

        std::size_t end() const { return ends[lines - 1]; }
    };

    float allowed_words() const { return static_cast<float>(format_.words.value_or(most_words)); }
    float width_of(std::size_t first, std::size_t end) const {
        return static_cast<float>(slots_[end - 1].right - slots_[first].left);
    }

    // For each number of lines and each last word, the best way to break them. Squares of widths favour even lines.
    std::vector<Layout> layouts_from(std::size_t first) const {
        std::size_t limit = first;
        for (float words = 0.0F; limit < std::min(first + most_words, slots_.size()) && words < allowed_words() + 2.0F;)
            words += slots_[limit++].weight;
        std::vector<Layout> all{{}};
        for (std::size_t from = 0, to = 1, line = 0; line < std::size_t(format_.lines);
             ++line, from = std::exchange(to, all.size())) {
            std::vector<Layout> best(limit - first);
            for (std::size_t index = from; index < to; ++index) add_line(all[index], first, best);
            std::ranges::copy_if(best, std::back_inserter(all), [](const Layout& one) { return one.lines > 0; });
        }
        all.erase(all.begin());
        return all;
    }

    void add_line(const Layout& above, std::size_t first, std::span<Layout> best) const {
        const std::size_t begin = above.lines == 0 ? first : above.end();
        for (std::size_t end = begin + 1; end <= first + best.size(); ++end) {
            const float share = width_of(begin, end) / format_.width;
            if (end > begin + 1 && (share > 1.0F || slots_[end - 1].begins_line)) break;
            Layout layout = above;
            layout.ends[layout.lines++] = end;
            layout.cost += std::min(share * share, 1.0F);
            if (above.lines > 0) {
                const float upper =
                    width_of(above.lines > 1 ? above.ends[above.lines - 2] : first, begin) / format_.width;
                layout.cost += of_a_further_line + 0.4F * slots_[begin].cost +
                               2.0F * std::min(std::abs(upper - share), 1.0F) * std::abs(upper - share);
            }
            Layout& known = best[end - first - 1];
            if (known.lines == 0 || layout.cost < known.cost) known = layout;
        }
    }

    float page_cost(std::size_t first, std::size_t end) const {
        const bool is_last = end == slots_.size();
        const double seconds =
            (is_last ? slots_.back().word->end : slots_[end].word->start) - slots_[first].word->start;
        float words = slots_[first].weight;
        float cost = of_a_page + (is_last ? 0.0F : slots_[end].cost);
        for (const Slot& slot : slots_.subspan(first + 1, end - first - 1)) {
            cost += slot.cost == after_sentence ? of_a_sentence_ending_within : 0.0F;
            words += slot.weight;
        }
        // Squaring the fullness favours pages of similar lengths.
        const float fullness = words / allowed_words();
        cost += fullness * fullness + (words <= 1.0F ? of_a_lone_word : 0.0F);
        cost += of_a_word_too_many * std::max(words - allowed_words() - 0.25F, 0.0F);
        cost += seconds < flashing_page ? 2.0F * of_a_word_too_many : 0.0F;
        return cost + static_cast<float>(3.0 * std::max(1.0 - seconds / hurried_page, 0.0) +
                                         std::clamp(0.5 * (seconds - long_page), 0.0, 4.0));
    }

    Page page(std::size_t first, const Layout& layout) const {
        const Slot& last = slots_[layout.end() - 1];
        // A subtitle keeps its own times, where they go beyond those of its words.
        Page page{{},
                  {},
                  0.0F,
                  slots_[first].word == slots_[first].cue->words.data() ? slots_[first].cue->start
                                                                        : slots_[first].word->start,
                  last.word == &last.cue->words.back() ? last.cue->end : last.word->end};
        // Each line is a paragraph to the typesetter, so one that begins with a Latin word needs to be told its
        // direction.
        const bool is_leftward = text::begins_right_to_left(slots_[first].cue->words.front().text);
        std::size_t at = first;
        for (const std::size_t end : std::span(layout.ends).first(layout.lines)) {
            page.width = std::max(page.width, width_of(at, end));
            for (const std::size_t begin = at; at < end; ++at) {
                const SpokenWord& word = *slots_[at].word;
                if (at > first) page.text += at == begin ? "\n" : (word.follows_space ? " " : "");
                if (at == begin && is_leftward && !text::begins_right_to_left(word.text)) page.text += "\u200F";
                const double next = at + 1 < slots_.size() ? slots_[at + 1].word->start : HUGE_VAL;
                page.words.push_back({page.text.size(), page.text.size() + word.text.size(), word.start,
                                      next - word.end < bridged_pause ? next : word.end + afterglow, word.is_keyword});
                page.text += word.text;
            }
        }
        return page;
    }

    std::span<const Slot> slots_;
    const PageFormat& format_;
};

}  // namespace

std::vector<Page> pages_of(std::span<const Subtitle> cues, const PageFormat& format) {
    const std::vector<Slot> slots = slots_of(cues, format);
    std::vector<Page> pages;
    for (auto first = slots.begin(); first != slots.end();) {
        const auto end = std::find_if(first + 1, slots.end(), [](const Slot& slot) { return slot.begins_page; });
        Run({std::exchange(first, end), end}, format).add_pages(pages);
    }
    return pages;
}

}  // namespace wm::captions
