#include "core/error.hpp"

#include <cstdio>
#include <cstdlib>

namespace wm {

void fail_check(const char* what) {
    std::fputs("wordmatter has a bug; this did not hold: ", stderr);
    std::fputs(what, stderr);
    std::fputs("\n", stderr);
    std::abort();
}

}  // namespace wm
