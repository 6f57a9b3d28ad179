#include "hosts/live/controls.hpp"

namespace wm {

Control press_key(ScenePlayer& player, std::string_view key) {
    if (key == " ") return Control::pause;
    if (key == "r" || key == "R") return Control::restart;
    if (key == "f" || key == "F" || key == "F11") return Control::full_screen;
    if (key == "m" || key == "M") return Control::mute;
    if (key == "Tab") return Control::skip;
    if (key == "q" || key == "Q" || key == "Escape") return Control::quit;
    for (const Action& action : player.effect().actions) {
        if (action.key != key) continue;
        const Status sent = player.send(KeyPress{std::string(action.name)});
        check(static_cast<bool>(sent), "a player takes its effect's actions");
    }
    return Control::nothing;
}

}  // namespace wm
