// The only file that sees CLI11, which is slow to compile.
#include "hosts/cli/arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "core/ascii.hpp"
#include "core/wording.hpp"

namespace wm {
namespace {

std::string dashed(std::string_view name) { return "--" + std::string(name); }

// Words are taken from what CLI11 leaves over, since its positional lists would split "[a, b]" in two.
void declare(CLI::App& app, const Command& command) {
    app.allow_extras();
    app.set_help_flag();
    app.add_flag("-h,--help")->group("");
    for (const FlagGroup& group : command.groups) {
        for (const Flag& flag : group.flags) {
            const std::string names = (flag.letter != 0 ? std::string{'-', flag.letter, ','} : "") + dashed(flag.name);
            CLI::Option* const option = flag.value.empty() ? app.add_flag(names) : app.add_option(names);
            option->take_all()->type_name(std::string(flag.value))->description(std::string(flag.doc));
            option->group(std::string(group.title));
        }
    }
}

// "-5" and "- item" are text.
bool looks_like_a_flag(std::string_view word) {
    const std::size_t dashes = word.find_first_not_of('-');
    return (dashes == 1 || dashes == 2) && ascii::is_letter(word[dashes]);
}

Error unknown_flag(const Command& command, const std::string& word) {
    std::vector<std::string> names{"--help"};
    for (const FlagGroup& group : command.groups) {
        for (const Flag& flag : group.flags) names.push_back(dashed(flag.name));
    }
    const std::vector<std::string_view> known(names.begin(), names.end());
    const bool may_be_text = command.most_words > 1 && !word.starts_with("--");
    return bad_input(std::string(command.name) + ": " + unknown_name("flag", word.substr(0, word.find('=')), known) +
                     (may_be_text ? " Text that begins with a dash goes after --" : ""));
}

Error wrong_call(const Command& command, const std::string& problem) {
    const std::string name(command.name);
    return bad_input(name + ": " + problem + "; see wordmatter " + name + " --help");
}

}  // namespace

std::span<const std::string> Call::all(std::string_view flag) const {
    const auto found = flags.find(flag);
    return found == flags.end() ? std::span<const std::string>() : found->second;
}

std::string Call::value(std::string_view flag) const { return has(flag) ? all(flag).back() : ""; }

Result<Call> parse_arguments(const Command& command, std::span<const std::string> arguments) {
    CLI::App app;
    declare(app, command);
    try {
        app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::ArgumentMismatch&) {
        // A flag takes whatever follows it, so only the last can lack a value.
        return wrong_call(command, arguments.back() + " needs a value (put quotes round one that begins with #)");
    } catch (const CLI::ParseError& error) {
        return wrong_call(command, error.what());
    }

    Call call;
    for (const CLI::Option* option : app.get_options()) {
        if (option->count() == 0) continue;
        if (option->results().back().empty()) return wrong_call(command, option->get_name() + " has an empty value");
        call.flags[option->get_lnames().front()] = option->results();
    }
    if (call.has("help")) return call;

    bool only_text = false;
    for (const std::string& word : app.remaining()) {
        if (word == "--" && !std::exchange(only_text, true)) continue;
        if (!only_text && looks_like_a_flag(word)) return unknown_flag(command, word);
        if (call.words.size() == command.most_words) return wrong_call(command, "did not expect " + in_quotes(word));
        call.words.push_back(word);
    }
    return call;
}

std::string help_of(const Command& command) {
    CLI::App app;
    declare(app, command);
    CLI::Formatter formatter;
    formatter.column_width(24);
    std::string usage = "Usage: wordmatter " + std::string(command.name);
    if (!command.usage.empty()) usage += " " + std::string(command.usage);
    return std::string(command.summary) + "\n\n" + usage + "\n" +
           formatter.make_groups(&app, CLI::AppFormatMode::Normal) + "\n" + command.notes;
}

}  // namespace wm
