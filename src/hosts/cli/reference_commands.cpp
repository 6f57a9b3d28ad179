#include "core/reading.hpp"
#include "hosts/cli/command_parts.hpp"
#include "hosts/cli/commands.hpp"
#include "hosts/cli/completions.hpp"
#include "hosts/cli/load.hpp"
#include "hosts/cli/manual.hpp"
#include "hosts/cli/reference.hpp"
#include "hosts/common/output_file.hpp"

namespace wm {
namespace {

Status run_list(const Call& call) {
    if (call.has("templates")) return print(call.has("json") ? templates_as_json() : templates_as_text());
    return print(call.has("json") ? effects_as_json() : effects_as_text());
}

Status run_describe(const Call& call) {
    if (call.words.empty()) return effect_missing();
    const auto effect = find_effect(call.words.front());
    if (!effect) return effect.error();
    if (call.has("json") && call.has("markdown")) {
        return bad_input("describe: --json and --markdown do not go together; use one");
    }
    if (call.has("json")) return print(effect_as_json(**effect));
    return print(call.has("markdown") ? effect_as_markdown(**effect) : effect_as_text(**effect));
}

Status run_schema(const Call& /*call*/) { return print(schema_as_json()); }

Status run_completions(const Call& call) {
    if (call.words.empty()) return bad_input("completions: no shell is named; use bash, zsh or fish");
    Shell shell{};
    if (Status read = store(read_choice("completions", call.words.front(), shell_names), shell); !read) return read;
    return print(completions(shell, all_commands()));
}

Status run_manual(const Call& /*call*/) { return print(manual_page(all_commands())); }

constexpr std::string_view completions_notes = R"(Examples, for each shell's start-up file:
  source <(wordmatter completions bash)
  source <(wordmatter completions zsh)
  wordmatter completions fish | source
)";

constexpr Flag json_flag{"json", "", "As JSON"};

}  // namespace

std::vector<Command> reference_commands() {
    const FlagGroup describe_flags{"Output", {json_flag, {"markdown", "", "As Markdown tables"}}};
    return {
        {"list",
         "[--templates] [--json]",
         "List the effects, or the templates",
         0,
         {{"Output", {{"templates", "", "The templates, with their fields"}, json_flag}}},
         "Example:\n  wordmatter list --json\n",
         run_list},
        {"describe",
         "EFFECT [--json | --markdown]",
         "Show an effect's parameters, presets, keys and readings",
         1,
         {describe_flags},
         with_an_effect("Example:\n  wordmatter describe EFFECT\n"),
         run_describe},
        {"schema",
         "",
         "Print the JSON Schema of scene files",
         0,
         {},
         "Example:\n  wordmatter schema > scene.schema.json\n",
         run_schema},
        {"completions",
         "bash|zsh|fish",
         "Print a shell's completions",
         1,
         {},
         std::string(completions_notes),
         run_completions},
        {"manual", "", "Print the manual page", 0, {}, "Example:\n  wordmatter manual | man -l -\n", run_manual},
    };
}

}  // namespace wm
