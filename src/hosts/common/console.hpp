// What the program says. Messages go to standard error, one line each, from any thread.
#pragma once

#include <string_view>

#include "core/error.hpp"

namespace wm {

// Control characters are shown as "?", so a file's name can neither break the line nor drive the terminal.
void say(std::string_view line);
void warn(std::string_view line);

// A line that the next message replaces. Only for a terminal.
void show_progress(std::string_view line);

// Says the error, unless it has no words, and gives the exit status for it.
int report(const Error& error);

// Says an error of our own wording, and needs no memory and no lock to do so.
void report_without_memory(const char* words);

// A failed system call: `out.png: cannot write: No space left on device`.
Error system_failure(std::string_view name, std::string_view action, int code);

}  // namespace wm
