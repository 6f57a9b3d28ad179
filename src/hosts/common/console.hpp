// What the program says. Messages go to standard error, one line each, from any thread.
#pragma once

#include <string_view>

#include "core/error.hpp"

namespace wm {

// Control characters are shown as "?", so a file's name can neither break the line nor drive the terminal.
void say(std::string_view line);
void warn(std::string_view line);

// Shows a line that the next message replaces. Call it only if standard error is a terminal.
void show_progress(std::string_view line);

// Prints the error, unless its message is empty, and returns the exit status for it.
int report(const Error& error);

// Prints a fixed error message without allocating memory or taking a lock.
void report_without_memory(const char* words);

// A failed system call: `out.png: cannot write: No space left on device`.
Error system_failure(std::string_view name, std::string_view action, int code);

}  // namespace wm
