// Which files the program reads and writes, so that no output can land on an input or on another output.
// OutputFile asks here before it opens anything, so a command has nothing to check for itself.
#pragma once

#include <filesystem>
#include <string>

#include "core/error.hpp"
#include "hosts/common/interrupt.hpp"

namespace wm {

// Where an output would land, behind any symbolic links.
std::filesystem::path real_place(const std::string& name);

// Equal for all names of one file, whether they differ by spelling, a symbolic link or a hard link. The file need not
// exist. "-" is standard output.
std::string identity_of(const std::string& name);

// No output may replace this file from here on. Anything but a plain file is passed over.
void protect_input(const std::string& name);

// Refuses an input, and a file that another output has claimed.
Status check_output(const std::string& name);

// The same, and then it claims the file for as long as the result lives.
Result<Undo> claim_output(const std::string& name);

}  // namespace wm
