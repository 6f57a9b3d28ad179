// Passing whole frames through pipes.
#pragma once

#include <fcntl.h>
#include <sys/uio.h>

#include <string_view>

namespace wm {

// In bytes. The reader of a larger pipe is woken less often.
inline constexpr int pipe_capacity = 1 << 20;

// Hands the memory pages to the pipe without copying, so the bytes must not change until they have been read. On
// failure it returns the bytes that were not taken, for an ordinary write to send or to report on.
inline std::string_view lend_pages(int pipe, std::string_view bytes) {
    while (!bytes.empty()) {
        const iovec rest{const_cast<char*>(bytes.data()), bytes.size()};
        const ssize_t taken = vmsplice(pipe, &rest, 1, 0);
        if (taken < 0) break;
        bytes.remove_prefix(static_cast<std::size_t>(taken));
    }
    return bytes;
}

}  // namespace wm
