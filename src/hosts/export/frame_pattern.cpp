#include "hosts/export/frame_pattern.hpp"

#include <fmt/core.h>

#include <charconv>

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

Pattern split(std::string_view name) {
    const std::size_t file_start = name.rfind('/') + 1;  // 0 where there is no folder
    Pattern pattern{std::string(name.substr(0, file_start)), ""};
    for (std::string_view rest = name.substr(file_start); !rest.empty();) {
        const std::size_t letter = rest.find_first_not_of("0123456789", 1);
        if (rest[0] == '%' && letter != std::string_view::npos && rest[letter] == 'd') {
            pattern.digits = letter == 1 ? 1 : most_digits + 1;  // kept if the width overflows
            std::from_chars(&rest[1], &rest[letter], pattern.digits);
            ++pattern.numbers;
            rest.remove_prefix(letter + 1);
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

Status check_frame_pattern(const std::string& pattern) {
    const Pattern parts = split(pattern);
    if (parts.numbers > 1 || parts.digits > most_digits) {
        return bad_input(fmt::format("{}: a pattern takes one number of up to {} digits, as in frames/%04d.png",
                                     pattern, most_digits));
    }
    return {};
}

}  // namespace wm
