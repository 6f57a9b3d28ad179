// Where the web module, which every visitor downloads, is built for size and a native program is not.
#pragma once

#include <string_view>
#include <type_traits>

namespace wm {

#ifdef __EMSCRIPTEN__
inline constexpr bool is_downloaded = true;
#else
inline constexpr bool is_downloaded = false;
#endif

struct LeftOut : std::string_view {
    constexpr LeftOut() = default;
    consteval LeftOut(const char* /*text*/) {}
};

// A line for manuals and editors. It is empty in the web module, whose types are written by the native program.
using Help = std::conditional_t<is_downloaded, LeftOut, std::string_view>;

}  // namespace wm
