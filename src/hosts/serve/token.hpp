// The secret that a request must bear.
#pragma once

#include <string>
#include <string_view>

namespace wm {

// 128 random bits, as hexadecimal.
std::string random_token();

// Takes as long wherever they differ. Nothing is an empty token.
bool is_token(std::string_view given, std::string_view token);

}  // namespace wm
