// What the environment's variables tell of the user's surroundings.
#pragma once

#include <cstdlib>
#include <string_view>

namespace wm {

// The value of an environment variable, or an empty string if it is not set.
inline std::string_view variable(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

inline bool is_set(const char* name) { return !variable(name).empty(); }

inline bool has_desktop() { return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY"); }

}  // namespace wm
