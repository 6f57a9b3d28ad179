// The device that draws with OpenGL ES 3.0 or WebGL2.
#pragma once

#include <memory>

#include "core/error.hpp"
#include "device/device.hpp"

namespace wm {

class GlDevice : public Device {
  public:
    // A unorm8 RGBA frame that is the caller's framebuffer, 0 being the window. What is drawn into it shows there,
    // the right way up, after flush(). It lasts until the next call.
    virtual Field& framebuffer(unsigned id, Size size) = 0;

    // False for a driver that draws on the processor, which the cpu device outruns.
    virtual bool is_hardware() const = 0;
};

// Uses the thread's current context, which must be current whenever the device or its fields are used or destroyed.
// Fails if that cannot draw into float textures.
Result<std::unique_ptr<GlDevice>> make_gl_device();

}  // namespace wm
