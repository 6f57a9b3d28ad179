// Pieces of error messages, so that every host uses the same words.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace wm {

// A user's text in double quotes, on one line, with control characters escaped and a long tail cut off.
std::string in_quotes(std::string_view text);

// The shortest decimal that reads back as this number, in any locale.
std::string format_number(double number);

// "left, centre or right".
std::string one_of(std::span<const std::string_view> names);

// `no parameter "halflife"; did you mean "half_life"?`, where `what` is "parameter".
std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string_view> known);

// As unknown_name, and then every valid name. For short lists such as effects, presets and choices.
std::string unknown_choice(std::string_view what, std::string_view name, std::span<const std::string_view> known);

}  // namespace wm
