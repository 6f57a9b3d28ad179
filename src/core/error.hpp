// Errors as values, since the engine also builds without exceptions.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace wm {

struct Error {
    enum class Kind { bad_input, failure };

    Kind kind = Kind::failure;
    std::string message;  // one line: where, what, and how to mend it
};

inline Error bad_input(std::string message) { return {Error::Kind::bad_input, std::move(message)}; }
inline Error failure(std::string message) { return {Error::Kind::failure, std::move(message)}; }

// Stops the program on a bug of ours, in every build type. Never for users' input.
[[noreturn]] void fail_check(const char* what);

inline void check(bool holds, const char* what) {
    if (!holds) fail_check(what);
}

template <typename T>
class [[nodiscard]] Result {
  public:
    Result(T value) : outcome_(std::move(value)) {}
    Result(Error error) : outcome_(std::move(error)) {}

    explicit operator bool() const { return outcome_.index() == 0; }
    T& operator*() { return std::get<0>(outcome_); }
    const T& operator*() const { return std::get<0>(outcome_); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    const Error& error() const { return std::get<1>(outcome_); }

  private:
    std::variant<T, Error> outcome_;
};

// The result of work that gives no value. `return {};` is success.
class [[nodiscard]] Status {
  public:
    Status() = default;
    Status(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return !error_.has_value(); }
    const Error& error() const { return error_.value(); }

  private:
    std::optional<Error> error_;
};

}  // namespace wm
