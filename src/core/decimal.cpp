#include "core/decimal.hpp"

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>

#include "core/ascii.hpp"

namespace wm {
namespace {

// Removes the first character if it is one of these, and gives it; otherwise zero.
char take(std::string_view& text, char one, char other) {
    if (text.empty() || (text.front() != one && text.front() != other)) return 0;
    const char taken = text.front();
    text.remove_prefix(1);
    return taken;
}

// Moves the leading digits to the end of `digits`, and counts them.
int take_digits(std::string_view& text, std::string& digits) {
    int count = 0;
    for (; !text.empty() && ascii::is_digit(text.front()); text.remove_prefix(1), ++count) digits += text.front();
    return count;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
    text = ascii::trimmed(text);
    const bool negative = take(text, '-', '+') == '-';
    std::string digits;
    take_digits(text, digits);
    // strtod wants the locale's decimal point, so it is given none: 12.5 goes in as 125e-1.
    double exponent = take(text, '.', '.') != 0 ? -take_digits(text, digits) : 0;
    if (take(text, 'e', 'E') != 0) {
        const bool shrinks = take(text, '-', '+') == '-';
        std::string power;
        if (take_digits(text, power) == 0) return {};
        const double places = std::strtod(power.c_str(), nullptr);
        if (places > std::numeric_limits<int>::max()) return {};
        exponent += shrinks ? -places : places;
    }
    if (!text.empty() || digits.empty()) return {};

    digits += 'e';
    digits += with_digits(exponent, std::numeric_limits<double>::digits10);
    const double number = std::strtod(digits.c_str(), nullptr);
    if (!std::isfinite(number)) return {};
    return negative ? -number : number;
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
