// Errors as values, since the engine also builds without exceptions.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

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

// The result of work that gives no value. `return {};` is success.
class [[nodiscard]] Status {
  public:
    Status() = default;
    Status(const Error& error);
    Status(const Status& other);
    Status(Status&& other) noexcept = default;
    Status& operator=(Status other) noexcept;
    ~Status();

    explicit operator bool() const { return error_ == nullptr; }
    const Error& error() const;

  private:
    std::unique_ptr<const Error> error_;
};

template <typename T>
class [[nodiscard]] Result {
  public:
    Result(T value) : value_(std::move(value)) {}
    Result(const Error& error) : status_(error) {}

    explicit operator bool() const { return value_.has_value(); }
    T& operator*() { return value_.value(); }
    const T& operator*() const { return value_.value(); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    const Error& error() const { return status_.error(); }

  private:
    std::optional<T> value_;
    Status status_;
};

}  // namespace wm
