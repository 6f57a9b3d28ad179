#include "core/system.hpp"

#include <cstdio>
#include <cstdlib>

namespace wm {

void system_stop(const char* opening, const char* rest) {
    std::fprintf(stderr, "%s%s\n", opening, rest);
    std::abort();
}

}  // namespace wm
