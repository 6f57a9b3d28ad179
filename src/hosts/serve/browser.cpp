#include "hosts/serve/browser.hpp"

#include <glib.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "hosts/common/console.hpp"

namespace wm {
namespace {

bool is_set(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr && *value != '\0';
}

// The browser must outlive our Ctrl-C, and hear the signals that we block or ignore.
void stand_alone(void* /*unused*/) {
    setsid();
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    std::signal(SIGPIPE, SIG_DFL);
}

}  // namespace

void open_browser(const std::string& address) {
    if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) return;
    std::array<const char*, 3> command{"xdg-open", address.c_str(), nullptr};
    const auto flags =
        static_cast<GSpawnFlags>(G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL);
    if (g_spawn_async(nullptr, const_cast<char**>(command.data()), nullptr, flags, stand_alone, nullptr, nullptr,
                      nullptr) == 0) {
        warn("cannot start xdg-open; open the address in your browser");
    }
}

}  // namespace wm
