// What differs between a native program and a web page.
#pragma once

namespace wm {

#ifdef __wasm__
inline constexpr bool is_web = true;
#else
inline constexpr bool is_web = false;
#endif

// Shows both parts as one line, and ends the program. In a page, web/engine/engine.ts throws them as an error.
extern "C" [[noreturn]] void system_stop(const char* opening, const char* rest);

}  // namespace wm
