// The terminal as a place to play stages in, one after another.
#pragma once

#include "hosts/live/player.hpp"
#include "hosts/terminal/session.hpp"
#include "hosts/terminal/term.hpp"
#include "hosts/terminal/view.hpp"

namespace wm::terminal {

class TerminalVenue final : public Venue {
  public:
    TerminalVenue(Tty tty, const Job& job);

    // `plain` is for when the terminal becomes tiny. The stage must not outlive this.
    Result<std::unique_ptr<Stage>> open(Show show, std::string plain);

    void take_events(Stage& stage, double seconds, const std::function<void(Control)>& obey) override;
    void follow_size(Stage& stage) override;
    Status show(Stage& stage) override;

    // Shows the stage as well as can be, however far behind the terminal is.
    void show_in_full(Stage& stage);
    // Gives the terminal back, and says the warnings that had to wait for it.
    void close();

  private:
    Display wanted_display() const;
    Size screen_size() const;
    Control handle(const Input& input, Stage& stage);
    void draw(Stage& stage);
    void send(bool in_full);
    void judge_link(bool is_ready);

    Job job_;
    Session session_;
    std::unique_ptr<Typesetter> typesetter_;
    View view_;
    std::unique_ptr<Device> cpu_;

    std::string plain_;
    std::vector<std::string> warnings_;
    std::optional<Display> fitted_;  // what the stage is laid out for
    bool must_repaint_ = false;
    bool is_behind_ = false;  // the stage has moved on from what was drawn
    bool has_grid_ = false;

    // Whether real pixels get through often enough.
    double trial_began_ = 0.0;
    int frames_sent_ = 0;
    int frames_dropped_ = 0;
    bool is_too_slow_ = false;
};

}  // namespace wm::terminal
