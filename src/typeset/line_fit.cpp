#include "typeset/line_fit.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "typeset/phrases.hpp"
#include "typeset/writing.hpp"

namespace wm::text {
namespace {

constexpr float least_gap = 0.04F;  // between the ink of one line and the next

// Each of the first few line breaks is used only if it makes the text this much larger. Later ones need no gain, since
// the text is a paragraph by then and one more line could never gain so much.
constexpr float gain_per_wrap = 1.25F;
constexpr int costly_wraps = 3;

// A word is broken only if it is long, the text would be tiny, and breaking it gains a lot.
constexpr double long_word = 12.0;  // some 20 letters
constexpr float tiny_em = 0.03F;    // canvas units
constexpr float gain_for_broken_word = 1.5F;
constexpr double least_broken_line = 7.5;  // shorter parts of a word would read as words of their own

// Japanese and Korean may break between any two letters, but read better where a phrase ends.
constexpr float gain_for_broken_phrase = 2.2F;

// Pieces that stay together, with the spaces after them. It always has ink.
struct Word {
    std::size_t begin = 0;
    std::size_t end = 0;
    int paragraph = 0;
    double from = 0.0;  // its ink, along the text in reading order
    double to = 0.0;
    Rect ink;                // only y and height count
    bool continues = false;  // it is a later part of a long word
    float size = 1.0F;       // of its largest piece
};

// One for each piece that has ink.
std::vector<Word> letters_of(std::span<const Piece> pieces) {
    std::vector<Word> letters;
    double pen = 0.0;
    std::size_t begin = 0;
    bool starts_word = true;
    for (std::size_t n = 0; n < pieces.size(); ++n) {
        const Piece& piece = pieces[n];
        if (n > 0 && piece.paragraph != pieces[n - 1].paragraph) {
            begin = n;
            starts_word = true;
        }
        starts_word = starts_word || piece.starts_word;
        if (has_ink(piece.ink)) {
            const double from = pen + (piece.right_to_left ? piece.advance - piece.ink.right() : piece.ink.x);
            letters.push_back(
                {begin, n, piece.paragraph, from, from + piece.ink.width, piece.ink, !starts_word, piece.size});
            starts_word = false;
        }
        if (!letters.empty() && letters.back().paragraph == piece.paragraph) begin = letters.back().end = n + 1;
        pen += piece.advance;
    }
    return letters;
}

Word joined(std::span<const Word> words) {
    Word whole = words.front();
    for (const Word& word : words) {
        whole.end = word.end;
        whole.from = std::min(whole.from, word.from);
        whole.to = std::max(whole.to, word.to);
        whole.ink = united(whole.ink, word.ink);
        whole.size = std::max(whole.size, word.size);
    }
    return whole;
}

// A word wider than `widest_whole` is left as its letters.
std::vector<Word> words_of(std::span<const Word> letters, double widest_whole) {
    std::vector<Word> words;
    for (auto first = letters.begin(); first != letters.end();) {
        const auto last =
            std::find_if_not(first + 1, letters.end(), [](const Word& letter) { return letter.continues; });
        if (const Word word = joined({first, last}); word.to - word.from <= widest_whole) {
            words.push_back(word);
        } else {
            words.insert(words.end(), first, last);
        }
        first = last;
    }
    return words;
}

// Korean phrases end at spaces.
bool continues_korean(char32_t before, char32_t code) {
    return is_hangul(code) && (is_hangul(before) || (before >= '0' && before <= '9'));
}

// Each word `continues` if it is a later part of a phrase.
std::vector<Word> with_phrases_marked(std::vector<Word> words, std::span<const Piece> pieces) {
    std::vector<char32_t> codes;
    for (const Piece& piece : pieces) codes.push_back(first_code(piece.text));
    const std::vector<bool> starts = std::ranges::any_of(codes, is_kana) ? phrase_starts(codes) : std::vector<bool>();
    for (std::size_t n = 1; n < words.size(); ++n) {
        const std::size_t first = words[n].begin;
        const bool continues_japanese = !starts.empty() && !starts[first] && has_ink(pieces[first - 1].ink) &&
                                        (is_east_asian(codes[first - 1]) || is_east_asian(codes[first]));
        words[n].continues = words[n].paragraph == words[n - 1].paragraph &&
                             (continues_japanese || continues_korean(codes[first - 1], codes[first]));
    }
    return words;
}

// Of a row that comes this many line breaks after another. As in CSS, each has half of its own leading on either side.
float depth_after(const Row& above, int breaks, float size) {
    constexpr float middle = 0.3F;  // pitches from a baseline up to the middle of its line
    return above.depth + static_cast<float>(breaks) * (above.size + size) / 2.0F + middle * (size - above.size);
}

// The first word of each line.
using Starts = std::vector<std::size_t>;

struct Wrapping {
    std::vector<Row> rows;
    double width = 0.0;  // the line width that was allowed
    float em = 0.0F;     // the largest that fits
};

class Wrapper {
  public:
    // `largest` tries no measure under `narrowest`.
    Wrapper(std::vector<Word> words, const TextRequest& request, double narrowest)
        : words_(std::move(words)), request_(&request), narrowest_(narrowest) {
        for (const Word& word : words_) narrowest_ = std::max(narrowest_, word.to - word.from);
        const Word all = joined(words_);
        widest_ = all.to - all.from;
    }

