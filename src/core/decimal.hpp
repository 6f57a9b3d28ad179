// Decimal numbers, the same in any locale. Floating-point <charconv> is incomplete in WebAssembly.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wm {

// A finite number such as "-2", ".5" or "4e-4", with nothing else but spaces round it.
std::optional<double> parse_number(std::string_view text);

// Formats a number as printf's %g does, but with a decimal point in any locale.
std::string with_digits(double number, int significant_digits);

// The double with the fewest digits that narrows to this float: 0.1 for 0.1F, and not 0.10000000149.
double short_decimal(float number);

}  // namespace wm
