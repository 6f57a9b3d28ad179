// The secret token that authorises a request.
#pragma once

#include <string>
#include <string_view>

#include "core/error.hpp"

namespace wm {

// 128 random bits, as hexadecimal.
std::string random_token();

// Checks a token that the user chose, which must be safe in a URL. An error begins with `where`.
Result<std::string> read_token(std::string_view where, std::string_view text);

// The token in wordmatter/NAME of the user's config folder, which nobody else may read. The first call makes it.
Result<std::string> kept_token(std::string_view name);

// Compares tokens in constant time. If `token` is empty, nothing matches it.
bool is_token(std::string_view given, std::string_view token);

}  // namespace wm