    std::size_t count() const { return words_.size(); }

    // Wraps the text into as few lines as this width allows.
    Wrapping wrapped(double width) const { return measured(filled(width), width); }

    Wrapping largest(float gain) const {
        const std::size_t fewest = filled(widest_).size();
        // Finds the width below which the box's height limits the font size, and above which its width does.
        const double snug = narrowest_where([&](double width) {
            const Wrapping wrapping = wrapped(width);
            const Rect ink = ink_of(wrapping.rows, pitch_of(wrapping.rows, request_->style.line_height));
            const Vec2 padding = request_->padding * 2.0F;
            return (width + padding.x) * request_->box.height >= (ink.height + padding.y) * request_->box.width;
        });
        const std::size_t snug_lines = filled(snug).size();

        Wrapping best = wrapped(widest_);
        float best_score = best.em;
        for (std::size_t lines = fewest + 1; lines <= snug_lines + 1; ++lines) {
            if (lines > fewest + costly_wraps) lines = std::max(lines, snug_lines - 1);
            Wrapping wrapping = wrapped(narrowest_where([&](double width) { return filled(width).size() <= lines; }));
            const int wraps = std::min(static_cast<int>(wrapping.rows.size() - fewest), costly_wraps);
            if (const float score = wrapping.em / std::pow(gain, static_cast<float>(wraps)); score > best_score) {
                best_score = score;
                best = std::move(wrapping);
            }
        }
        return best;
    }

    // The same number of lines, as even in length as they can be, unless that would cost size.
    std::vector<Row> balanced(Wrapping wrapping) const {
        if (wrapping.rows.size() == filled(widest_).size()) return std::move(wrapping.rows);
        Wrapping even = measured(evened(wrapping.width), wrapping.width);
        // Other breaks may bring a descender over an accent, and so open the lines a little.
        const float needed = request_->em && wrapping.em >= *request_->em ? *request_->em : 0.95F * wrapping.em;
        return std::move(even.em >= needed ? even.rows : wrapping.rows);
    }

  private:
    bool fits(std::size_t first, std::size_t last, double width) const {
        return first == last ||
               (words_[first].paragraph == words_[last].paragraph && words_[last].to - words_[first].from <= width);
    }

    Starts filled(double width) const {
        Starts starts{0};
        for (std::size_t n = 1; n < words_.size(); ++n) {
            if (!fits(starts.back(), n, width)) starts.push_back(n);
        }
        return starts;
    }

    // The fewest lines, then the fewest broken words, then the least sum of squared slack.
    Starts evened(double width) const {
        using Cost = std::tuple<int, int, double>;
        const std::size_t count = words_.size();
        std::vector<Cost> cost(count + 1);  // of all that follows, if a line starts here
        std::vector<std::size_t> next(count);
        for (std::size_t first = count; first-- > 0;) {
            cost[first] = {std::numeric_limits<int>::max(), 0, 0.0};
            for (std::size_t last = first; last < count && fits(first, last, width); ++last) {
                const auto [lines, broken, squares] = cost[last + 1];
                const double slack = width - (words_[last].to - words_[first].from);
                const Cost total{lines + 1, broken + (words_[first].continues ? 1 : 0), squares + slack * slack};
                if (total <= cost[first]) {
                    cost[first] = total;
                    next[first] = last + 1;
                }
            }
        }
        Starts starts;
        for (std::size_t first = 0; first < count; first = next[first]) starts.push_back(first);
        return starts;
    }

