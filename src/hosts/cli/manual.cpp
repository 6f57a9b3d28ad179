#include "hosts/cli/manual.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/describe.hpp"
#include "core/utf8.hpp"
#include "hosts/cli/reference.hpp"

namespace wm {
namespace {

// A flag that this many commands have is described once, apart from them.
constexpr int least_sharers = 3;

// roff would make dashes and quotes typographic, and then they could not be copied into a shell.
std::string roff(std::string_view text) {
    static const std::map<char32_t, std::string_view> escapes{
        {'\\', "\\e"}, {'-', "\\-"}, {'"', "\\(dq"}, {'\'', "\\(aq"}, {'`', "\\(ga"}, {'^', "\\(ha"}, {'~', "\\(ti"}};
    std::string escaped = text.starts_with('.') ? "\\&" : "";
    for (const std::string_view bytes : characters_of(text)) {
        const char32_t code = first_character(bytes)->code;
        if (const auto escape = escapes.find(code); escape != escapes.end()) {
            escaped += escape->second;
        } else {
            escaped += code < 0x80 ? std::string(bytes) : fmt::format("\\[u{:04X}]", static_cast<unsigned>(code));
        }
    }
    return escaped;
}

std::string item(std::string_view name, std::string_view after, std::string_view doc) {
    return fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roff(name), after, roff(doc));
}

std::string flag_item(const Flag& flag) {
    const std::string names =
        fmt::format("{}--{}", flag.letter != 0 ? fmt::format("-{}, ", flag.letter) : "", flag.name);
    return item(names, flag.value.empty() ? "" : fmt::format(" \\fI{}\\fR", roff(flag.value)), flag.doc);
}

std::string usage_of(const Command& command) {
    return fmt::format("\\fBwordmatter {}\\fR {}\n", command.name, roff(command.usage));
}

// Indented lines stay as they are, and the rest are filled.
std::string paragraphs_of(std::string_view notes) {
    std::string text;
    bool after_gap = true;
    while (!notes.empty()) {
        const std::string_view line = notes.substr(0, notes.find('\n'));
        notes.remove_prefix(std::min(line.size() + 1, notes.size()));
        if (!line.empty() && after_gap) text += ".PP\n";
        after_gap = line.empty();
        if (!line.empty()) text += line.starts_with(' ') ? ".nf\n" + roff(line) + "\n.fi\n" : roff(line) + '\n';
    }
    return text;
}

std::string commands_section(std::span<const Command> commands) {
    std::map<std::string, int> sharers;
    for (const Command& command : commands) {
        for (const FlagGroup& group : command.groups) {
            for (const Flag& flag : group.flags) ++sharers[flag_item(flag)];
        }
    }
    std::string text = ".SH COMMANDS\n";
    std::string shared;
    for (const Command& command : commands) {
        text += fmt::format(".SS {}\n{}.PP\n{}.\n", command.name, usage_of(command), roff(command.summary));
        std::string others;
        for (const FlagGroup& group : command.groups) {
            for (const Flag& flag : group.flags) {
                const std::string described = flag_item(flag);
                if (sharers[described] < least_sharers) {
                    text += described;
                    continue;
                }
                others += fmt::format("{}\\fB\\-\\-{}\\fR", others.empty() ? "" : ", ", roff(flag.name));
                if (shared.find(described) == std::string::npos) shared += described;
            }
        }
        if (!others.empty()) text += ".PP\nOf the shared flags, it takes " + others + ".\n";
        text += paragraphs_of(command.notes);
    }
    return text + ".SH SHARED FLAGS\n" + shared;
}

std::string effects_section() {
    std::string text = ".SH EFFECTS\nEach parameter is given with its default, as \\fB\\-\\-set\\fR takes it.\n";
    for (const EffectInfo& effect : all_effects()) {
        text += fmt::format(".SS {}\n{}\n", effect.name, roff(effect.summary));
        for (const Param& param : effect.params) {
            text += item(param.name, "=" + roff(spelled(default_of(param))),
                         fmt::format("{} ({})", param.doc, accepted_values(param)));
        }
        for (const HelpSection& section : sections_of(effect)) {
            text += fmt::format(".PP\n{}s:\n", section.title);
            for (const HelpEntry& entry : section.entries) text += item(entry.name, "", entry.doc);
        }
    }
    return text;
}

constexpr std::string_view opening = R"(.TH WORDMATTER 1 "" wordmatter "User Commands"
.nh
.ad l
.SH NAME
wordmatter \- put your words into a physical simulation
.SH SYNOPSIS
)";

constexpr std::string_view description = R"(.SH DESCRIPTION
One scene plays in a terminal, a window and a web page, and renders to video.
Later wins: an effect's defaults, a preset, a scene file, flags.
A flag's default is given in square brackets.
)";

constexpr std::string_view closing = R"(.SH ENVIRONMENT
.TP
.B NO_COLOR
If it is not empty, \fBterm\fR uses glyphs alone.
.TP
.B COLORTERM
\fBtruecolor\fR or \fB24bit\fR says that the terminal has 24-bit colour.
.TP
.B TERM
With \fBdumb\fR, \fBterm\fR prints the plain text.
.SH EXIT STATUS
0 on success, 2 for a wrong call or bad input, and 1 for any other failure.
.SH SEE ALSO
.BR ffmpeg (1)
)";

}  // namespace

std::string manual_page(std::span<const Command> commands) {
    std::string synopsis;
    for (const Command& command : commands) synopsis += (synopsis.empty() ? "" : ".br\n") + usage_of(command);
    return fmt::format("{}{}{}{}{}{}", opening, synopsis, description, commands_section(commands), effects_section(),
                       closing);
}

}  // namespace wm
