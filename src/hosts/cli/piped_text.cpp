#include "hosts/cli/piped_text.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "core/limits.hpp"
#include "hosts/common/console.hpp"
#include "platform/plain_text.hpp"

namespace wm {
namespace {

// Room for the most text at four bytes a character, and as much again of colour codes and blank space. An endless pipe
// is refused here.
constexpr std::size_t most_bytes = 8 * limits::timed_characters;

Result<std::string> read_all() {
    if (isatty(STDIN_FILENO) != 0) say("Type one passage a line, then press Ctrl-D.");
    std::string bytes(most_bytes + 1, '\0');
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), stdin));
    if (std::ferror(stdin) != 0) return bad_input(system_failure("standard input", "read", errno).message);
    if (bytes.size() <= most_bytes) return bytes;
    return bad_input(
        fmt::format("standard input: more than the limit of {} characters, or {} in timed passages; shorten it",
                    limits::characters, limits::timed_characters));
}

}  // namespace

Result<std::vector<std::string>> piped_passages(std::string_view bytes) {
    std::vector<std::string> passages;
    for (int line = 1; !bytes.empty(); ++line) {
        // Millions of lines may be blank, so a line's place is put into words only for an error.
        const std::string_view text = take_line(bytes);
        auto passage = clean_line({}, text);
        if (!passage) return clean_line(fmt::format("standard input, line {}", line), text).error();
        if (passage->empty()) continue;
        if (passages.size() == limits::timed_passages) {
            return bad_input(
                fmt::format("standard input: more passages than the limit of {}, or {} if they are timed; use fewer",
                            limits::passages, limits::timed_passages));
        }
        passages.push_back(std::move(*passage));
    }
    if (passages.empty()) return bad_input("standard input: the text is blank; pipe in one passage a line");
    return passages;
}

Result<std::vector<std::string>> read_piped_passages() {
    const auto bytes = read_all();
    if (!bytes) return bytes.error();
    return piped_passages(*bytes);
}

}  // namespace wm
