#include "hosts/serve/browser.hpp"

#include <glib.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "hosts/common/console.hpp"
#include "hosts/common/environment.hpp"
#include "hosts/common/interrupt.hpp"

namespace wm {
namespace {

// Runs in the new process. The browser must outlive our Ctrl-C, and must receive the signals that we block or ignore.
void stand_alone(void* /*unused*/) {
    setsid();
    unblock_interrupts();
    std::signal(SIGPIPE, SIG_DFL);
    std::signal(SIGXFSZ, SIG_DFL);
}

}  // namespace

void open_browser(const std::string& address) {
    if (!has_desktop()) return;
    std::array<const char*, 3> command{"xdg-open", address.c_str(), nullptr};
    const auto flags =
        static_cast<GSpawnFlags>(G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL);
    if (g_spawn_async(nullptr, const_cast<char**>(command.data()), nullptr, flags, stand_alone, nullptr, nullptr,
                      nullptr) == 0) {
        warn("cannot start xdg-open; open the address in your browser");
    }
}

}  // namespace wm
