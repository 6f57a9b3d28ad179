// The C API's boundary. Errors are thrown inside the library, and here they become a status and a message.
#pragma once

#include <wordmatter/wordmatter.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "core/error.hpp"

namespace wm::api {

// An error that is thrown before anything has changed, so the player can still be used.
struct Refusal {
    wordmatter_status status;
    std::string message;
};

[[noreturn]] void refuse(const Error& error);
[[noreturn]] void refuse_call(std::string message);

inline void require(const Status& status) {
    if (!status) refuse(status.error());
}

template <typename T>
T require(Result<T> result) {
    if (!result) refuse(result.error());
    return std::move(*result);
}

// Refuses a null pointer. `name` is the argument's name, for the message.
template <typename T>
T* not_null(T* pointer, std::string_view name) {
    if (pointer == nullptr) refuse_call(std::string(name) + ": is null");
    return pointer;
}

// Copies a caller's struct, which begins with its size, into `ours`, and zeroes any members that it lacks. A struct
// from an earlier header is shorter, down to `first_size`. One from a later header is longer, and is refused only if it
// sets members that this version lacks.
void read_struct(const void* given, std::string_view name, std::size_t first_size, void* ours, std::size_t our_size);

template <typename T>
T read_struct(const T* given, std::string_view name, std::size_t first_size) {
    T ours{};
    read_struct(not_null(given, name), name, first_size, &ours, sizeof ours);
    return ours;
}

// Call this within a catch block. It saves the exception's message for wordmatter_error.
wordmatter_status note_exception() noexcept;

template <typename Work>
wordmatter_status guarded(const Work& work) noexcept {
    try {
        work();
        return WORDMATTER_OK;
    } catch (...) {
        return note_exception();
    }
}

}  // namespace wm::api
