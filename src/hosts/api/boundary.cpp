#include "hosts/api/boundary.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <new>
#include <stdexcept>
#include <system_error>

#include "core/wording.hpp"

namespace wm::api {
namespace {

// A struct_size above this must be uninitialised, and reading that far could crash.
constexpr std::size_t largest_struct = 4096;

// The buffer has a fixed size, so that running out of memory can be reported too. It has room for the longest file
// name.
thread_local std::array<char, 8192> last_error{};

wordmatter_status noted(wordmatter_status status, const char* opening, const char* rest = "") {
    std::snprintf(last_error.data(), last_error.size(), "%s%s", opening, rest);
    return status;
}

}  // namespace

void refuse(const Error& error) {
    throw Refusal{error.kind == Error::Kind::bad_input ? WORDMATTER_BAD_INPUT : WORDMATTER_FAILED, error.message};
}

void refuse_call(std::string message) { throw Refusal{WORDMATTER_BAD_CALL, std::move(message)}; }

void read_struct(const void* given, std::string_view name, std::size_t first_size, void* ours, std::size_t our_size) {
    std::size_t size = 0;
    std::memcpy(&size, given, sizeof size);
    if (size < first_size || size > largest_struct) {
        refuse_call(formatted("{}.struct_size: {} is not its size; use sizeof(wordmatter_{})", name, size, name));
    }
    const auto* bytes = static_cast<const unsigned char*>(given);
    const std::size_t known = std::min(size, our_size);
    if (std::any_of(bytes + known, bytes + size, [](unsigned char byte) { return byte != 0; })) {
        refuse_call(
            formatted("{}: it sets members that version {} lacks; upgrade the library", name, WORDMATTER_VERSION));
    }
    std::memcpy(ours, given, known);
}

wordmatter_status note_exception() noexcept {
    try {
        throw;
    } catch (const Refusal& refusal) {
        return noted(refusal.status, refusal.message.c_str());
    } catch (const std::bad_alloc&) {
        return noted(WORDMATTER_OUT_OF_MEMORY, "out of memory; use a smaller size, or fewer players");
    } catch (const std::system_error& error) {
        return noted(WORDMATTER_FAILED, "the system refused: ", error.what());
    } catch (const std::exception& error) {
        return noted(WORDMATTER_BUG, "wordmatter has a bug; this did not hold: ", error.what());
    } catch (...) {
        return noted(WORDMATTER_BUG, "wordmatter has a bug");
    }
}

}  // namespace wm::api

// The linker puts this in place of system_stop, so that a bug of ours ends one player and not the caller's program.
extern "C" [[noreturn]] void __wrap_system_stop(const char* /*opening*/, const char* rest) {
    throw std::logic_error(rest);
}

const char* wordmatter_error() { return wm::api::last_error.data(); }

const char* wordmatter_version() { return WORDMATTER_VERSION; }

const char* wordmatter_status_name(wordmatter_status status) {
    static constexpr std::array names{"ok", "bad input", "bad call", "short buffer", "failed", "out of memory", "bug"};
    const auto index = static_cast<std::size_t>(status);
    return index < names.size() ? names[index] : "unknown";
}
