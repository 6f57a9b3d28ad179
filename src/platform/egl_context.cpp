#include "platform/egl_context.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace wm {
namespace {

std::vector<EGLDeviceEXT> hardware_devices() {
    const auto list = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    const auto describe =
        reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
    EGLint count = 0;
    if (list == nullptr || describe == nullptr || list(0, nullptr, &count) == EGL_FALSE || count == 0) return {};

    std::vector<EGLDeviceEXT> devices(count);
    if (list(count, devices.data(), &count) == EGL_FALSE) return {};
    devices.resize(count);
    std::erase_if(devices, [&](EGLDeviceEXT device) {
        const char* extensions = describe(device, EGL_EXTENSIONS);
        return extensions == nullptr || std::strstr(extensions, "EGL_MESA_device_software") != nullptr;
    });
    return devices;
}

}  // namespace

Result<std::unique_ptr<EglContext>> EglContext::open() {
    // Mesa would warn on standard error of each GPU that it may not open.
    setenv("EGL_LOG_LEVEL", "fatal", 0);

    for (EGLDeviceEXT device : hardware_devices()) {
        if (auto context = open_on(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr))) return context;
    }
    if (auto context = open_on(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr))) return context;
    return failure("gl: no driver offers OpenGL ES 3 through EGL; install your GPU's or Mesa's, or use the cpu device");
}

std::unique_ptr<EglContext> EglContext::open_on(void* display) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return nullptr;

    constexpr std::array wanted{EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint found = 0;
    if (eglChooseConfig(display, wanted.data(), &config, 1, &found) == EGL_FALSE || found == 0) return nullptr;

    constexpr std::array version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    eglBindAPI(EGL_OPENGL_ES_API);
    EGLContext handle = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
    if (handle == EGL_NO_CONTEXT) return nullptr;

    std::unique_ptr<EglContext> context(new EglContext(display, handle));
    if (!context->make_current()) return nullptr;
    return context;
}

// The display stays initialised: a process has one for each GPU, and ending it would end every context on it.
EglContext::~EglContext() {
    if (eglGetCurrentContext() == context_) eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

bool EglContext::make_current() const {
    return eglGetCurrentContext() == context_ ||
           eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE;
}

}  // namespace wm
