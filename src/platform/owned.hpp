// Ownership of a C library's objects.
#pragma once

#include <memory>

namespace wm {

template <auto release>
struct Releaser {
    template <typename T>
    void operator()(T* object) const {
        release(object);
    }
};

template <typename T, auto release>
using Owned = std::unique_ptr<T, Releaser<release>>;

}  // namespace wm
