// What layout needs to know about writing systems. It goes by Unicode blocks, since the web build has no Unicode
// library.
#pragma once

#include <string_view>

#include "core/utf8.hpp"

namespace wm::text {

// The text's first code point, or zero if there is none.
inline char32_t first_code(std::string_view text) { return first_character(text).value_or(Character{}).code; }

constexpr bool is_kana(char32_t code) { return code >= 0x3041 && code <= 0x30FF; }
constexpr bool is_hangul(char32_t code) { return (code >= 0xAC00 && code <= 0xD7FF) || code >> 8U == 0x11; }
constexpr bool is_ideograph(char32_t code) {
    return (code >= 0x3400 && code <= 0x9FFF) || (code >= 0xF900 && code <= 0xFAFF) || code >> 17U == 1;
}

// Whether the character is Chinese, Japanese or Korean, including their punctuation.
constexpr bool is_east_asian(char32_t code) {
    return (code >= 0x2E80 && code <= 0x9FFF) || (code >= 0xFF00 && code <= 0xFFEF) || is_ideograph(code) ||
           is_hangul(code);
}

// Whether the script joins its letters: Arabic, Syriac, N'Ko, Devanagari, Bengali, Gurmukhi and Mongolian.
constexpr bool is_joined(char32_t code) {
    return (code >= 0x600 && code <= 0xA7F) || (code >= 0x1800 && code <= 0x18AF) ||
           (code >= 0xFB50 && code <= 0xFDFF) || (code >= 0xFE70 && code <= 0xFEFF);
}

constexpr bool is_emoji(char32_t code) {
    return (code >= 0x2600 && code <= 0x27BF) || (code >= 0x1F000 && code <= 0x1FAFF);
}

// Whether the script puts no spaces between words, so that only a dictionary can find them: Thai, Lao, Myanmar and
// Khmer.
constexpr bool needs_dictionary(char32_t code) {
    return (code >= 0xE00 && code <= 0xEFF) || (code >= 0x1000 && code <= 0x109F) || (code >= 0x1780 && code <= 0x17FF);
}

// Whether it is a letter, a digit or a part of a letter: anything outside the blocks of punctuation and symbols.
constexpr bool is_letter(char32_t code) {
    const auto is_in = [code](char32_t first, char32_t last) { return code >= first && code <= last; };
    if (code < 0xC0) return is_in('0', '9') || is_in('A', 'Z') || is_in('a', 'z');
    return !(is_in(0x2000, 0x2BFF) || is_in(0x3000, 0x3004) || is_in(0x3008, 0x3020) || is_in(0xFE00, 0xFE6F) ||
             is_in(0xFF00, 0xFF0F) || is_in(0xFF1A, 0xFF20) || is_in(0x60C, 0x61F) || is_in(0x964, 0x965) ||
             is_emoji(code));
}

// Judges the text's direction by its first letter.
inline bool begins_right_to_left(std::string_view text) {
    for (; !text.empty(); text.remove_prefix(1)) {
        const char32_t code = first_code(text);
        if (is_letter(code) && code > '9')
            return (code >= 0x590 && code <= 0x8FF) || (code >= 0xFB1D && code <= 0xFEFF);
    }
    return false;
}

inline bool has_any(std::string_view text, bool (*is_of_kind)(char32_t)) {
    for (; !text.empty(); text.remove_prefix(1)) {
        if (is_of_kind(first_code(text))) return true;
    }
    return false;
}

// How many times the resolution of Latin letters this text needs, each way, to be equally legible.
inline float intricacy_of(std::string_view text) { return has_any(text, is_ideograph) ? 1.5F : 1.0F; }

// The text's length in Latin letters. An East Asian character counts as two, both in width and in reading time.
inline std::size_t length_in_letters(std::string_view text) {
    std::size_t letters = count_characters(text);
    for (; !text.empty(); text.remove_prefix(1)) letters += is_east_asian(first_code(text)) ? 1 : 0;
    return letters;
}

}  // namespace wm::text
