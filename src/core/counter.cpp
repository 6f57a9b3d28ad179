#include "core/counter.hpp"

#include <array>

#include "core/ascii.hpp"
#include "core/decimal.hpp"
#include "core/limits.hpp"
#include "core/passages.hpp"
#include "core/reading.hpp"

namespace wm {
namespace {

constexpr auto nowhere = std::string_view::npos;
constexpr Range values{-1e12, 1e12};
constexpr std::size_t most_decimals = 6;
constexpr std::size_t longest_format = 100;  // bytes
constexpr std::array<std::string_view, 6> clocks{"hh:mm:ss", "h:mm:ss", "mm:ss", "m:ss", "hh:mm", "h:mm"};

// A format, taken apart.
struct CountFormat {
    std::string_view before;
    std::string_view digits;  // empty where the format has no pattern
    std::string_view after;
    std::size_t decimals = 0;

    explicit CountFormat(std::string_view format) {
        const auto clock =
            std::ranges::find_if(clocks, [&](std::string_view one) { return format.find(one) != nowhere; });
        const std::size_t first = clock != clocks.end() ? format.find(*clock) : format.find_first_of("#0");
        if (first == nowhere) return;
        digits = format.substr(first, clock != clocks.end() ? clock->size() : nowhere);
        if (clock == clocks.end()) {
            digits = digits.substr(0, digits.find_first_not_of("#0,.' "));
            digits = digits.substr(0, digits.find_last_of("#0") + 1);
            // A point or a comma between zeros begins the decimals. Any other groups the thousands.
            const std::size_t mark = digits.find_last_not_of('0');
            const bool has_decimals = mark != nowhere && (digits[mark] == '.' || digits[mark] == ',');
            if (has_decimals && digits[mark - 1] == '0') decimals = digits.size() - mark - 1;
        }
        before = format.substr(0, first);
        after = format.substr(first + digits.size());
    }

    bool is_clock() const { return digits.find(':') != nowhere; }
    // The smallest change of value that the format can show.
    double unit() const { return digits.ends_with('m') ? 60.0 : std::pow(10.0, -static_cast<double>(decimals)); }
};

std::string padded(std::int64_t number, std::size_t width) {
    const std::string digits = std::to_string(number);
    return std::string(width - std::min(width, digits.size()), '0') + digits;
}

std::string clock_text(std::int64_t units, std::string_view pattern) {
    std::string text;
    for (; pattern.find(':') != nowhere; pattern.remove_suffix(3), units /= 60)
        text.insert(0, ":" + padded(units % 60, 2));
    return padded(units, pattern.size()) + text;
}

std::string number_text(std::int64_t units, const CountFormat& pattern) {
    const std::size_t decimals = pattern.decimals;
    const std::string_view whole = pattern.digits.substr(0, pattern.digits.size() - (decimals > 0 ? decimals + 1 : 0));
    std::string text = padded(units, std::max<std::size_t>(std::ranges::count(whole, '0'), 1) + decimals);
    std::size_t end = text.size() - decimals;
    if (decimals > 0) text.insert(end, 1, pattern.digits[whole.size()]);
    const std::size_t grouping = whole.find_first_not_of("#0");
    while (grouping != nowhere && end > 3) text.insert(end -= 3, 1, whole[grouping]);
    return text;
}

bool is_time(const Value* value) {
    return value != nullptr && value->as<std::string>() != nullptr && value->as<std::string>()->find(':') != nowhere;
}

Result<double> read_value(std::string_view where, const Value& object, std::string_view key) {
    const Value* value = object.find(key);
    if (value == nullptr)
        return error_at(where, R"({} is missing; use {})", in_quotes(key), R"({"from": 10, "to": 0})");
    if (!is_time(value)) return read_number(member_of(where, key), *value, values);
    double seconds = 0.0;
    for (const std::string_view part : ascii::split(*value->as<std::string>(), ":", 3)) {
        const double number = parse_number(part).value_or(-1.0);
        seconds = 60.0 * seconds + number;
        if (number < 0.0 || seconds > values.max)
            return is_not(member_of(where, key), *value, "a time", "5:00 or 1:30:00");
    }
    return seconds;
}

Status read_format(std::string_view where, const Value& value, Counter& counter) {
    constexpr std::string_view use = "a pattern such as m:ss, h:mm:ss, 0, 0.0% or $#,##0";
    const auto* text = value.as<std::string>();
    if (text == nullptr || text->size() > longest_format) return is_not(where, value, "a format", use);
    if (Status cleaned = store(clean_text(where, *text), counter.format); !cleaned) return cleaned;
    const CountFormat pattern(counter.format);
    if (pattern.digits.empty() || pattern.decimals > most_decimals) return is_not(where, value, "a format", use);
    return {};
}

}  // namespace

Result<Counter> Counter::read(std::string_view where, const Value& value) {
    constexpr std::array<std::string_view, 5> keys{"from", "to", "format", "duration", "ease"};
    Counter made;
    Status read = check_keys(where, value, keys, R"({"from": 300, "to": 0, "format": "m:ss"})");
    if (read) read = store(read_value(where, value, "from"), made.from);
    if (read) read = store(read_value(where, value, "to"), made.to);
    const bool has_time = is_time(value.find("from")) || is_time(value.find("to"));
    made.format = !has_time ? "0" : (std::max(made.from, made.to) < 3600.0 ? "m:ss" : "h:mm:ss");
    if (const Value* format = value.find("format"); read && format != nullptr)
        read = read_format(member_of(where, "format"), *format, made);
    if (const Value* seconds = value.find("duration"); read && seconds != nullptr)
        read = store(read_number(member_of(where, "duration"), *seconds, {0.0, limits::seconds}, "s"), made.duration);
    if (const Value* ease = value.find("ease"); read && ease != nullptr)
        read = store(Easing::read(member_of(where, "ease"), *ease), made.ease);
    if (!read) return read.error();
    return made;
}

std::string Counter::text_at(double part) const {
    const CountFormat pattern(format);
    // An easing works in floats, which are too coarse for a long count, so a linear count bypasses it.
    const double eased = ease.text().empty() ? part : std::clamp(ease(static_cast<float>(part)), 0.0F, 1.0F);
    const std::int64_t units = std::llround((from + (to - from) * eased) / pattern.unit());
    const std::string digits =
        pattern.is_clock() ? clock_text(std::abs(units), pattern.digits) : number_text(std::abs(units), pattern);
    return formatted("{}{}{}{}", units < 0 ? "-" : "", pattern.before, digits, pattern.after);
}

double Counter::changes() const { return std::round(std::abs(to - from) / CountFormat(format).unit()); }

bool Counter::is_clock() const { return CountFormat(format).is_clock(); }

}  // namespace wm
