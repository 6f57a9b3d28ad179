// The terminal behind standard output, with reads and writes that never block.
#pragma once

#include <termios.h>

#include <optional>
#include <string>

#include "core/error.hpp"
#include "core/geometry.hpp"
#include "hosts/common/descriptor.hpp"

namespace wm::terminal {

class Tty {
  public:
    static Result<Tty> open();

    Size size() const;
    std::optional<Size> cell_pixels() const;
    // Whether this program is the terminal's foreground job.
    bool is_ours() const;

    void note_settings();
    // Turns off echo and line editing. Ctrl-C and Ctrl-Z still send their signals.
    void make_raw() const;
    void restore() const;
    bool has_input() const;
    void discard_input() const;

    // Queues the bytes, and writes what the terminal will take at once.
    void send(std::string_view bytes);
    // Writes at once, ahead of the queue, for a program that is about to end.
    void blurt(std::string_view bytes) const;
    std::size_t unsent() const { return queue_.size() - sent_; }

    // Writes more of the queue, and waits at most `seconds` for input, for room in the terminal, or for a signal.
    // Returns whether there is input.
    bool wait(double seconds, bool for_input = true);
    std::string read();
    // Whether the terminal has hung up.
    bool is_gone() const { return is_gone_; }

  private:
    void flush();

    Descriptor file_;
    termios found_{};
    std::string queue_;
    std::size_t sent_ = 0;
    bool is_gone_ = false;
};

}  // namespace wm::terminal
