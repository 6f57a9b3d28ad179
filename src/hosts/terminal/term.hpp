// Plays scenes in the terminal. If there is no terminal to draw in, it prints their text.
#pragma once

#include <vector>

#include "hosts/live/play_files.hpp"
#include "hosts/terminal/display.hpp"

namespace wm::terminal {

enum class Mode {
    play,
    once,         // plays among the shell's lines, and stops on the poster, which stays there
    screensaver,  // plays the scenes in turn, until a key is pressed
};

struct TerminalJob {
    Mode mode = Mode::play;
    Graphics graphics = Graphics::automatic;
    Colours colours = Colours::automatic;
    std::optional<int> rows;  // for `once`
    std::optional<int> threads;
    PlayJob files;
};

// Only a screensaver has more than one scene.
Status play(const std::vector<LoadedScene>& scenes, const TerminalJob& job);

}  // namespace wm::terminal
