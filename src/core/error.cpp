#include "core/error.hpp"

#include "core/system.hpp"

namespace wm {

void fail_check(const char* what) { system_stop("wordmatter has a bug; this did not hold: ", what); }

Status::Status(const Error& error) : error_(std::make_unique<Error>(error)) {}
Status::Status(const Status& other) : Status(other ? Status() : Status(other.error())) {}
Status::~Status() = default;

Status& Status::operator=(Status other) noexcept {
    error_.swap(other.error_);
    return *this;
}

const Error& Status::error() const {
    check(error_ != nullptr, "only a failure has an error");
    return *error_;
}

}  // namespace wm
