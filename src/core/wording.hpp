// Pieces of error messages, so that every host uses the same words.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace wm {

// A user's text in double quotes, on one line, with control characters escaped and a long tail cut off.
std::string in_quotes(std::string_view text);

// The shortest decimal that reads back as this number, in any locale.
std::string format_number(double number);

namespace detail {

struct Filler {
    const void* thing;
    void (*append)(std::string& text, const void* thing);
};

template <typename T>
void append(std::string& text, const void* thing) {
    if constexpr (std::is_arithmetic_v<T>) {
        text += format_number(static_cast<double>(*static_cast<const T*>(thing)));
    } else {
        text += *static_cast<const T*>(thing);
    }
}

std::string filled_in(const char* pattern, const Filler* fillers, std::size_t count);

}  // namespace detail

// The pattern, with the next piece of text or number in place of each {}. It takes far less code than a chain of +.
template <typename... T>
std::string formatted(const char* pattern, const T&... things) {
    const std::array<detail::Filler, sizeof...(T)> fillers{{{&things, detail::append<T>}...}};
    return detail::filled_in(pattern, fillers.data(), fillers.size());
}

// Lists the names as alternatives, as in "left, centre or right".
std::string one_of(std::span<const std::string_view> names);

// `no parameter "halflife"; did you mean "half_life"?`, where `what` is "parameter". Where no known
// name is near, a full stop follows the name. Either way another sentence can follow.
std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string_view> known);

// As unknown_name, and then every valid name. For short lists such as effects, presets and choices.
std::string unknown_choice(std::string_view what, std::string_view name, std::span<const std::string_view> known);

}  // namespace wm
