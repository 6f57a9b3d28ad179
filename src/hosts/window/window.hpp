// A resizable window and the devices that draw into it. It serves any number of players, which it must outlive.
#pragma once

#include <memory>
#include <string>

#include "device/gl/gl_device.hpp"
#include "hosts/common/loaded_scene.hpp"

struct SDL_Window;

namespace wm {

// Whether the environment names an X11 or Wayland display.
bool has_display();

class Window {
  public:
    // It stays hidden until something is shown.
    static Result<std::unique_ptr<Window>> open(Size size, const Machine& machine);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    Services services() const;

    // The window's size in the units of mouse events. A high-density screen has more pixels than this.
    Size size() const;
    bool is_minimised() const;
    double refresh_rate() const;

    void set_title(const std::string& title);
    void toggle_full_screen();

    // Draws the player as it stands, over black.
    Status show(ScenePlayer& player);

  private:
    explicit Window(int threads);
    Status create(Size size, unsigned flags);
    Status create_for_gl(Size size);
    void destroy();
    Status show_from_memory(ScenePlayer& player);

    SDL_Window* window_ = nullptr;
    void* context_ = nullptr;  // SDL_GLContext
    std::unique_ptr<Typesetter> typesetter_;
    std::unique_ptr<Device> cpu_;
    std::unique_ptr<GlDevice> gl_;
    Field frame_;      // for gl
    Picture picture_;  // for cpu
    bool shown_ = false;
};

}  // namespace wm
