#include "core/reading.hpp"
#include "hosts/cli/command_parts.hpp"
#include "hosts/cli/commands.hpp"
#include "hosts/cli/load.hpp"
#include "hosts/terminal/term.hpp"
#include "platform/templates.hpp"

namespace wm {
namespace {

using terminal::Mode;

Status check_flags(const Call& call) {
    for (const auto& [first, second] : {std::pair{"once", "screensaver"}, std::pair{"once", "record"},
                                        std::pair{"screensaver", "record"}, std::pair{"screensaver", "readings"}}) {
        if (call.has(first) && call.has(second)) {
            return bad_input("term: --" + std::string(first) + " and --" + second + " do not go together; use one");
        }
    }
    if (call.has("rows") && !call.has("once")) return bad_input("term: --rows is the height of --once; add that");
    for (const std::string flag : {"record", "readings"}) {
        if (call.value(flag) == "-") return bad_input("--" + flag + ": the picture takes standard output; name a file");
    }
    return {};
}

Result<terminal::TerminalJob> read_job(const Call& call) {
    if (Status checked = check_flags(call); !checked) return checked.error();
    const auto machine = read_machine(call);
    if (!machine) return machine.error();
    if (machine->device == DeviceChoice::gl)
        return bad_input("--device: a terminal is drawn on the cpu; use auto or cpu");

    terminal::TerminalJob job;
    job.mode = call.has("once") ? Mode::once : call.has("screensaver") ? Mode::screensaver : Mode::play;
    job.files = {call.value("record"), call.value("readings")};
    if (call.has("threads")) job.threads = machine->threads;
    Status read;
    if (call.has("graphics")) {
        read = store(read_choice("--graphics", call.value("graphics"), terminal::graphics_names), job.graphics);
    }
    if (read && call.has("colours")) {
        read = store(read_choice("--colours", call.value("colours"), terminal::colours_names), job.colours);
    }
    if (read && call.has("rows")) read = store(read_whole_number("--rows", call.value("rows"), {6, 400}), job.rows);
    if (!read) return read.error();
    return job;
}

// The others get its text and its flags, and those of its parameters that they have too.
std::vector<LoadedScene> with_every_effect(const LoadedScene& first) {
    // A piece of several layers or effects is played as it is.
    if (!first.scene.layers.empty() || first.scene.effects().size() > 1) return {first};
    const std::span<const EffectInfo> effects = all_effects();
    const auto start = static_cast<std::size_t>(*find_effect(first.scene.effect) - effects.data());
    std::vector<LoadedScene> scenes(effects.size(), first);
    for (std::size_t turn = 1; turn < effects.size(); ++turn) {
        const EffectInfo& effect = effects[(start + turn) % effects.size()];
        Scene& scene = scenes[turn].scene;
        scene.effect = effect.name;
        scene.preset.clear();
        scene.events.clear();
        scene.curves.clear();
        std::erase_if(scene.params, [&](const auto& setting) {
            const auto index = find_param(effect.name, effect.params, setting.first);
            return !index || !check_param(effect.name, effect.params[*index], setting.second);
        });
    }
    return scenes;
}

Status run_term(const Call& given) {
    const auto job = read_job(given);
    if (!job) return job.error();
    Call call = given;
    if (job->mode == Mode::screensaver &&
        (call.words.empty() || !(find_effect(call.words[0]) || find_template(call.words[0]) != nullptr ||
                                 call.words[0].ends_with(".json")))) {
        call.words.emplace(call.words.begin(), all_effects().front().name);
    }
    const auto loaded = load_scene(call);
    if (!loaded) return loaded.error();
    return terminal::play(job->mode == Mode::screensaver ? with_every_effect(*loaded) : std::vector{*loaded}, *job);
}

constexpr std::string_view term_notes = R"(
Keys: Space pause, R restart, M mute, Ctrl-L repaint, Q or Esc quit. An effect
may add its own, which "wordmatter describe" lists.

Examples:
  wordmatter term EFFECT "Touch me"
  fortune | wordmatter term EFFECT -
  wordmatter term EFFECT "Hello, $USER" --once --background transparent
  wordmatter term --screensaver
)";

}  // namespace

std::vector<Command> terminal_commands() {
    const FlagGroup term_flags{"Terminal",
                               {{"once", "", "Play among the shell's lines, and leave the poster there"},
                                {"rows", "N", "The height of --once [a fifth of the columns, up to 20]"},
                                {"screensaver", "", "Every effect in turn, until a key; WHAT may be left out"},
                                {"graphics", "NAME", "auto, kitty, sixel, blocks, quadrants, halves or braille"},
                                {"colours", "NAME", "auto, 24bit, 256 or none [auto; none under NO_COLOR]"},
                                {"fps", "N", "A slow terminal gets fewer [30]"},
                                {"record", "FILE", "Save the scene, with all that you did in it"},
                                readings_flag}};
    return {
        {"term",
         "WHAT [TEXT...] [FLAGS]",
         "Play in the terminal, under your mouse",
         any_number,
         {term_flags, scene_flags_without({"size", "fps"}), machine_flags()},
         notes_on_words(term_notes),
         run_term},
    };
}

}  // namespace wm
