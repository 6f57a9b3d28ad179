// The keys that a window and a terminal share.
#pragma once

#include <string_view>

#include "player/scene_player.hpp"

namespace wm {

// What an event asks of a host's loop.
enum class Control { nothing, redraw, pause, restart, full_screen, mute, skip, quit };

// `key` is named as in the web's KeyboardEvent.key. A key that is not a control goes to the effect.
Control press_key(ScenePlayer& player, std::string_view key);

}  // namespace wm
