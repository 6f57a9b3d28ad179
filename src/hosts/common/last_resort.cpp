// Nothing is unwound here. The engine is built without exceptions, so unwinding through it would free memory that its
// worker threads are still using.
#include "hosts/common/last_resort.hpp"

#include <glib.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <new>
#include <system_error>
#include <utility>

#include "hosts/common/console.hpp"
#include "hosts/common/interrupt.hpp"

namespace wm {
namespace {

// This memory is freed when the rest runs out, so that there is some for tidying up.
constexpr std::size_t reserve_bytes = std::size_t{64} << 10U;
void* reserve = nullptr;

[[noreturn]] void give_up(const char* words) {
    // Any other thread that fails waits at this lock until the process is gone. This thread comes here a second time if
    // tidying up fails too.
    const auto hold = hold_interrupts();
    static bool has_begun = false;
    if (!std::exchange(has_begun, true)) {
        std::free(reserve);
        undo_everything();
    }
    report_without_memory(words);
    std::_Exit(1);
}

[[noreturn]] void run_out_of_memory() { give_up("out of memory; try a smaller --size, or fewer --threads"); }

// The system refuses a thread in the same way when there are too many and when there is no room for its stack.
[[noreturn]] void run_out_of_threads() {
    give_up("out of memory or of threads; try a smaller --size, or fewer --threads");
}

[[noreturn]] void end_with_the_exception() {
    try {
        if (const std::exception_ptr thrown = std::current_exception()) std::rethrow_exception(thrown);
    } catch (const std::bad_alloc&) {
        run_out_of_memory();
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::resource_unavailable_try_again) run_out_of_threads();
        give_up(error.what());
    } catch (const std::exception& error) {
        give_up(error.what());
    }
    std::abort();
}

// When malloc fails, the C libraries that draw text and pictures abort or use the null pointer. Either way, errno still
// gives the cause. Any other crash is a bug, so its signal is raised again.
void look_into_a_crash(int signal) {
    if (errno == ENOMEM) run_out_of_memory();
    std::raise(signal);
}

void look_into_an_error_of_glib(const char* domain, GLogLevelFlags level, const char* message, void* data) {
    if (std::strstr(message, "failed to allocate") != nullptr) run_out_of_memory();
    if (std::strstr(message, "creating thread") != nullptr) run_out_of_threads();
    g_log_default_handler(domain, level, message, data);
}

}  // namespace

void install_last_resort() {
    reserve = std::malloc(reserve_bytes);
    std::set_new_handler(run_out_of_memory);
    std::set_terminate(end_with_the_exception);
    g_log_set_handler("GLib", static_cast<GLogLevelFlags>(G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL),
                      look_into_an_error_of_glib, nullptr);
    struct sigaction crash {};
    crash.sa_handler = look_into_a_crash;
    crash.sa_flags = static_cast<int>(SA_RESETHAND);
    for (const int signal : {SIGABRT, SIGSEGV, SIGTRAP}) sigaction(signal, &crash, nullptr);
}

}  // namespace wm
