// The terminal as a place to play scenes in, one after another.
#pragma once

#include "hosts/live/live_player.hpp"
#include "hosts/terminal/session.hpp"
#include "hosts/terminal/term.hpp"
#include "hosts/terminal/view.hpp"

namespace wm::terminal {

class TerminalOutput final : public LiveOutput {
  public:
    TerminalOutput(Tty tty, const TerminalJob& job);

    // `plain` is the text to show if the terminal becomes too small for a picture. The player must not outlive this
    // object.
    Result<std::unique_ptr<ScenePlayer>> open(LoadedScene loaded, std::string plain);

    void take_events(ScenePlayer& player, double seconds, const std::function<void(Control)>& obey) override;
    void follow_size(ScenePlayer& player) override;
    Status show(ScenePlayer& player) override;

    // Shows the player at full quality, however far behind the terminal is.
    void show_in_full(ScenePlayer& player);
    // Restores the terminal, and then prints the warnings that were held back while the picture filled it.
    void close();

  private:
    Display wanted_display() const;
    Size screen_size() const;
    Control handle(const TerminalInput& input, ScenePlayer& player);
    void draw(ScenePlayer& player);
    void send(bool in_full);
    void judge_link(bool is_ready);

    TerminalJob job_;
    Session session_;
    std::unique_ptr<Typesetter> typesetter_;
    TerminalView view_;
    std::unique_ptr<Device> cpu_;

    std::string plain_;
    std::vector<std::string> warnings_;
    std::optional<Display> fitted_;  // what the player is laid out for
    bool must_repaint_ = false;
    bool is_behind_ = false;  // the player has moved on from what was drawn
    bool has_grid_ = false;

    // These measure whether frames of real pixels reach the terminal often enough.
    double trial_began_ = 0.0;
    int frames_sent_ = 0;
    int frames_dropped_ = 0;
    bool is_too_slow_ = false;
};

}  // namespace wm::terminal
