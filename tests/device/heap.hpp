// Counts what is asked of operator new, which it replaces in any program that has it.
#pragma once

#include <cstddef>

namespace wm {

std::size_t bytes_allocated_so_far();

template <typename Work>
std::size_t bytes_allocated_by(const Work& work) {
    const std::size_t before = bytes_allocated_so_far();
    work();
    return bytes_allocated_so_far() - before;
}

}  // namespace wm
