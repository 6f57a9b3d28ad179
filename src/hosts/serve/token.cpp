#include "hosts/serve/token.hpp"

#include <fmt/core.h>
#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

#include "core/ascii.hpp"
#include "core/passages.hpp"
#include "hosts/common/console.hpp"
#include "hosts/serve/kept_files.hpp"
#include "platform/read_file.hpp"

namespace wm {
namespace {

constexpr std::size_t shortest_token = 8;
constexpr std::size_t longest_token = 128;
constexpr mode_t owner_only = 0600;

}  // namespace

std::string random_token() {
    std::array<std::uint64_t, 2> bits{};
    check(getentropy(bits.data(), sizeof bits) == 0, "the system gives random bytes");
    return fmt::format("{:016x}{:016x}", bits[0], bits[1]);
}

Result<std::string> read_token(std::string_view where, std::string_view text) {
    const auto is_safe = [](char c) { return ascii::is_letter(c) || ascii::is_digit(c) || c == '-' || c == '_'; };
    auto token = clean_text(where, text);
    if (!token) return token;
    if (token->size() >= shortest_token && token->size() <= longest_token && std::ranges::all_of(*token, is_safe)) {
        return token;
    }
    return bad_input(fmt::format(R"({}: not a token; use {} to {} of A-Z, a-z, 0-9, "-" and "_")", where,
                                 shortest_token, longest_token));
}

Result<std::string> kept_token(std::string_view name) {
    const auto file = std::filesystem::path(g_get_user_config_dir()) / "wordmatter" / name;
    struct stat found {};
    if (stat(file.c_str(), &found) != 0) {
        if (Status written = write_private_file(file, random_token() + '\n'); !written) return written.error();
    } else if (S_ISREG(found.st_mode) && (found.st_mode & 077U) != 0 && chmod(file.c_str(), owner_only) != 0) {
        warn(system_failure(file.native(), "hide it from other users", errno).message);
    }
    const auto bytes = read_file(file);
    if (!bytes) return bytes.error();
    auto token = read_token(file.native(), *bytes);
    if (!token) return bad_input(token.error().message + ", or delete the file to get a new one");
    return token;
}

bool is_token(std::string_view given, std::string_view token) {
    if (token.empty() || given.size() != token.size()) return false;
    volatile int difference = 0;  // so that no compiler leaves the loop early
    for (std::size_t at = 0; at < token.size(); ++at) difference = difference | (given[at] ^ token[at]);
    return difference == 0;
}

}  // namespace wm
