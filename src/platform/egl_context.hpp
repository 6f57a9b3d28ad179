// An OpenGL ES 3 context that needs no display.
#pragma once

#include <memory>

#include "core/error.hpp"

namespace wm {

class EglContext {
  public:
    // Opens a context on a GPU if there is one, or else on Mesa's software driver. It is left current on this thread.
    static Result<std::unique_ptr<EglContext>> open();

    ~EglContext();
    EglContext(const EglContext&) = delete;
    EglContext& operator=(const EglContext&) = delete;

    // Makes the context current again, after another has been used.
    bool make_current() const;

  private:
    EglContext(void* display, void* context) : display_(display), context_(context) {}
    static std::unique_ptr<EglContext> open_on(void* display);

    // An EGLDisplay and an EGLContext. They are void* because EGL's header would bring in a window system's macros.
    void* display_;
    void* context_;
};

}  // namespace wm
