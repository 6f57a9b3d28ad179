// What the keys, the mouse and fingers mean.
#pragma once

#include <string>

#include "hosts/live/controls.hpp"

union SDL_Event;

namespace wm {

// Gives the player its pointer and its effect's keys.
Control handle_input(const SDL_Event& event, ScenePlayer& player, Size window);

// One line.
std::string key_help(const EffectInfo& effect, bool has_track);

}  // namespace wm
