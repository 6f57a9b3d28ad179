// Scripts that complete commands, flags, effects, presets, parameters and their values.
#pragma once

#include <array>

#include "hosts/cli/arguments.hpp"

namespace wm {

enum class Shell { bash, zsh, fish };
inline constexpr std::array<std::string_view, 3> shell_names{"bash", "zsh", "fish"};

// A flag completes to the single words that its help lists, as in "auto, cpu or gl [auto]". It completes to file names
// if its value is called FILE, OUT, PATTERN or WHAT.
std::string completions(Shell shell, std::span<const Command> commands);

}  // namespace wm
