// UTF-8, one code point at a time.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wm {

struct Character {
    char32_t code = 0;
    std::size_t bytes = 0;
};

// Decodes the first code point. There is none if the text is empty or begins with a stray byte, an overlong form or a
// surrogate.
std::optional<Character> first_character(std::string_view text);

// Decodes the last code point. The text must be valid UTF-8. If it is empty, the code and the length are zero.
Character last_character(std::string_view text);

// The code point in UTF-8, or an empty string if it is not a valid one.
std::string encoded(char32_t code);

// The code points of valid UTF-8, as views of it. A stray byte comes out on its own.
std::vector<std::string_view> characters_of(std::string_view text);

// The number of code points in valid UTF-8.
std::size_t count_characters(std::string_view text);

constexpr bool is_control(char32_t code) { return code < 0x20 || (code >= 0x7F && code <= 0x9F); }

}  // namespace wm
