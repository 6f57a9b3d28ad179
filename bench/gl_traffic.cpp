#include "gl_traffic.hpp"

#include <GLES3/gl3.h>

#include <cstring>
#include <map>

#include "device/gl/gl_device.hpp"
#include "measuring.hpp"
#include "platform/egl_context.hpp"

namespace wm::bench {
namespace {

constexpr int frames = 30;
constexpr double per_frame = 1.0 / frames;

Traffic counted;
bool is_counting = false;
Size viewport;
Size frame_size;

void count_pass() {
    counted.passes += per_frame;
    if (viewport == frame_size) counted.full_size_passes += per_frame;
}

std::size_t bytes_a_cell(GLenum layout, GLenum type) {
    const std::size_t channels = layout == GL_RGBA ? 4 : (layout == GL_RG ? 2 : 1);
    return channels * (type == GL_FLOAT ? 4 : 1);
}

// The device uploads whole textures.
void count_upload(const std::uint8_t* bytes, std::size_t cells, std::size_t each) {
    if (!is_counting) return;
    static std::map<GLint, std::vector<std::uint8_t>> uploaded;
    GLint texture = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &texture);
    std::vector<std::uint8_t>& last = uploaded[texture];
    counted.bytes_uploaded += per_frame * static_cast<double>(cells * each);
    for (std::size_t at = 0; last.size() == cells * each && at < last.size(); at += each) {
        if (std::memcmp(&last[at], bytes + at, each) == 0)
            counted.bytes_unchanged += per_frame * static_cast<double>(each);
    }
    last.assign(bytes, bytes + cells * each);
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
    count_upload(static_cast<const std::uint8_t*>(values), Size{width, height}.area(), bytes_a_cell(layout, type));
    __real_glTexSubImage2D(target, level, x, y, width, height, layout, type, values);
}

// With no address, it reads into a buffer and does not wait.
void __wrap_glReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum layout, GLenum type, void* values) {
    counted.bytes_read_back += per_frame * static_cast<double>(Size{width, height}.area() * bytes_a_cell(layout, type));
    if (values != nullptr) counted.stalls += per_frame;
    __real_glReadPixels(x, y, width, height, layout, type, values);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

std::optional<Traffic> gl_traffic(const Scene& scene, int first, Size size) {
    const auto context = EglContext::open();
    if (!context) return {};
    const auto device = make_gl_device();
    if (!device) return {};

    Playing playing(scene, 1, device->get());
    Field frame(**device, {size, 4, Format::unorm8});
    const auto play = [&](int index) {
        playing.seek(index);
        playing.stage().draw(frame);
        (*device)->flush();
        glFinish();
    };
    frame_size = size;
    is_counting = true;
    play(first);
    counted = {.on_hardware = (*device)->is_hardware()};
    for (int index = 1; index <= frames; ++index) play(first + index);
    Traffic traffic = counted;

    is_counting = false;
    const double start = wall_milliseconds();
    traffic.cpu_milliseconds = per_frame * timed([&] {
                                   for (int index = 1; index <= frames; ++index) play(first + frames + index);
                               });
    traffic.wall_milliseconds = per_frame * (wall_milliseconds() - start);
    return traffic;
}

}  // namespace wm::bench
