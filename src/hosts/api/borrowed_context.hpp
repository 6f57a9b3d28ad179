// Uses the caller's OpenGL ES context for the length of one call, and puts back all that the gl device changes.
#pragma once

#include <GLES3/gl3.h>

#include <array>

#include "kernel/kernel.hpp"

namespace wm::api {

// Identifies the current context if EGL made it. The result is null for a GLX context.
const void* current_context();
// Whether OpenGL ES 3 is current on this thread.
bool has_context();

class BorrowedContext {
  public:
    // Throws a Refusal unless this context is current and can draw.
    explicit BorrowedContext(const void* context);
    ~BorrowedContext();
    BorrowedContext(const BorrowedContext&) = delete;
    BorrowedContext& operator=(const BorrowedContext&) = delete;

    // Throws a Refusal unless the framebuffer can be drawn into, since an OpenGL error would make the device fail for
    // good.
    static void check_framebuffer(GLuint name);

  private:
    static constexpr std::array<GLenum, 9> features{
        GL_BLEND,           GL_CULL_FACE,          GL_DEPTH_TEST,
        GL_DITHER,          GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE,
        GL_SAMPLE_COVERAGE, GL_SCISSOR_TEST,       GL_STENCIL_TEST};
    static constexpr std::array<GLenum, 8> pixel_settings{
        GL_PACK_ALIGNMENT,   GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_PIXELS,   GL_PACK_SKIP_ROWS,
        GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS};

    struct Unit {
        GLuint texture;
        GLuint sampler;
    };

    std::array<GLboolean, features.size()> enabled_{};
    std::array<GLint, pixel_settings.size()> pixel_values_{};
    std::array<Unit, max_kernel_inputs> units_{};
    std::array<GLint, 4> viewport_{};
    std::array<GLint, 4> scissor_{};
    std::array<GLboolean, 4> colour_mask_{};
    std::array<GLenum, 4> blend_factors_{};
    std::array<GLenum, 2> blend_equations_{};
    GLenum active_texture_ = 0;
    GLuint program_ = 0;
    GLuint vertex_array_ = 0;
    GLuint draw_framebuffer_ = 0;
    GLuint read_framebuffer_ = 0;
    GLuint array_buffer_ = 0;
    GLuint pack_buffer_ = 0;
    GLuint unpack_buffer_ = 0;
};

}  // namespace wm::api
