#include "gl_traffic.hpp"

#include <GLES3/gl3.h>

#include "device/gl/gl_device.hpp"
#include "measuring.hpp"
#include "platform/egl_context.hpp"

namespace wm::bench {
namespace {

constexpr int frames = 30;
constexpr double per_frame = 1.0 / frames;

Traffic counted;
Size viewport;

void count_pass() {
    counted.passes += per_frame;
    if (viewport == full_hd) counted.full_size_passes += per_frame;
}

double bytes_a_frame(GLsizei width, GLsizei height, GLenum layout, GLenum type) {
    const int channels = layout == GL_RGBA ? 4 : (layout == GL_RG ? 2 : 1);
    return per_frame * width * height * channels * (type == GL_FLOAT ? 4 : 1);
}

}  // namespace

// The linker's --wrap sends the device's calls through these.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
decltype(glViewport) __real_glViewport;
decltype(glDrawArrays) __real_glDrawArrays;
decltype(glDrawArraysInstanced) __real_glDrawArraysInstanced;
decltype(glTexSubImage2D) __real_glTexSubImage2D;
decltype(glReadPixels) __real_glReadPixels;

void __wrap_glViewport(GLint x, GLint y, GLsizei width, GLsizei height) {
    viewport = {width, height};
    __real_glViewport(x, y, width, height);
}

void __wrap_glDrawArrays(GLenum mode, GLint first, GLsizei count) {
    count_pass();
    __real_glDrawArrays(mode, first, count);
}

void __wrap_glDrawArraysInstanced(GLenum mode, GLint first, GLsizei count, GLsizei instances) {
    count_pass();
    __real_glDrawArraysInstanced(mode, first, count, instances);
}

void __wrap_glTexSubImage2D(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height, GLenum layout,
                            GLenum type, const void* values) {
    counted.bytes_uploaded += bytes_a_frame(width, height, layout, type);
    __real_glTexSubImage2D(target, level, x, y, width, height, layout, type, values);
}

// With no address, it reads into a buffer and does not wait.
void __wrap_glReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum layout, GLenum type, void* values) {
    counted.bytes_read_back += bytes_a_frame(width, height, layout, type);
    if (values != nullptr) counted.stalls += per_frame;
    __real_glReadPixels(x, y, width, height, layout, type, values);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

std::optional<Traffic> gl_traffic(const Scene& scene, int first) {
    const auto context = EglContext::open();
    if (!context) return {};
    const auto device = make_gl_device();
    if (!device) return {};

    Playing playing(scene, 1, device->get());
    Field frame(**device, {full_hd, 4, Format::unorm8});
    const auto play = [&](int index) {
        playing.seek(index);
        playing.stage().draw(frame);
        (*device)->flush();
        glFinish();
    };
    play(first);
    counted = {.on_hardware = (*device)->is_hardware()};
    for (int index = first + 1; index <= first + frames; ++index) {
        const double start = wall_milliseconds();
        const double spent = timed([&] { play(index); });
        counted.cpu_milliseconds += per_frame * spent;
        counted.wall_milliseconds += per_frame * (wall_milliseconds() - start);
    }
    return counted;
}

}  // namespace wm::bench
