#include <algorithm>
#include <cstdio>

#include "core/wording.hpp"
#include "effects/registry.hpp"
#include "hosts/cli/commands.hpp"
#include "hosts/common/console.hpp"
#include "hosts/common/interrupt.hpp"
#include "hosts/common/last_resort.hpp"
#include "hosts/common/output_file.hpp"

namespace wm {
namespace {

bool asks_for_help(const std::string& word) { return word == "--help" || word == "-h" || word == "help"; }

Result<Command> find_command(const std::string& name) {
    std::vector<std::string_view> names;
    for (const Command& command : all_commands()) {
        if (command.name == name) return command;
        names.push_back(command.name);
    }
    if (find_effect(name) || name.ends_with(".json")) {
        return bad_input(in_quotes(name) + " is not a command; put render or play before it");
    }
    if (name.starts_with('-')) return bad_input("the command goes before any flag; use " + one_of(names));
    return bad_input(unknown_choice("command", name, names));
}

Status run(std::vector<std::string> arguments) {
    if (arguments.empty()) {
        std::fputs(overview().c_str(), stderr);
        return bad_input("");
    }
    if (arguments[0] == "--version") return print("wordmatter " WORDMATTER_VERSION "\n");
    if (asks_for_help(arguments[0])) {
        if (arguments.size() == 1 || asks_for_help(arguments[1])) return print(overview());
        arguments = {arguments[1], "--help"};
    }
    const auto command = find_command(arguments[0]);
    if (!command) return command.error();
    const auto call = parse_arguments(*command, std::span(arguments).subspan(1));
    if (!call) return call.error();
    return call->has("help") ? print(help_of(*command)) : command->run(*call);
}

}  // namespace
}  // namespace wm

int main(int argc, char** argv) {
    wm::install_last_resort();
    wm::watch_for_interrupts();
    const wm::Status status = wm::run({argv + std::min(argc, 1), argv + argc});
    return status ? 0 : wm::report(status.error());
}
