// Reads one checked thing from a Value, in its JSON form or as a flag would spell it. Each error begins with `where`.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/colour.hpp"
#include "core/error.hpp"
#include "core/params.hpp"
#include "core/value.hpp"
#include "core/wording.hpp"

namespace wm {

// The words for false and true, in pairs.
inline constexpr std::array<std::string_view, 8> flag_words{"false", "true", "off", "on", "no", "yes", "0", "1"};

// "where: what", with `what` filled in as `formatted` does it.
Error error_at(std::string_view where, const std::string& what);
template <typename... T>
Error error_at(std::string_view where, const char* what, const T&... things) {
    return error_at(where, formatted(what, things...));
}
// `where: "abc" is not a number; use 0 to 1`, where `wanted` is "a number" and `use` is "0 to 1".
Error is_not(std::string_view where, const Value& value, std::string_view wanted, std::string_view use);

// Build paths for errors, such as "pointer[3]" and "pointer[3].x". If `where` is empty, a member's path is just its
// key.
std::string item_of(std::string_view where, std::size_t index);
std::string member_of(std::string_view where, std::string_view key);

// The value as a finite number, whether it is a JSON number or text that spells one.
std::optional<double> number_in(const Value& value);

Result<double> read_number(std::string_view where, const Value& value, Range range, std::string_view unit = {});
Result<double> read_whole_number(std::string_view where, const Value& value, Range range, std::string_view unit = {});
Result<bool> read_flag(std::string_view where, const Value& value);
Result<Colour> read_colour(std::string_view where, const Value& value);
// Reads the name of something, such as an effect or a file. `use` is the error's advice on what to write.
Result<std::string> read_name(std::string_view where, const Value& value, std::string_view use);
// Returns the value's index in `choices`, ignoring case. "center" matches "centre".
Result<int> read_choice(std::string_view where, const Value& value, std::span<const std::string_view> choices);
// The `count` items of a list, or of text in which `separators` divide them. The result is empty for any other value.
Value::Array parts_of(const Value& value, std::size_t count, std::string_view separators);

// Refuses anything but an object with keys from `known`. `example` shows a good one.
Status check_keys(std::string_view where, const Value& value, std::span<const std::string_view> known,
                  std::string_view example);

// Refuses a count over the limit, as in `where: 9 things are more than the limit of 8; use fewer`.
Status check_count(std::string_view where, std::size_t count, std::size_t limit, std::string_view things);

// Stores a result's value in `target`, or returns its error.
template <typename T, typename Target>
Status store(Result<T> result, Target& target) {
    if (!result) return result.error();
    target = static_cast<Target>(std::move(*result));
    return {};
}

// Stores read(path, value) in `target` if the object has this key. It does nothing once `status` holds an error, so
// calls can be chained.
template <typename Target, typename Read>
void read_member(Status& status, std::string_view where, const Value& object, std::string_view key, Target& target,
                 const Read& read) {
    const Value* value = object.find(key);
    if (status && value != nullptr) status = store(read(member_of(where, key), *value), target);
}

}  // namespace wm
