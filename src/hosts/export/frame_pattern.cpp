#include "hosts/export/frame_pattern.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/ascii.hpp"
#include "hosts/common/file_uses.hpp"

namespace wm {
namespace {

constexpr int most_digits = 20;

// A name split at its numbers. As in ffmpeg's patterns, %% is a per cent sign and %4d pads with zeros too.
struct Pattern {
    std::string before;
    std::string after;
    int digits = 0;
    int numbers = 0;

    std::string name_of(std::int64_t number) const { return fmt::format("{}{:0{}}{}", before, number, digits, after); }
};

// The length of the %d or %04d that `text` begins with, or 0. A width that begins with 0 is always one. Any other has
// one digit at most and ends a word, unlike the %20d of my%20dog.png and the %d of 50%discount.png.
std::size_t length_of_number(std::string_view text) {
    const std::size_t letter = text.find_first_not_of("0123456789", 1);
    if (text[0] != '%' || letter == std::string_view::npos || text[letter] != 'd') return 0;
    const char next = letter + 1 < text.size() ? text[letter + 1] : '.';
    const bool ends_a_word = !ascii::is_letter(next) && static_cast<unsigned char>(next) < 0x80;
    return text[1] == '0' || (letter <= 2 && ends_a_word) ? letter + 1 : 0;
}

Pattern split(std::string_view name) {
    const std::size_t file_start = name.rfind('/') + 1;  // 0 where there is no folder
    Pattern pattern{std::string(name.substr(0, file_start)), ""};
    for (std::string_view rest = name.substr(file_start); !rest.empty();) {
        if (const std::size_t length = length_of_number(rest); length > 0) {
            pattern.digits = length == 2 ? 1 : most_digits + 1;  // kept if the width overflows
            std::from_chars(&rest[1], &rest[length - 1], pattern.digits);
            ++pattern.numbers;
            rest.remove_prefix(length);
        } else {
            (pattern.numbers == 0 ? pattern.before : pattern.after) += rest[0];
            rest.remove_prefix(rest.starts_with("%%") ? 2 : 1);
        }
    }
    return pattern;
}

}  // namespace

bool is_frame_pattern(const std::string& name) { return split(name).numbers > 0; }

std::string frame_name(const std::string& pattern, std::int64_t number) { return split(pattern).name_of(number); }

std::vector<std::int64_t> existing_frames(const std::string& pattern) {
    const std::size_t file_start = pattern.rfind('/') + 1;
    const Pattern parts = split(pattern.substr(file_start));
    std::vector<std::int64_t> numbers;
    std::error_code error;
    std::filesystem::directory_iterator entry(real_place(pattern.substr(0, file_start) + "."), error);
    for (; entry != std::filesystem::directory_iterator(); entry.increment(error)) {
        const std::string name = entry->path().filename();
        if (!name.starts_with(parts.before) || !name.ends_with(parts.after)) continue;
        std::int64_t number = -1;
        const std::size_t end = std::max(name.size() - parts.after.size(), parts.before.size());
        std::from_chars(name.data() + parts.before.size(), name.data() + end, number);
        if (number >= 0 && parts.name_of(number) == name) numbers.push_back(number);
    }
    std::ranges::sort(numbers);
    return numbers;
}

std::vector<std::int64_t> frames_past(const std::string& pattern, std::int64_t end) {
    const Pattern parts = split(pattern);
    std::vector<std::int64_t> past;
    for (const std::int64_t number : existing_frames(pattern)) {
        const bool follows = number == end + std::ssize(past);
        if (follows || (number > end && parts.name_of(number).size() == parts.name_of(0).size()))
            past.push_back(number);
    }
    return past;
}

Status check_frame_pattern(const std::string& pattern) {
    const Pattern parts = split(pattern);
    if (parts.numbers > 1 || parts.digits > most_digits) {
        return bad_input(fmt::format("{}: a pattern takes one number of up to {} digits, as in frames/%04d.png",
                                     pattern, most_digits));
    }
    return {};
}

}  // namespace wm
