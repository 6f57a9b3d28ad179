#include "hosts/serve/token.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cstdint>

#include "core/error.hpp"

namespace wm {

std::string random_token() {
    std::array<std::uint64_t, 2> bits{};
    check(getentropy(bits.data(), sizeof bits) == 0, "the system gives random bytes");
    return fmt::format("{:016x}{:016x}", bits[0], bits[1]);
}

bool is_token(std::string_view given, std::string_view token) {
    if (token.empty() || given.size() != token.size()) return false;
    volatile int difference = 0;  // so that no compiler leaves the loop early
    for (std::size_t at = 0; at < token.size(); ++at) difference = difference | (given[at] ^ token[at]);
    return difference == 0;
}

}  // namespace wm
