#include "core/passages.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/reading.hpp"
#include "core/utf8.hpp"
#include "core/wording.hpp"

namespace wm {
namespace {

constexpr char32_t byte_order_mark = 0xFEFF;

constexpr bool between(char32_t code, char32_t first, char32_t last) { return code >= first && code <= last; }

// Line feed to carriage return, next line, and the line and paragraph separators.
constexpr bool is_line_break(char32_t code) {
    return between(code, '\n', '\r') || code == 0x85 || between(code, 0x2028, 0x2029);
}

constexpr bool is_space(char32_t code) {
    return code == ' ' || code == '\t' || code == 0xA0 || code == 0x1680 || between(code, 0x2000, 0x200B) ||
           code == 0x202F || code == 0x205F || code == 0x3000;
}

// Joiners, direction marks, fillers, variation selectors and tags. They draw nothing, but change their neighbours,
// so they are not trimmed.
constexpr bool is_invisible(char32_t code) {
    return code == 0xAD || code == 0x34F || code == 0x61C || between(code, 0x115F, 0x1160) ||
           between(code, 0x180B, 0x180F) || between(code, 0x200C, 0x200F) || between(code, 0x202A, 0x202E) ||
           between(code, 0x2060, 0x206F) || code == 0x3164 || between(code, 0xFE00, 0xFE0F) || code == 0xFFA0 ||
           between(code, 0xE0000, 0xE0FFF);
}

// The bytes after an ESC that belong to it: "[1;31m", the "(B" that terminals' resets include, or the "]8;;ADDRESS"
// of a link, which BEL or ESC \ ends.
std::size_t escape_length(std::string_view text) {
    if (text.starts_with('\\')) return 1;
    if (text.starts_with(']')) return std::min(text.find_first_of("\a\x1b\n"), text.size());
    if (!text.starts_with('[') && !text.starts_with('(')) return 0;
    std::size_t last = 1;
    while (last < text.size() && text[last] >= '0' && text[last] <= '?') ++last;
    return last < text.size() && text[last] >= '@' && text[last] <= '~' ? last + 1 : 0;
}

Status check_characters(std::string_view where, std::size_t characters, bool timed) {
    const std::size_t limit = timed ? limits::timed_characters : limits::characters;
    if (characters <= limit) return {};
    return error_at(where, "more than the limit of {} characters; shorten it{}", limit,
                    timed ? "" : formatted(" (a scene's timed passages may have {} in all)", limits::timed_characters));
}

// Drops what cannot be shown, and gives every line break as "\n". `offset` counts the bytes before this text.
Result<std::string> filtered(std::string_view where, std::string_view text, std::size_t offset) {
    std::string clean;
    for (std::size_t at = 0; at < text.size();) {
        const auto character = first_character(text.substr(at));
        if (!character) return error_at(where, "byte {} is not valid UTF-8; save the text as UTF-8", offset + at + 1);
        const char32_t code = character->code;
        const std::string_view bytes = text.substr(at, character->bytes);
        at += bytes.size();

        if (code == '\r' && text.substr(at).starts_with('\n')) continue;
        if (code == '\x1b') at += escape_length(text.substr(at));
        if (is_line_break(code) || code == '\t') {
            clean += code == '\t' ? ' ' : '\n';
        } else if (!is_control(code) && code != byte_order_mark) {
            clean += bytes;
        }
    }
    return clean;
}

// The bytes from the first character that is not blank to the last. They are none where nothing is visible.
std::pair<std::size_t, std::size_t> without_blank_ends(std::string_view text) {
    std::size_t begin = text.size();
    std::size_t end = 0;
    bool is_visible = false;
    for (std::size_t at = 0; at < text.size();) {
        const Character character = first_character(text.substr(at)).value_or(Character{0, 1});
        if (character.code != '\n' && !is_space(character.code)) {
            begin = std::min(begin, at);
            end = at + character.bytes;
            is_visible = is_visible || !is_invisible(character.code);
        }
        at += character.bytes;
    }
    return {is_visible ? begin : end, end};
}

}  // namespace

void Passage::append(std::string_view separator, const Passage& other) {
    if (spans.empty() && !other.spans.empty()) spans.push_back({text.size()});
    if (!spans.empty()) {
        spans.back().bytes += separator.size();
        if (other.spans.empty()) spans.push_back({other.text.size()});
        spans.insert(spans.end(), other.spans.begin(), other.spans.end());
    }
    text.append(separator).append(other.text);
}

Status clean_passage(std::string_view where, Passage& passage) {
    const bool is_plain = passage.spans.empty();
    if (is_plain) passage.spans.push_back({passage.text.size()});
    std::string clean;
    for (std::size_t start = 0; Span & span : passage.spans) {
        const auto run = filtered(where, std::string_view(passage.text).substr(start, span.bytes), start);
        if (!run) return run.error();
        start += std::exchange(span.bytes, run->size());
        clean += *run;
    }
    const auto [begin, end] = without_blank_ends(clean);
    for (std::size_t start = 0; Span & span : passage.spans) {
        const std::size_t first = std::exchange(start, start + span.bytes);
        span.bytes = std::clamp(start, begin, end) - std::clamp(first, begin, end);
    }
    std::erase_if(passage.spans, [&](const Span& span) { return is_plain || span.bytes == 0; });
    passage.text = clean.substr(begin, end - begin);
    if (count_characters(passage.text) <= limits::characters) return {};
    return error_at(where, "more than the limit of {} characters; shorten it", limits::characters);
}

Result<std::string> clean_text(std::string_view where, std::string_view text) {
    Passage passage{std::string(text)};
    if (const Status cleaned = clean_passage(where, passage); !cleaned) return cleaned.error();
    return std::move(passage.text);
}

Status check_passage_count(std::string_view where, std::size_t count, bool are_timed) {
    Status counted = check_count(where, count, are_timed ? limits::timed_passages : limits::passages, "passages");
    if (counted || are_timed) return counted;
    return bad_input(
        formatted("{} (a scene may have {} timed passages)", counted.error().message, limits::timed_passages));
}

Result<std::vector<Passage>> clean_passages(std::vector<Passage> passages, std::string_view where, bool are_timed) {
    if (auto counted = check_passage_count(where, passages.size(), are_timed); !counted) return counted.error();
    std::size_t characters = 0;
    for (std::size_t i = 0; i < passages.size(); ++i) {
        const std::string place = passages.size() == 1 ? std::string(where) : item_of(where, i);
        if (auto cleaned = clean_passage(place, passages[i]); !cleaned) return cleaned.error();
        if (passages[i].text.empty()) return error_at(place, "the passage is blank; write something, or leave it out");
        characters += count_characters(passages[i].text);
        if (auto counted = check_characters(where, characters, are_timed); !counted) return counted.error();
    }
    return passages;
}

void merge_passages(std::vector<Passage>& passages) {
    if (passages.size() < 2) return;
    std::size_t characters = 0;
    for (const Passage& passage : passages) characters += count_characters(passage.text);
    const auto is_words = [](const Passage& passage) { return passage.image.empty() && !passage.count; };
    if (passages.size() <= limits::passages && characters <= limits::characters &&
        std::ranges::all_of(passages, is_words)) {
        for (const Passage& passage : std::span(passages).subspan(1)) passages.front().append("\n", passage);
    }
    passages.resize(1);
    passages.front().times = {};
}

}  // namespace wm
