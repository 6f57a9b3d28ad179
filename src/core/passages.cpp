#include "core/passages.hpp"

#include <algorithm>
#include <array>

#include "core/limits.hpp"
#include "core/reading.hpp"
#include "core/scene_format.hpp"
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

Status check_count(std::string_view where, std::size_t passages, bool timed) {
    const std::size_t limit = timed ? limits::timed_passages : limits::passages;
    if (passages <= limit) return {};
    return error_at(where, "{} passages are more than the limit of {}; use fewer{}", passages, limit,
                    timed ? "" : formatted(" (a scene may have {} timed passages)", limits::timed_passages));
}

Result<std::vector<std::string>> clean_all(std::string_view where, std::vector<std::string> passages, bool timed) {
    if (auto counted = check_count(where, passages.size(), timed); !counted) return counted.error();
    std::size_t characters = 0;
    for (std::size_t i = 0; i < passages.size(); ++i) {
        const std::string place = passages.size() == 1 ? std::string(where) : item_of(where, i);
        if (auto cleaned = store(clean_text(place, passages[i]), passages[i]); !cleaned) return cleaned.error();
        if (passages[i].empty()) return error_at(place, "the passage is blank; write something, or leave it out");
        characters += count_characters(passages[i]);
        if (auto counted = check_characters(where, characters, timed); !counted) return counted.error();
    }
    return passages;
}

Result<std::string> read_passage(std::string_view where, const Value& value, TitleTimes* times) {
    const Value* words = &value;
    if (value.as<Value::Object>() != nullptr) {
        constexpr std::array<std::string_view, 5> keys{"text", "at", "in", "hold", "out"};
        const auto allowed = std::span(keys).first(times != nullptr ? keys.size() : 1);
        if (auto known = check_keys(where, value, allowed, {}); !known) return known.error();
        if (times != nullptr) {
            if (auto timed = store(read_title_times(where, value), *times); !timed) return timed.error();
        }
        words = value.find("text");
        if (words == nullptr) return error_at(where, R"("text" is missing; use {"text": "Open late"})");
    }
    if (const auto* text = words->as<std::string>()) return *text;
    return is_not(where, *words, "text", "words in double quotes");
}

bool has_times(const Value& passage) {
    return std::ranges::any_of(scene_format::time_keys,
                               [&](const auto& key) { return passage.find(key.name) != nullptr; });
}

// With `times`, an object may have its own.
Result<std::vector<std::string>> read_all(std::string_view where, const Value& value, bool timed,
                                          std::vector<TitleTimes>* times) {
    const auto* items = value.as<Value::Array>();
    const std::size_t count = items != nullptr ? items->size() : 1;
    if (auto counted = check_count(where, count, timed); !counted) return counted.error();
    std::vector<std::string> passages(count);
    double last_at = 0.0;
    for (std::size_t i = 0; i < count; ++i) {
        const std::string place = items != nullptr ? item_of(where, i) : std::string(where);
        TitleTimes own;
        auto passage = read_passage(place, items != nullptr ? (*items)[i] : value, times != nullptr ? &own : nullptr);
        if (!passage) return passage.error();
        passages[i] = std::move(*passage);
        if (times == nullptr || !own.any()) continue;
        if (own.at.value_or(last_at) < last_at) {
            return error_at(member_of(place, "at"), "{} s comes before an earlier passage's {} s; put them in order",
                            own.at.value_or(0.0), last_at);
        }
        last_at = own.at.value_or(last_at);
        times->resize(count);
        (*times)[i] = own;
    }
    return clean_all(where, std::move(passages), timed);
}

}  // namespace

Result<std::string> clean_text(std::string_view where, std::string_view text) {
    std::string clean;
    std::size_t characters = 0;
    std::size_t trimmed_size = 0;  // without the blank space that ends it so far
    bool visible = false;
    for (std::size_t at = 0; at < text.size();) {
        const auto character = first_character(text.substr(at));
        if (!character) {
            return error_at(where, "byte {} is not valid UTF-8; save the text as UTF-8", at + 1);
        }
        const char32_t code = character->code;
        std::string_view bytes = text.substr(at, character->bytes);
        at += bytes.size();

        if (code == '\r' && text.substr(at).starts_with('\n')) continue;
        if (code == '\x1b') at += escape_length(text.substr(at));
        const bool blank = is_line_break(code) || is_space(code);
        if (blank ? clean.empty() : is_control(code) || code == byte_order_mark) continue;
        if (is_line_break(code)) bytes = "\n";
        if (code == '\t') bytes = " ";

        clean += bytes;
        ++characters;
        if (blank) continue;
        if (characters > limits::characters) {
            return error_at(where, "more than the limit of {} characters; shorten it", limits::characters);
        }
        trimmed_size = clean.size();
        visible = visible || !is_invisible(code);
    }
    clean.resize(visible ? trimmed_size : 0);
    return clean;
}

Result<std::vector<std::string>> clean_passages(std::vector<std::string> passages) {
    return clean_all("text", std::move(passages), false);
}

Result<std::vector<std::string>> read_passages(std::string_view where, const Value& value) {
    return read_all(where, value, false, nullptr);
}

Status read_scene_text(const Value& value, Scene& scene) {
    const auto* items = value.as<Value::Array>();
    const bool timed = scene.title.any() || (items != nullptr && std::ranges::any_of(*items, has_times));
    return store(read_all("text", value, timed, &scene.passage_times), scene.text);
}

void merge_passages(Scene& scene) {
    if (scene.text.size() < 2) return;
    std::size_t characters = 0;
    for (const std::string& passage : scene.text) characters += count_characters(passage);
    if (scene.text.size() <= limits::passages && characters <= limits::characters) {
        for (const std::string& passage : std::span(scene.text).subspan(1)) scene.text.front() += '\n' + passage;
    }
    scene.text.resize(1);
    scene.passage_times.clear();
}

Result<TitleTimes> read_title_times(std::string_view where, const Value& object) {
    TitleTimes times;
    for (const auto& [name, seconds] : scene_format::time_keys) {
        const Value* value = object.find(name);
        if (value == nullptr) continue;
        const std::string place = where.empty() ? std::string(name) : member_of(where, name);
        if (auto read = store(read_number(place, *value, scene_format::time, "s"), times.*seconds); !read) {
            return read.error();
        }
    }
    return times;
}

}  // namespace wm
