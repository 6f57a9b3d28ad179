#include "hosts/serve/overlay/input_lines.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <string>
#include <thread>
#include <utility>

#include "hosts/common/console.hpp"

namespace wm {
namespace {

constexpr std::size_t longest_line = 64 << 10;  // bytes
constexpr std::chrono::milliseconds patience{200};

class Splitter {
  public:
    explicit Splitter(const TakeLine& take) : take_(take) {}

    void add(char byte) {
        const bool follows_return = std::exchange(last_, byte) == '\r';
        if (byte == '\n' && follows_return) return;
        if (byte == '\n' || byte == '\r') return end_line();
        if (line_.size() <= longest_line) line_ += byte;
    }

    void end_line() {
        const std::string where = fmt::format("standard input, line {}", ++number_);
        const std::string line = std::exchange(line_, {});
        if (line.size() <= longest_line) return take_(where, line);
        warn(fmt::format("{}: over the limit of {} KB; shorten it", where, longest_line >> 10U));
    }

  private:
    const TakeLine& take_;
    std::string line_;
    std::int64_t number_ = 0;
    char last_ = 0;
};

}  // namespace

void read_input_lines(const std::stop_token& stop, const TakeLine& take) {
    // A background job that reads the terminal gets SIGTTIN, which would stop the whole server. With the signal
    // ignored, the read fails with EIO instead.
    std::signal(SIGTTIN, SIG_IGN);
    Splitter lines(take);
    std::array<char, 4096> block{};
    while (!stop.stop_requested()) {
        pollfd input{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
        if (poll(&input, 1, patience.count()) <= 0) continue;
        const ssize_t count = read(STDIN_FILENO, block.data(), block.size());
        if (count > 0) {
            for (const char byte : std::string_view(block.data(), count)) lines.add(byte);
        } else if (count < 0 && (errno == EINTR || errno == EAGAIN || (errno == EIO && isatty(STDIN_FILENO) != 0))) {
            std::this_thread::sleep_for(patience);
        } else {
            return lines.end_line();
        }
    }
}

}  // namespace wm
