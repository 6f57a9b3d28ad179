#include "device/gl/texture.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#ifdef __wasm__
// WebGL2 has this in place of mapping a buffer.
extern "C" void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void* data);
#endif

#include "core/wording.hpp"

namespace wm::gl {
namespace {

// Three channels are kept as four, since RGB floats cannot be drawn into.
GLenum layout_of(const FieldSpec& spec) {
    constexpr std::array<GLenum, 4> layouts{GL_RED, GL_RG, GL_RGBA, GL_RGBA};
    return layouts.at(spec.channels - 1);
}

GLenum internal_format_of(const FieldSpec& spec) {
    constexpr std::array<GLenum, 4> singles{GL_R32F, GL_RG32F, GL_RGBA32F, GL_RGBA32F};
    constexpr std::array<GLenum, 4> halves{GL_R16F, GL_RG16F, GL_RGBA16F, GL_RGBA16F};
    if (spec.format == Format::unorm8) return spec.channels == 1 ? GL_R8 : GL_RGBA8;
    return (spec.format == Format::float32 ? singles : halves).at(spec.channels - 1);
}

GLenum transfer_type_of(const FieldSpec& spec) { return spec.format == Format::unorm8 ? GL_UNSIGNED_BYTE : GL_FLOAT; }

void copy_from_pack_buffer(void* to, std::size_t bytes) {
#ifdef __wasm__
    glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, static_cast<GLsizeiptr>(bytes), to);
#else
    const void* mapped = glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, static_cast<GLsizeiptr>(bytes), GL_MAP_READ_BIT);
    if (mapped == nullptr) return;  // with an error that the read collects
    std::memcpy(to, mapped, bytes);
    glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
#endif
}

}  // namespace

Texture::Texture(Driver& driver, const FieldSpec& field_spec) : Storage(field_spec), driver_(driver) {
    const auto [width, height] = spec.size;
    if (std::max(width, height) > driver_.largest_side()) {
        driver_.fail(formatted("{}x{} is past this driver's limit of {} a side; use a smaller size, or the cpu device",
                               width, height, driver_.largest_side()));
    }
    if (!driver_.health()) return;

    glGenTextures(1, &name_);
    glBindTexture(GL_TEXTURE_2D, name_);
    glTexStorage2D(GL_TEXTURE_2D, 1, internal_format_of(spec), width, height);
    const GLint filter = filters() ? GL_LINEAR : GL_NEAREST;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);

    glGenFramebuffers(1, &framebuffer_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name_, 0);
    driver_.collect_errors();
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        driver_.fail(spec.format == Format::unorm8
                         ? "this driver cannot draw into a texture; use the cpu device"
                         : "this driver cannot draw into float textures (EXT_color_buffer_float); use the cpu device");
        return;
    }

    constexpr std::array<float, 4> zeros{};
    clear(zeros.data());
    driver_.collect_errors();  // some drivers find the memory only now
}

Texture::~Texture() {
    glDeleteSync(prefetch_done_);
    glDeleteBuffers(1, &prefetched_);
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteTextures(1, &name_);
}

void Texture::clear(const float* rgba) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glDisable(GL_SCISSOR_TEST);
    if (shares_context) {
        glDisable(GL_RASTERIZER_DISCARD);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
    glClearBufferfv(GL_COLOR, 0, rgba);
}

void Texture::write(std::span<const float> values) {
    if (!driver_.health()) return;
    if (spec.channels != 3) return upload(values.data());

    auto* rgba = static_cast<float*>(driver_.staging(rgba_bytes()));
    for (std::size_t cell = 0; cell < spec.size.area(); ++cell) {
        std::copy_n(&values[3 * cell], 3, rgba + 4 * cell);
        rgba[4 * cell + 3] = 0.0F;
    }
    upload(rgba);
}

void Texture::write(std::span<const std::uint8_t> values) {
    if (driver_.health()) upload(values.data());
}

void Texture::upload(const void* values) {
    if (shares_context) {
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        for (const GLenum setting : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS}) {
            glPixelStorei(setting, 0);
        }
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glBindTexture(GL_TEXTURE_2D, name_);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, spec.size.width, spec.size.height, layout_of(spec), transfer_type_of(spec),
                    values);
}

template <typename Value>
void Texture::download(std::span<Value> values) {
    if (!driver_.health()) return std::fill(values.begin(), values.end(), Value{});

    Value* rgba = spec.channels == 4 ? values.data() : static_cast<Value*>(driver_.staging(rgba_bytes()));
    if (prefetched_version_ == version && glClientWaitSync(prefetch_done_, 0, 0) != GL_TIMEOUT_EXPIRED) {
        take_prefetched(rgba);
    } else {
        read_rgba(0, rgba);
    }
    driver_.collect_errors();

    if (spec.channels == 4) return;
    for (std::size_t cell = 0; cell < spec.size.area(); ++cell) {
        std::copy_n(rgba + 4 * cell, spec.channels, &values[spec.channels * cell]);
    }
}

void Texture::read(std::span<float> values) { download(values); }
void Texture::read(std::span<std::uint8_t> values) { download(values); }

void Texture::read(Pixels pixels) {
    if (!driver_.health()) return;
    read_rgba(0, pixels.data, static_cast<int>(pixels.stride / 4));
    driver_.collect_errors();
}

void Texture::prefetch() {
    if (!driver_.health() || prefetched_version_ == version) return;
    // A new one each time: Chromium warns of a buffer that is filled again without having been read.
    glDeleteBuffers(1, &prefetched_);
    glGenBuffers(1, &prefetched_);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, prefetched_);
    glBufferData(GL_PIXEL_PACK_BUFFER, static_cast<GLsizeiptr>(rgba_bytes()), nullptr, GL_STREAM_READ);
    read_rgba(prefetched_, nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    prefetched_version_ = version;

    // A browser fetches the buffer from its GPU process ahead of time only behind a fence.
    glDeleteSync(prefetch_done_);
    prefetch_done_ = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
}

void Texture::take_prefetched(void* to) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, prefetched_);
    copy_from_pack_buffer(to, rgba_bytes());
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void Texture::read_rgba(GLuint pack_buffer, void* to, int row_length) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pack_buffer);
    if (shares_context) {
        glPixelStorei(GL_PACK_ALIGNMENT, 4);
        glPixelStorei(GL_PACK_SKIP_ROWS, 0);
        glPixelStorei(GL_PACK_SKIP_PIXELS, 0);
    }
    glPixelStorei(GL_PACK_ROW_LENGTH, row_length);
    glReadPixels(0, 0, spec.size.width, spec.size.height, GL_RGBA, transfer_type_of(spec), to);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
}

std::size_t Texture::rgba_bytes() const {
    return spec.size.area() * 4 * (spec.format == Format::unorm8 ? 1 : sizeof(float));
}

}  // namespace wm::gl
