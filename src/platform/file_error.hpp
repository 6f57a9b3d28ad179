// Errors about a user's file.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace wm {

// Replaces control characters with "?", so that a message stays on one line whatever the name holds.
inline std::string printable_name(std::string name) {
    std::ranges::replace_if(
        name, [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; }, '?');
    return name;
}

// "FILE: problem", with the whole name.
inline Error file_error(std::string_view file_name, std::string_view problem) {
    return bad_input(printable_name(std::string(file_name) + ": " + std::string(problem)));
}

// Puts the file's name before an error's message, and keeps the error's kind.
inline Error about_file(std::string_view file_name, const Error& error) {
    return {error.kind, file_error(file_name, error.message).message};
}

}  // namespace wm
