#include "hosts/window/window.hpp"

#include <SDL.h>

#include "core/limits.hpp"
#include "device/cpu/cpu_device.hpp"
#include "hosts/common/environment.hpp"
#include "platform/pango_typesetter.hpp"

namespace wm {
namespace {

Error sdl_failure(const std::string& what) { return failure(what + ": " + SDL_GetError()); }

Status start_video() {
    // The video drivers are named, because SDL would otherwise fall back on one that shows nothing.
    std::string drivers = is_set("DISPLAY") ? "x11," : "";
    if (is_set("WAYLAND_DISPLAY")) drivers += "wayland";
    const std::string advice = "; \"wordmatter render\" writes a file without one";
    if (!has_display()) {
        return failure("no display: neither DISPLAY nor WAYLAND_DISPLAY is set" + advice);
    }
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, drivers.c_str(),
                            is_set("SDL_VIDEODRIVER") ? SDL_HINT_DEFAULT : SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return failure(std::string("cannot open the display (") + SDL_GetError() + ")" + advice);
    }
    // X11 takes pixels through shared memory, where SDL would otherwise send them through OpenGL, even in software.
    if (std::string_view(SDL_GetCurrentVideoDriver()) == "x11") SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return {};
}

}  // namespace

bool has_display() { return has_desktop() || is_set("SDL_VIDEODRIVER"); }

Window::Window(int threads) : typesetter_(make_pango_typesetter()), cpu_(make_cpu_device(threads)) {}

Window::~Window() {
    destroy();
    SDL_Quit();
}

Result<std::unique_ptr<Window>> Window::open(Size size, const Machine& machine) {
    std::unique_ptr<Window> window(new Window(machine.threads));
    if (Status started = start_video(); !started) return started.error();
    if (machine.device != DeviceChoice::cpu) {
        const Status created = window->create_for_gl(size);
        const bool insists = machine.device == DeviceChoice::gl;
        if (created && (insists || window->gl_->is_hardware())) return window;
        if (insists) return created.error();
        window->destroy();
    }
    if (Status created = window->create(size, 0); !created) return created.error();
    return window;
}

Status Window::create(Size size, unsigned flags) {
    window_ = SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
                               flags | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window_ == nullptr) return sdl_failure("cannot open a window");
    SDL_SetWindowMinimumSize(window_, limits::smallest_side, limits::smallest_side);
    return {};
}

Status Window::create_for_gl(Size size) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    if (create(size, SDL_WINDOW_OPENGL)) context_ = SDL_GL_CreateContext(window_);
    if (context_ == nullptr) {
        return failure(std::string("this display has no OpenGL ES 3 (") + SDL_GetError() + "); use --device cpu");
    }
    SDL_GL_SetSwapInterval(1);
    auto device = make_gl_device();
    if (!device) return device.error();
    gl_ = std::move(*device);
    return {};
}

void Window::destroy() {
    frame_ = Field();
    gl_.reset();
    if (context_ != nullptr) SDL_GL_DeleteContext(std::exchange(context_, nullptr));
    if (window_ != nullptr) SDL_DestroyWindow(std::exchange(window_, nullptr));
}

Services Window::services() const { return {gl_ ? *gl_ : *cpu_, *cpu_, *typesetter_}; }

Size Window::size() const {
    Size size;
    SDL_GetWindowSize(window_, &size.width, &size.height);
    return size;
}

bool Window::is_minimised() const {
    return shown_ && (SDL_GetWindowFlags(window_) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0;
}

double Window::refresh_rate() const {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_), &mode);
    return mode.refresh_rate > 0 ? mode.refresh_rate : 60.0;
}

void Window::set_title(const std::string& title) { SDL_SetWindowTitle(window_, title.c_str()); }

void Window::toggle_full_screen() {
    const bool is_full = (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
    SDL_SetWindowFullscreen(window_, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

Status Window::show(ScenePlayer& player) {
    if (!std::exchange(shown_, true)) SDL_ShowWindow(window_);
    if (!gl_) return show_from_memory(player);
    Size pixels;
    SDL_GL_GetDrawableSize(window_, &pixels.width, &pixels.height);
    frame_.fit(*gl_, {pixels, 4, Format::unorm8});
    player.draw(frame_);
    gl_->show(frame_, 0);
    SDL_GL_SwapWindow(window_);
    return gl_->health();
}

Status Window::show_from_memory(ScenePlayer& player) {
    SDL_Surface* const surface = SDL_GetWindowSurface(window_);
    if (surface == nullptr) return sdl_failure("cannot draw into the window");
    const Size size{surface->w, surface->h};
    if (picture_.size != size) picture_ = Picture::blank(size);
    const Pixels pixels = picture_.pixels();
    player.draw(pixels);
    // Ignoring the alpha of premultiplied pixels lays them over black.
    constexpr auto rgbx = SDL_BYTEORDER == SDL_LIL_ENDIAN ? SDL_PIXELFORMAT_XBGR8888 : SDL_PIXELFORMAT_RGBX8888;
    if (SDL_ConvertPixels(size.width, size.height, rgbx, pixels.data, static_cast<int>(pixels.stride),
                          surface->format->format, surface->pixels, surface->pitch) != 0) {
        return sdl_failure("cannot draw into the window");
    }
    // This fails only if the window was resized during the frame. The resize causes a redraw, so the error is ignored.
    SDL_UpdateWindowSurface(window_);
    return cpu_->health();
}

}  // namespace wm
