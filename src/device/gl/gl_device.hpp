// The device that draws with OpenGL ES 3.0 or WebGL2.
#pragma once

#include <memory>

#include "core/error.hpp"
#include "device/device.hpp"

namespace wm {

class GlDevice : public Device {
  public:
    // Puts a unorm8 RGBA field, the right way up, in the bottom left of the caller's framebuffer; 0 is the window.
    virtual void show(const Field& frame, unsigned framebuffer) = 0;

    // False for a software driver, which is slower than the cpu device.
    virtual bool is_hardware() const = 0;
};

// Uses the thread's current context, which must be current whenever the device or its fields are used or destroyed.
// Fails if that cannot draw into float textures.
Result<std::unique_ptr<GlDevice>> make_gl_device();

}  // namespace wm
