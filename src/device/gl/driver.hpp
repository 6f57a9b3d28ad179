// What a gl device's parts share of the context that they run in.
#pragma once

#include <GLES3/gl3.h>

#include <cstddef>
#include <string>
#include <vector>

#include "core/download.hpp"
#include "core/error.hpp"

namespace wm::gl {

// Whether a caller may have left state in the context. The one that the web module opens is its own.
inline constexpr bool shares_context = !is_downloaded;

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
