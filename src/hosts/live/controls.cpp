#include "hosts/live/controls.hpp"

namespace wm {

Control press_key(Stage& stage, std::string_view key) {
    if (key == " ") return Control::pause;
    if (key == "r" || key == "R") return Control::restart;
    if (key == "f" || key == "F" || key == "F11") return Control::full_screen;
    if (key == "m" || key == "M") return Control::mute;
    if (key == "Tab") return Control::skip;
    if (key == "q" || key == "Q" || key == "Escape") return Control::quit;
    for (const Action& action : stage.effect().actions) {
        if (action.key != key) continue;
        const Status sent = stage.send(KeyPress{std::string(action.name)});
        check(static_cast<bool>(sent), "a stage takes its effect's actions");
    }
    return Control::nothing;
}

}  // namespace wm
