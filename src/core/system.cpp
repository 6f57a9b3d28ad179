#include "core/system.hpp"

#include <cstdio>
#include <cstdlib>

namespace wm {

double system_read_number(const char* text) { return std::strtod(text, nullptr); }

void system_write_number(double number, int significant_digits, char* text, int size) {
    std::snprintf(text, size, "%.*g", significant_digits, number);
}

void system_stop(const char* opening, const char* rest) {
    std::fprintf(stderr, "%s%s\n", opening, rest);
    std::abort();
}

}  // namespace wm
