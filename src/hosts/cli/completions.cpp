// Each script is a table, and a few lines that work out which of its keys applies:
//   "commands"          "COMMAND flags"     "COMMAND 1", and so on for each word
//   "COMMAND --FLAG"    "EFFECT --preset"   "EFFECT --set", and "EFFECT --set NAME"
#include "hosts/cli/completions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "effects/registry.hpp"
#include "hosts/cli/completion_scripts.hpp"
#include "platform/templates.hpp"

namespace wm {
namespace {

// Each is a word, and may have a tab and its help after it.
using Offers = std::vector<std::string>;
using OfferTable = std::map<std::string, Offers>;

// Marks that the scripts know. Every flag that takes a value offers something, and that is how they can tell.
constexpr std::string_view any_file = ":file";
constexpr std::string_view any_value = ":value";

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + separator.size());
    }
    parts.push_back(text);
    return parts;
}

bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

bool is_plain_word(std::string_view text) {
    return !text.empty() && text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") == std::string_view::npos;
}

std::string offer(std::string_view word, std::string_view doc) { return fmt::format("{}\t{}", word, doc); }

Offers values_of(const Flag& flag) {
    Offers offers{std::string(mentions(flag.value, {"FILE", "OUT", "PATTERN", "WHAT"}) ? any_file : any_value)};
    for (const std::string_view part : split(flag.doc.substr(0, flag.doc.find(" [")), " or ")) {
        for (const std::string_view word : split(part, ", ")) {
            if (is_plain_word(word)) offers.emplace_back(word);
        }
    }
    return offers;
}

// For one word of a command's usage.
Offers words_for(std::string_view name) {
    Offers offers;
    if (mentions(name, {"WHAT", "EFFECT"})) {
        for (const EffectInfo& effect : all_effects()) offers.push_back(offer(effect.name, effect.summary));
    }
    if (mentions(name, {"WHAT"})) {
        for (const Template& one : all_templates()) offers.push_back(offer(one.name, one.summary()));
    }
    if (mentions(name, {"WHAT", ".json", ".csv", "FILE"})) offers.emplace_back(any_file);
    for (const std::string_view word : split(name, "|")) {
        if (is_plain_word(word)) offers.emplace_back(word);
    }
    return offers;
}

void add_command(const Command& command, OfferTable& table) {
    table["commands"].push_back(offer(command.name, command.summary));
    Offers& flags = table[fmt::format("{} flags", command.name)];
    flags.push_back(offer("--help", "Show the flags and some examples"));
    for (const FlagGroup& group : command.groups) {
        for (const Flag& flag : group.flags) {
            flags.push_back(offer(fmt::format("--{}", flag.name), flag.doc));
            if (flag.value.empty()) continue;
            table[fmt::format("{} --{}", command.name, flag.name)] = values_of(flag);
            if (flag.letter != 0) table[fmt::format("{} -{}", command.name, flag.letter)] = values_of(flag);
        }
    }
    int place = 0;
    for (const std::string_view name : split(command.usage.substr(0, command.usage.find('-')), " ")) {
        ++place;
        if (const Offers offers = words_for(name); !offers.empty()) {
            table[fmt::format("{} {}", command.name, place)] = offers;
        }
    }
}

void add_effect(const EffectInfo& effect, OfferTable& table) {
    for (const Preset& preset : effect.presets) {
        table[fmt::format("{} --preset", effect.name)].push_back(offer(preset.name, preset.doc));
    }
    for (const Param& param : effect.params) {
        table[fmt::format("{} --set", effect.name)].push_back(offer(fmt::format("{}=", param.name), param.doc));
        std::vector<std::string_view> values(param.spec.choices.begin(), param.spec.choices.end());
        if (param.type == ParamType::flag) values = {"true", "false"};
        if (param.optional) values.push_back(param.spec.automatic);
        for (const std::string_view value : values) {
            table[fmt::format("{} --set {}", effect.name, param.name)].push_back(
                fmt::format("{}={}", param.name, value));
        }
    }
}

// All three shells read a quote that stands outside the quotes alike. Only fish has escapes within them.
std::string quoted_for(Shell shell, std::string_view text) {
    std::string quoted = "'";
    for (const char letter : text) {
        if (letter == '\\' && shell == Shell::fish) quoted += letter;
        quoted += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    }
    return quoted + "'";
}

std::string table_for(Shell shell, const OfferTable& table) {
    const bool is_fish = shell == Shell::fish;
    std::string text = is_fish ? "function __wordmatter_offers\n    switch \"$argv\"\n"
                               : "_wordmatter_offers() {\n    case \"$*\" in\n";
    for (const auto& [key, offers] : table) {
        std::string list;
        // Bash has nowhere to show help.
        for (const std::string& one : offers) {
            list += ' ' + quoted_for(shell, shell == Shell::bash ? one.substr(0, one.find('\t')) : one);
        }
        text += is_fish ? fmt::format("    case '{}'\n        printf '%s\\n'{}\n", key, list)
                        : fmt::format("    '{}') offers=({}) ;;\n", key, list.substr(1));
    }
    return text + (is_fish ? "    end\nend\n" : "    *) offers=() ;;\n    esac\n}\n");
}

}  // namespace

std::string completions(Shell shell, std::span<const Command> commands) {
    using namespace completion_scripts;
    OfferTable table;
    for (const Command& command : commands) add_command(command, table);
    for (const EffectInfo& effect : all_effects()) add_effect(effect, table);
    const std::string offers = table_for(shell, table);
    if (shell == Shell::fish) return offers + std::string(fish_ending);
    if (shell == Shell::zsh) return fmt::format("#compdef wordmatter\n\n{}{}{}", offers, choosing, zsh_ending);
    return fmt::format("{}{}{}", offers, choosing, bash_ending);
}

}  // namespace wm