    Wrapping measured(const Starts& starts, double width) const {
        std::vector<Row> rows;
        for (std::size_t n = 0; n < starts.size(); ++n) {
            const std::size_t end = n + 1 < starts.size() ? starts[n + 1] : words_.size();
            const Word line = joined(std::span(words_).subspan(starts[n], end - starts[n]));
            const int breaks = n == 0 ? 0 : std::max(line.paragraph - words_[starts[n] - 1].paragraph, 1);
            const float depth = n == 0 ? 0.0F : depth_after(rows.back(), breaks, line.size);
            const Rect ink{0.0F, line.ink.y, static_cast<float>(line.to - line.from), line.ink.height};
            rows.push_back({line.begin, line.end, depth, ink, line.size});
        }
        const float em = em_to_fit(ink_of(rows, pitch_of(rows, request_->style.line_height)), *request_);
        return {std::move(rows), width, em};
    }

    // `holds` must go on holding at every greater width.
    template <typename Condition>
    double narrowest_where(Condition holds) const {
        double low = narrowest_;
        double high = widest_;
        while (high > low * 1.0005) {
            const double middle = std::sqrt(low * high);
            (holds(middle) ? high : low) = middle;
        }
        return high;
    }

    std::vector<Word> words_;
    const TextRequest* request_;
    double narrowest_;
    double widest_ = 0.0;
};

// The width of a line at the size that was asked for.
double measure_of(const TextRequest& request) {
    return request.em ? request.box.width / *request.em - 2.0F * request.padding.x : 0.0;
}

Wrapping fitted(const Wrapper& wrapper, const TextRequest& request) {
    if (!request.em) return wrapper.largest(gain_per_wrap);
    Wrapping asked = wrapper.wrapped(measure_of(request));
    // If the text is still smaller than was asked for, any gain in size is worth another line.
    return asked.em >= *request.em ? std::move(asked) : wrapper.largest(1.0F);
}

}  // namespace

float pitch_of(std::span<const Row> rows, float line_height) {
    if (line_height < 1.0F) return line_height;
    float pitch = line_height;
    for (std::size_t n = 1; n < rows.size(); ++n) {
        const float needed = rows[n - 1].ink.bottom() + least_gap - rows[n].ink.y;
        pitch = std::max(pitch, needed / (rows[n].depth - rows[n - 1].depth));
    }
    return pitch;
}

Rect ink_of(std::span<const Row> rows, float pitch) {
    Rect ink;
    for (const Row& row : rows) {
        ink = united(ink, moved(row.ink, {-row.ink.x, pitch * row.depth}));
    }
    return ink;
}

std::vector<Row> break_lines(std::span<const Piece> pieces, const TextRequest& request) {
    const std::vector<Word> letters = letters_of(pieces);
    if (letters.empty()) return {};

    constexpr double endless = std::numeric_limits<double>::infinity();
    const std::vector<Word> words = with_phrases_marked(words_of(letters, endless), pieces);
    const float most = request.em.value_or(std::numeric_limits<float>::infinity());
    Wrapper wrapper(words_of(words, endless), request, 0.0);
    Wrapping best = fitted(wrapper, request);
    const auto try_finer = [&](std::vector<Word> parts, float gain, double narrowest) {
        if (parts.size() == wrapper.count()) return;
        Wrapper finer(std::move(parts), request, narrowest);
        Wrapping wrapping = fitted(finer, request);
        if (wrapping.em < gain * best.em) return;
        wrapper = std::move(finer);
        best = std::move(wrapping);
    };
    // At a given size, a phrase is broken where it is wider than the box.
    if (best.em < most)
        try_finer(words_of(words, measure_of(request)), request.em ? 1.0F : gain_for_broken_phrase, 0.0);
    if (best.em < std::min(tiny_em, most / gain_for_broken_word)) {
        try_finer(words_of(letters, long_word), gain_for_broken_word, request.em ? 0.0 : least_broken_line);
    }
    return wrapper.balanced(std::move(best));
}

}  // namespace wm::text
