// The state that a gl device's parts share: its health, the driver's limits and a staging buffer.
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
    // Checks glGetError. That makes a browser wait for the GPU, so call this only after calls that wait anyway.
    void collect_errors();

    int largest_side() const { return largest_side_; }

    // A buffer for values on their way to or from a texture with more channels. It is valid until the next call.
    void* staging(std::size_t bytes);

  private:
    Status health_;
    GLint largest_side_ = 0;
    std::vector<std::byte> staging_;
};

}  // namespace wm::gl
