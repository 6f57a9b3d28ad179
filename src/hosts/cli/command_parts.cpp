#include "hosts/cli/command_parts.hpp"

#include <algorithm>
#include <array>

#include "core/reading.hpp"
#include "hosts/cli/load.hpp"
#include "hosts/common/cores.hpp"

namespace wm {

FlagGroup machine_flags() {
    return {"Machine",
            {{"device", "NAME", "auto, cpu or gl [auto: gl only for a window on a GPU]"},
             {"threads", "N", "For the cpu device [all cores]"}}};
}

Result<Machine> read_machine(const Call& call) {
    Machine machine{.threads = cores_up_to(most_threads)};
    if (call.has("device")) {
        constexpr std::array<std::string_view, 3> names{"auto", "cpu", "gl"};
        const Status read = store(read_choice("--device", call.value("device"), names), machine.device);
        if (!read) return read.error();
    }
    if (call.has("threads")) {
        const Status read =
            store(read_whole_number("--threads", call.value("threads"), {1, most_threads}), machine.threads);
        if (!read) return read.error();
    }
    return machine;
}

FlagGroup scene_flags_without(std::initializer_list<std::string_view> names) {
    FlagGroup group = scene_flags();
    std::erase_if(group.flags, [&](const Flag& flag) { return std::ranges::count(names, flag.name) > 0; });
    return group;
}

std::string with_an_effect(std::string text) {
    constexpr std::string_view mark = "EFFECT";
    for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos;) {
        text.replace(at, mark.size(), all_effects().front().name);
    }
    return text;
}

std::string notes_on_words(std::string_view more) {
    return with_an_effect(R"(WHAT is an effect, a template or a scene file. Each TEXT is one passage, and -
reads passages from standard input, one a line. With no text, the effect plays
its sample.
)" + std::string(more));
}

}  // namespace wm
