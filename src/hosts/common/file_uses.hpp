// Which files the program reads and writes, so that no output can land on an input or on another output.
// OutputFile asks here before it opens anything, so a command has nothing to check for itself.
#pragma once

#include <filesystem>
#include <string>

#include "core/error.hpp"
#include "hosts/common/interrupt.hpp"

namespace wm {

// The path at which an output would be written, after following any symbolic links.
std::filesystem::path real_place(const std::string& name);

// Equal for all names of one file, whether they differ by spelling, a symbolic link or a hard link. The file need not
// exist. "-" is standard output.
std::string identity_of(const std::string& name);

// From now on, no output may replace this file. Anything but a regular file is ignored.
void protect_input(const std::string& name);

// Fails if the name is that of an input, or of a file that another output has claimed.
Status check_output(const std::string& name);

// Makes the same check, and then claims the file for as long as the result lives.
Result<Undo> claim_output(const std::string& name);

}  // namespace wm
