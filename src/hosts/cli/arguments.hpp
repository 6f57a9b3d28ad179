// What a command accepts, and what was typed. Values stay text here, since whoever uses one checks it.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace wm {

struct Call {
    std::vector<std::string> words;                                      // whatever is not a flag, in order
    std::map<std::string, std::vector<std::string>, std::less<>> flags;  // those given, by name, with every value

    bool has(std::string_view flag) const { return flags.contains(flag); }
    std::span<const std::string> all(std::string_view flag) const;
    // The last value, or empty where the flag was not given.
    std::string value(std::string_view flag) const;
};

struct Flag {
    std::string_view name;   // without its dashes
    std::string_view value;  // the value's name in the help; empty if the flag takes no value
    std::string_view doc;
    char letter = 0;  // its short form
};

struct FlagGroup {
    std::string_view title;
    std::vector<Flag> flags;
};

struct Command {
    std::string_view name;
    std::string_view usage;  // what follows the name
    std::string_view summary;
    std::size_t most_words = 0;
    std::vector<FlagGroup> groups;
    std::string notes;  // the end of its help
    Status (*run)(const Call&) = nullptr;
};

// `arguments` are those after the command's name. Every command also takes --help.
Result<Call> parse_arguments(const Command& command, std::span<const std::string> arguments);

std::string help_of(const Command& command);

}  // namespace wm
