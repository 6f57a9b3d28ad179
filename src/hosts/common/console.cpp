#include "hosts/common/console.hpp"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <mutex>
#include <string>
#include <system_error>

namespace wm {
namespace {

constexpr const char* erase_line = "\r\x1B[K";
std::atomic<bool> progress_showing = false;

void print(std::string_view line, bool is_progress) {
    static std::mutex mutex;

    std::string text(line);
    std::ranges::replace_if(
        text, [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; }, '?');
    if (!is_progress) text += '\n';

    const std::lock_guard lock(mutex);
    if (progress_showing) text.insert(0, erase_line);
    std::fputs(text.c_str(), stderr);
    progress_showing = is_progress;
}

}  // namespace

void say(std::string_view line) { print(line, false); }

void warn(std::string_view line) { say("wordmatter: warning: " + std::string(line)); }

void show_progress(std::string_view line) { print(line, true); }

int report(const Error& error) {
    if (!error.message.empty()) say("wordmatter: " + error.message);
    return error.kind == Error::Kind::bad_input ? 2 : 1;
}

void report_without_memory(const char* words) {
    std::fprintf(stderr, "%swordmatter: %s\n", progress_showing ? erase_line : "", words);
}

Error system_failure(std::string_view name, std::string_view action, int code) {
    return failure(std::string(name) + ": cannot " + std::string(action) + ": " +
                   std::generic_category().message(code));
}

}  // namespace wm
