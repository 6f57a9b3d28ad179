#include "hosts/terminal/tty.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>

#include <array>

#include "hosts/common/console.hpp"

namespace wm::terminal {
namespace {

constexpr Size usual_size{80, 24};  // for a terminal that reports no size
constexpr Size largest_size{1000, 400};

winsize window_of(int file) {
    winsize window{};
    ioctl(file, TIOCGWINSZ, &window);
    return window;
}

}  // namespace

// The terminal is opened again, because standard input may be a pipe, and the shell shares standard output's flags.
Result<Tty> Tty::open() {
    Tty tty;
    for (const char* name : {static_cast<const char*>(ttyname(STDOUT_FILENO)), "/dev/tty"}) {
        if (name != nullptr) tty.file_ = Descriptor(::open(name, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC));
        if (tty.file_) return tty;
    }
    return system_failure("the terminal", "open", errno);
}

Size Tty::size() const {
    const winsize window = window_of(file_.number());
    if (window.ws_col == 0 || window.ws_row == 0) return usual_size;
    return {std::min<int>(window.ws_col, largest_size.width), std::min<int>(window.ws_row, largest_size.height)};
}

std::optional<Size> Tty::cell_pixels() const {
    const winsize window = window_of(file_.number());
    if (window.ws_col == 0 || window.ws_row == 0 || window.ws_xpixel == 0) return {};
    return Size{window.ws_xpixel / window.ws_col, window.ws_ypixel / window.ws_row};
}

bool Tty::is_ours() const {
    const pid_t job = tcgetpgrp(file_.number());
    return job <= 0 || job == getpgrp();
}

void Tty::note_settings() { tcgetattr(file_.number(), &found_); }

void Tty::make_raw() const {
    termios raw = found_;
    cfmakeraw(&raw);
    // NOFLSH stops a signal from discarding queued output, which could cut an escape sequence in two.
    raw.c_lflag |= ISIG | NOFLSH;
    raw.c_iflag |= found_.c_iflag & IXON;
    raw.c_cflag = found_.c_cflag;
    tcsetattr(file_.number(), TCSANOW, &raw);
}

void Tty::restore() const {
    if (is_ours()) tcsetattr(file_.number(), TCSANOW, &found_);
}

bool Tty::has_input() const {
    int count = 0;
    return ioctl(file_.number(), FIONREAD, &count) == 0 && count > 0;
}

void Tty::discard_input() const {
    if (is_ours()) tcflush(file_.number(), TCIFLUSH);
}

void Tty::send(std::string_view bytes) {
    queue_ += bytes;
    flush();
}

void Tty::blurt(std::string_view bytes) const { file_.write(bytes); }

void Tty::flush() {
    while (unsent() > 0 && !is_gone_) {
        const ssize_t written = ::write(file_.number(), queue_.data() + sent_, unsent());
        if (written < 0 && (errno == EAGAIN || errno == EINTR)) return;
        is_gone_ = written < 0;
        if (written > 0) sent_ += static_cast<std::size_t>(written);
    }
    queue_.clear();
    sent_ = 0;
}

bool Tty::wait(double seconds, bool for_input) {
    pollfd watch{file_.number(), static_cast<short>((for_input ? POLLIN : 0) | (unsent() > 0 ? POLLOUT : 0)), 0};
    if (poll(&watch, 1, static_cast<int>(std::ceil(1000.0 * std::max(seconds, 0.0)))) <= 0) return false;
    if ((watch.revents & (POLLHUP | POLLERR)) != 0) is_gone_ = true;
    flush();
    return (watch.revents & POLLIN) != 0 && !is_gone_;
}

std::string Tty::read() {
    std::array<char, 4096> bytes{};
    const ssize_t count = ::read(file_.number(), bytes.data(), bytes.size());
    return {bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

}  // namespace wm::terminal
