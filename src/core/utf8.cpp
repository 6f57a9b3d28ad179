#include "core/utf8.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace wm {
namespace {

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

}  // namespace

std::optional<Character> first_character(std::string_view text) {
    if (text.empty()) return {};
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
    if (bytes == 0) return Character{lead, 1};
    if (bytes == 1 || bytes > 4 || bytes > text.size()) return {};

    char32_t code = lead & (0x7FU >> bytes);
    for (const char byte : text.substr(1, bytes - 1)) {
        if (!is_continuation(byte)) return {};
        code = (code << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    constexpr std::array<char32_t, 3> least{0x80, 0x800, 0x10000};  // that needs 2, 3 and 4 bytes
    if (code < least[bytes - 2] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return {};
    return Character{code, bytes};
}

Character last_character(std::string_view text) {
    if (text.empty()) return {0, 0};
    std::size_t start = text.size() - 1;
    while (start > 0 && is_continuation(text[start])) --start;
    return first_character(text.substr(start)).value_or(Character{0, 1});
}

std::string encoded(char32_t code) {
    std::string bytes;
    // Each further byte takes six bits, and leaves the first one less.
    char32_t room = 0x80;
    for (; code >= room; code >>= 6U, room = bytes.size() == 1 ? 0x20 : room / 2)
        bytes.insert(0, 1, static_cast<char>(0x80U | (code & 0x3FU)));
    bytes.insert(0, 1, static_cast<char>(bytes.empty() ? code : ~(2 * room - 1) | code));
    return first_character(bytes) ? bytes : "";
}

std::vector<std::string_view> characters_of(std::string_view text) {
    std::vector<std::string_view> characters;
    while (!text.empty()) {
        const auto character = first_character(text);
        characters.push_back(text.substr(0, character ? character->bytes : 1));
        text.remove_prefix(characters.back().size());
    }
    return characters;
}

std::size_t count_characters(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::count_if(text.begin(), text.end(), is_continuation));
}

}  // namespace wm
