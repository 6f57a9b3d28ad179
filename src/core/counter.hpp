// A number or a clock that runs from one value to another.
#pragma once

#include <optional>
#include <string>

#include "core/easing.hpp"

namespace wm {

struct Counter {
    // `from` and `to` are numbers, or times such as "5:00".
    static Result<Counter> read(std::string_view where, const Value& value);

    // The counter's text, in its format, when `part` of its run has passed (0 to 1).
    std::string text_at(double part) const;
    // How many times its text changes.
    double changes() const;
    // Whether it shows seconds as a clock does.
    bool is_clock() const;

    double from = 0.0;
    double to = 0.0;
    // A pattern such as "m:ss" or "#,##0.00", with any text before and after it.
    std::string format;
    std::optional<double> duration{};  // seconds of output in which it runs; by default the whole hold
    Easing ease{};

    bool operator==(const Counter&) const = default;
};

}  // namespace wm
