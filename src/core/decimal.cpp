#include "core/decimal.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>

#include "core/ascii.hpp"

namespace wm {
namespace {

std::string take_sign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    return negative ? "-" : "";
}

std::string take_digits(std::string_view& text) {
    std::string digits(text.substr(0, text.find_first_not_of("0123456789")));
    text.remove_prefix(digits.size());
    return digits;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
    text = ascii::trimmed(text);
    const std::string sign = take_sign(text);
    const std::string whole = take_digits(text);
    std::string fraction;
    if (text.starts_with('.')) {
        text.remove_prefix(1);
        fraction = take_digits(text);
    }
    int exponent = 0;
    if (text.starts_with('e') || text.starts_with('E')) {
        text.remove_prefix(1);
        std::string power = take_sign(text);
        power += take_digits(text);
        if (std::from_chars(power.data(), power.data() + power.size(), exponent).ec != std::errc{}) return {};
    }
    if (!text.empty() || (whole.empty() && fraction.empty())) return {};

    // strtod wants the locale's decimal point, so it is given none: 12.5 goes in as 125e-1.
    const long long shift = exponent - static_cast<long long>(fraction.size());
    const double number = std::strtod((sign + whole + fraction + "e" + std::to_string(shift)).c_str(), nullptr);
    if (!std::isfinite(number)) return {};
    return number;
}

std::string with_digits(double number, int significant_digits) {
    std::array<char, 48> buffer{};
    std::snprintf(buffer.data(), buffer.size(), "%.*g", significant_digits, number);
    std::string text;
    for (const char c : std::string_view(buffer.data())) {
        if (ascii::is_digit(c) || ascii::is_letter(c) || c == '-' || c == '+') {
            text += c;
        } else if (!text.ends_with('.')) {  // the locale's point, which may be several bytes
            text += '.';
        }
    }
    return text;
}

double short_decimal(float number) {
    using Limits = std::numeric_limits<float>;
    for (int digits = Limits::digits10; digits <= Limits::max_digits10; ++digits) {
        const auto decimal = parse_number(with_digits(number, digits));
        if (decimal && static_cast<float>(*decimal) == number) return *decimal;
    }
    return number;
}

}  // namespace wm
