#include "hosts/cli/commands.hpp"

#include <fmt/core.h>

#include "hosts/cli/command_parts.hpp"
#include "hosts/cli/reference.hpp"

namespace wm {

std::vector<Command> all_commands() {
    std::vector<Command> all;
    for (const auto group :
         {window_commands, terminal_commands, export_commands, web_commands, studio_commands, reference_commands}) {
        for (Command& command : group()) all.push_back(std::move(command));
    }
    return all;
}

std::string overview() {
    std::string text = "Puts your words into a physical simulation.\n\nUsage: wordmatter COMMAND ...\n\nCommands:\n";
    for (const Command& command : all_commands()) text += fmt::format("  {:13}{}\n", command.name, command.summary);
    return text + "\nEffects:\n" + effects_as_text("  ") + with_an_effect(R"(
Examples:
  wordmatter demo
  wordmatter render EFFECT "Stay" "a little" "longer" -o stay.mp4
  wordmatter play EFFECT "Touch me"
  wordmatter describe EFFECT

"wordmatter COMMAND --help" lists a command's flags; --version gives the version.
)");
}

}  // namespace wm
