#include "hosts/api/borrowed_context.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>

#include <string_view>

#include "core/wording.hpp"
#include "hosts/api/boundary.hpp"

namespace wm::api {
namespace {

GLuint setting(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return static_cast<GLuint>(value);
}

// Clears OpenGL's error flags, of which each kind of error has one. The loop is limited, since a lost context may
// report its error for ever.
void forget_errors() {
    int flags_left = 8;
    while (flags_left > 0 && glGetError() != GL_NO_ERROR) --flags_left;
}

}  // namespace

const void* current_context() { return eglGetCurrentContext(); }

bool has_context() {
    const auto* version = reinterpret_cast<const char*>(glGetString(GL_VERSION));
    return version != nullptr && std::string_view(version).starts_with("OpenGL ES 3");
}

BorrowedContext::BorrowedContext(const void* context) {
    if (!has_context()) refuse_call("gl: no OpenGL ES 3 context is current on this thread");
    if (current_context() != context) refuse_call("gl: the current context is not the one that the player was made in");
    if (setting(GL_TRANSFORM_FEEDBACK_ACTIVE) != 0 && setting(GL_TRANSFORM_FEEDBACK_PAUSED) == 0) {
        refuse_call("gl: transform feedback is active; pause it first");
    }
    forget_errors();  // otherwise the device would take the caller's errors for its own

    for (std::size_t index = 0; index < features.size(); ++index) enabled_[index] = glIsEnabled(features[index]);
    for (std::size_t index = 0; index < pixel_settings.size(); ++index) {
        glGetIntegerv(pixel_settings[index], &pixel_values_[index]);
    }
    glGetIntegerv(GL_VIEWPORT, viewport_.data());
    glGetIntegerv(GL_SCISSOR_BOX, scissor_.data());
    glGetBooleanv(GL_COLOR_WRITEMASK, colour_mask_.data());
    blend_factors_ = {setting(GL_BLEND_SRC_RGB), setting(GL_BLEND_DST_RGB), setting(GL_BLEND_SRC_ALPHA),
                      setting(GL_BLEND_DST_ALPHA)};
    blend_equations_ = {setting(GL_BLEND_EQUATION_RGB), setting(GL_BLEND_EQUATION_ALPHA)};
    program_ = setting(GL_CURRENT_PROGRAM);
    vertex_array_ = setting(GL_VERTEX_ARRAY_BINDING);
    draw_framebuffer_ = setting(GL_DRAW_FRAMEBUFFER_BINDING);
    read_framebuffer_ = setting(GL_READ_FRAMEBUFFER_BINDING);
    array_buffer_ = setting(GL_ARRAY_BUFFER_BINDING);
    pack_buffer_ = setting(GL_PIXEL_PACK_BUFFER_BINDING);
    unpack_buffer_ = setting(GL_PIXEL_UNPACK_BUFFER_BINDING);

    // The loop below leaves one of the saved texture units active, which matters because the device binds new textures
    // on the active unit.
    active_texture_ = setting(GL_ACTIVE_TEXTURE);
    for (GLuint unit = 0; unit < units_.size(); ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        units_[unit] = {setting(GL_TEXTURE_BINDING_2D), setting(GL_SAMPLER_BINDING)};
    }
}

BorrowedContext::~BorrowedContext() {
    for (GLuint unit = 0; unit < units_.size(); ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, units_[unit].texture);
        glBindSampler(unit, units_[unit].sampler);
    }
    glActiveTexture(active_texture_);

    for (std::size_t index = 0; index < features.size(); ++index) {
        enabled_[index] == GL_TRUE ? glEnable(features[index]) : glDisable(features[index]);
    }
    for (std::size_t index = 0; index < pixel_settings.size(); ++index) {
        glPixelStorei(pixel_settings[index], pixel_values_[index]);
    }
    glViewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
    glScissor(scissor_[0], scissor_[1], scissor_[2], scissor_[3]);
    glColorMask(colour_mask_[0], colour_mask_[1], colour_mask_[2], colour_mask_[3]);
    glBlendFuncSeparate(blend_factors_[0], blend_factors_[1], blend_factors_[2], blend_factors_[3]);
    glBlendEquationSeparate(blend_equations_[0], blend_equations_[1]);
    glUseProgram(program_);
    glBindVertexArray(vertex_array_);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw_framebuffer_);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, read_framebuffer_);
    glBindBuffer(GL_ARRAY_BUFFER, array_buffer_);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pack_buffer_);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, unpack_buffer_);
}

void BorrowedContext::check_framebuffer(GLuint name) {
    // Binding a name that is not a framebuffer would make one.
    if (name != 0 && glIsFramebuffer(name) == GL_FALSE) refuse_call(formatted("gl: there is no framebuffer {}", name));
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, name);
    if (glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        refuse_call(formatted("gl: framebuffer {} is not complete", name));
    }
}

}  // namespace wm::api
