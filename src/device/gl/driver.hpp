// What a gl device's parts share of the context that they run in.
#pragma once

#include <GLES3/gl3.h>

#include <cstddef>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/system.hpp"

namespace wm::gl {

// Whether a caller may have left state in the context. A page's context is the engine's own, and each call that
// would reset it costs the main thread time.
inline constexpr bool shares_context = !is_web;

class Driver {
  public:
    // Forgets errors that the context's earlier users left.
    Driver();

    const Status& health() const { return health_; }
    // Only the first failure is kept: later ones follow from it.
    void fail(const std::string& message);
    // Asking makes a browser wait for the GPU, so this follows only calls that wait anyway.
    void collect_errors();

    int largest_side() const { return largest_side_; }

    // Room for values on their way to or from a texture with more channels. It lasts until the next call.
    void* staging(std::size_t bytes);

  private:
    Status health_;
    GLint largest_side_ = 0;
    std::vector<std::byte> staging_;
};

}  // namespace wm::gl
