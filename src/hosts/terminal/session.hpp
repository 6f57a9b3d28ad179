// Manages the terminal while the program draws on it: its modes, the answers to queries, and how far it lags behind.
#pragma once

#include <deque>
#include <vector>

#include "hosts/common/interrupt.hpp"
#include "hosts/terminal/abilities.hpp"
#include "hosts/terminal/input.hpp"
#include "hosts/terminal/tty.hpp"

namespace wm::terminal {

class Session {
  public:
    // An inline session draws among the shell's lines. It does not take the mouse, and leaves typed input for the
    // shell.
    Session(Tty tty, bool is_inline);
    ~Session() { leave(); }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    const Tty& tty() const { return tty_; }
    const Abilities& abilities() const { return abilities_; }

    // Asks what the terminal can do, and gives it a moment to say. Later answers are taken as they come.
    void greet();
    // Asks for the size of a cell again. Call it after a resize, since the font may have changed.
    void ask_for_cell();

    // Takes the whole screen, or for an inline session this many rows from the saved cursor on.
    void take_screen(int rows);
    // Sets the bytes that must be sent to remove images before the whole screen is given back.
    void set_wipe(std::string_view wipe) { wipe_ = wipe; }
    bool has_screen() const { return has_screen_; }
    // Restores the terminal, once it has sent all the answers that it owes.
    void leave();

    // Waits for input for at most `seconds`. After Ctrl-Z it returns when the job is resumed, and the screen must then
    // be taken again.
    std::vector<TerminalInput> wait(double seconds);

    // Whether another frame would reach the screen without waiting in a queue.
    bool is_ready();
    void send_frame(std::string_view bytes);

  private:
    bool enter();
    void listen(double seconds);
    void hear(const std::string& answer);
    void ask(std::string_view queries);
    void expect_status();
    void set_parting(std::string bytes);

    Tty tty_;
    bool is_inline_;
    Abilities abilities_ = Abilities::of_environment();
    InputParser parser_;
    std::vector<TerminalInput> inputs_;

    bool is_raw_ = false;
    bool has_screen_ = false;
    std::string wipe_;
    std::string parting_;
    Undo restore_;

    // Times are in seconds.
    int identities_owed_ = 0;
    double asked_ = 0.0;
    double last_heard_ = 0.0;
    bool answers_status_ = false;
    std::deque<double> in_flight_;  // when each frame was sent that has not been acknowledged
    double round_trip_ = 0.0;       // the shortest seen so far
    bool lags_ = false;
};

}  // namespace wm::terminal
