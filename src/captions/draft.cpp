// Helpers that the readers of all caption formats share.
#include "captions/draft.hpp"

#include <algorithm>

#include "core/ascii.hpp"
#include "core/decimal.hpp"
#include "core/lines.hpp"

namespace wm::captions {

void put_in_order(Drafts& drafts) { std::ranges::stable_sort(drafts, {}, &Draft::start); }

Lines lines_of(std::string_view text) {
    constexpr std::string_view byte_order_mark = "\uFEFF";  // files that have been joined have one at each seam
    Lines lines;
    while (!text.empty()) {
        std::string_view line = take_line(text);
        // A file that has been converted for Windows twice ends its lines with CR CR LF.
        if (line.ends_with('\r') && text.starts_with("\r\n")) text.remove_prefix(2);
        if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
        lines.push_back(line.substr(0, line.find_first_of("\r\n")));
    }
    return lines;
}

std::string line_in(std::string_view name, std::size_t index) { return formatted("{}:{}", name, index + 1); }

std::optional<double> read_clock(std::string_view text) {
    const auto is_digits = [](std::string_view part) {
        return !part.empty() && part.size() < 12 && std::ranges::all_of(part, ascii::is_digit);
    };
    const std::vector<std::string_view> halves = ascii::split(text, ".,", 2);
    std::vector<std::string_view> parts = ascii::split(halves[0], ":", 4);
    std::string_view decimals = halves.size() == 2 ? halves[1] : "0";
    if (parts.size() == 4 && halves.size() == 1) decimals = parts.back(), parts.pop_back();
    if (parts.size() < 2 || parts.size() > 3 || !is_digits(decimals) || !std::ranges::all_of(parts, is_digits))
        return {};
    double seconds = 0.0;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const double part = parse_number(parts[index]).value();
        if (index > 0 && part > 60.0) return {};
        seconds = 60.0 * seconds + part;
    }
    return seconds + parse_number(formatted(".{}", decimals)).value();
}

}  // namespace wm::captions
