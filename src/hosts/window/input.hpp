// What the keys, the mouse and fingers mean.
#pragma once

#include <string>

#include "stage/stage.hpp"

union SDL_Event;

namespace wm {

// What an event asks of the window's loop.
enum class Control { nothing, redraw, pause, restart, full_screen, mute, skip, quit };

// Gives the stage its pointer and its effect's keys.
Control handle_input(const SDL_Event& event, Stage& stage, Size window);

// One line.
std::string key_help(const EffectInfo& effect, bool has_track);

}  // namespace wm
