#include "hosts/window/input.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>

namespace wm {
namespace {

// Gives the web's KeyboardEvent.key for a key that types no character. Other keys arrive as text events, which follow
// the keyboard's layout.
std::string web_name(SDL_Keycode key) {
    switch (key) {
        case SDLK_RETURN:
        case SDLK_KP_ENTER:
            return "Enter";
        case SDLK_UP:
        case SDLK_DOWN:
        case SDLK_LEFT:
        case SDLK_RIGHT:
            return std::string("Arrow") + SDL_GetKeyName(key);
        default:  // SDL's names for Backspace, Home, PageUp, F1 and the like are the web's
            const std::string name = SDL_GetKeyName(key);
            return SDL_utf8strlen(name.c_str()) > 1 ? name : "";
    }
}

// Controls go by the key, and not by the text that it types, so that holding one down does not repeat it.
Control handle_key(const SDL_KeyboardEvent& event, ScenePlayer& player) {
    if (event.repeat != 0) return Control::nothing;
    switch (event.keysym.sym) {
        case SDLK_SPACE:
        case SDLK_r:
        case SDLK_f:
        case SDLK_m:
        case SDLK_q:
            return press_key(player, std::string(1, static_cast<char>(event.keysym.sym)));
        default:
            return press_key(player, web_name(event.keysym.sym));
    }
}

// A drag goes on sending events outside the window. The effect is then told that the pointer has left.
void point(ScenePlayer& player, Vec2 at, bool by_touch, bool clicks) {
    const bool inside = at.x >= 0.0F && at.x <= 1.0F && at.y >= 0.0F && at.y <= 1.0F;
    player.set_touch(by_touch);
    player.point(inside ? std::optional(at) : std::nullopt);
    if (inside && clicks) player.click(at);
}

// The effects have one pointer, which follows the finger that has been down longest.
bool leads(const SDL_TouchFingerEvent& event) {
    if (SDL_GetTouchDeviceType(event.touchId) != SDL_TOUCH_DEVICE_DIRECT) return false;  // a touchpad is a mouse
    const SDL_Finger* const first = SDL_GetTouchFinger(event.touchId, 0);
    return first == nullptr || first->id == event.fingerId;
}

}  // namespace

Control handle_input(const SDL_Event& event, ScenePlayer& player, Size window) {
    const auto place = [&](int x, int y) { return Size{x, y}.extent() / window.extent(); };
    switch (event.type) {
        case SDL_QUIT:
            return Control::quit;
        case SDL_KEYDOWN:
            return handle_key(event.key, player);
        case SDL_TEXTINPUT:
            press_key(player, event.text.text);
            break;
        case SDL_MOUSEMOTION:
            point(player, place(event.motion.x, event.motion.y), false, false);
            break;
        case SDL_MOUSEBUTTONDOWN:
            point(player, place(event.button.x, event.button.y), false, event.button.button == SDL_BUTTON_LEFT);
            break;
        case SDL_FINGERDOWN:
        case SDL_FINGERMOTION:
            if (leads(event.tfinger)) {
                point(player, {event.tfinger.x, event.tfinger.y}, true, event.type == SDL_FINGERDOWN);
            }
            break;
        case SDL_FINGERUP:
            if (leads(event.tfinger)) player.point(std::nullopt);
            break;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_LEAVE) player.point(std::nullopt);
            if (event.window.event == SDL_WINDOWEVENT_EXPOSED || event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED) {
                return Control::redraw;
            }
            break;
        default:
            break;
    }
    return Control::nothing;
}

std::string key_help(const EffectInfo& effect, bool has_track) {
    std::string help = "Keys: Space pause, R restart, F full screen, Q or Esc quit";
    if (effect.has_sound || has_track) help += ", M mute";
    for (const Action& action : effect.actions) {
        if (action.doc.empty()) continue;
        std::string name(action.name);
        std::ranges::replace(name, '_', ' ');
        help += fmt::format(", {} {}", action.key, name);
    }
    return help;
}

}  // namespace wm
