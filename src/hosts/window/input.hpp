// What the keys, the mouse and fingers mean.
#pragma once

#include <string>

#include "hosts/live/controls.hpp"

union SDL_Event;

namespace wm {

// Passes pointer events and the effect's keys to the player, and returns any control that the host must act on.
Control handle_input(const SDL_Event& event, ScenePlayer& player, Size window);

// One line that lists the keys.
std::string key_help(const EffectInfo& effect, bool has_track);

}  // namespace wm
