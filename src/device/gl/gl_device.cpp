#include "device/gl/gl_device.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "device/gl/painter.hpp"

namespace wm {
namespace gl {
namespace {

FieldSpec frame_spec(Size size) { return {size, 4, Format::unorm8}; }

std::string_view driver_string(GLenum name) {
    const GLubyte* text = glGetString(name);
    return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

// Stands in for the caller's framebuffer, so that passes need not know that it is upside down, cannot be sampled,
// and forgets its pixels at each swap.
class ShownTexture final : public Texture {
  public:
    ShownTexture(Driver& driver, Painter& painter, Size size) : Texture(driver, frame_spec(size)), painter_(painter) {}

    using Texture::write;
    void write(std::span<const std::uint8_t> values) override {
        Texture::write(values);
        show();
    }

    void show() { painter_.show(*this, destination); }

    GLuint destination = 0;

  private:
    Painter& painter_;
};

class ContextDevice final : public GlDevice {
  public:
    ~ContextDevice() override { flush(); }

    Field& begin_frame(Pixels pixels) override {
        check(pixels.stride % 4 == 0 && pixels.stride / 4 >= static_cast<std::size_t>(pixels.size.width),
              "a stride is whole pixels, and holds a row");
        pixels_ = pixels;
        frame_.fit(*this, frame_spec(pixels.size));
        return frame_;
    }

    void end_frame() override {
        check(pixels_.data != nullptr, "a frame that ends has begun");
        flush();
        texture_of(frame_.storage()).read(pixels_);
        pixels_ = {};
    }

    Field& framebuffer(unsigned id, Size size) override {
        check(size.width > 0 && size.height > 0, "a framebuffer has pixels");
        if (!shown_ || shown_.size() != size) {
            shown_ = Field();  // so that old and new are never held together
            shown_ = Field(*this, std::make_unique<ShownTexture>(driver_, painter_, size));
        }
        if (shown().destination != id) flush_if_used(shown());
        shown().destination = id;
        return shown_;
    }

    bool is_hardware() const override {
        constexpr std::array software{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
        const std::string_view renderer = driver_string(GL_RENDERER);
        return std::none_of(software.begin(), software.end(),
                            [&](const char* name) { return renderer.find(name) != std::string_view::npos; });
    }

    Status health() const override { return driver_.health(); }

    std::unique_ptr<Storage> allocate(const FieldSpec& spec) override {
        return std::make_unique<Texture>(driver_, spec);
    }

  private:
    void execute(std::span<const Pass> passes) override {
        painter_.run(passes);
        const auto draws_shown = [&](const Pass& pass) {
            return std::find(pass.targets.begin(), pass.targets.end(), shown_.storage()) != pass.targets.end();
        };
        if (shown_ && std::any_of(passes.begin(), passes.end(), draws_shown)) shown().show();
    }

    ShownTexture& shown() { return *static_cast<ShownTexture*>(shown_.storage()); }

    Driver driver_;
    Painter painter_{driver_};
    Field frame_;
    Pixels pixels_;
    Field shown_;
};

}  // namespace
}  // namespace gl

Result<std::unique_ptr<GlDevice>> make_gl_device() {
    const std::string_view version = gl::driver_string(GL_VERSION);
    if (version.empty()) return failure("gl: no OpenGL ES context is current on this thread");
    if (!version.starts_with("OpenGL ES 3")) {
        return failure("gl: the context is " + std::string(version) + ", not OpenGL ES 3; use the cpu device");
    }

    std::unique_ptr<GlDevice> device = std::make_unique<gl::ContextDevice>();
    // Trying is surer than the list of extensions: 3.2 has float targets without naming one.
    for (const Format format : {Format::float32, Format::float16}) device->allocate({{1, 1}, 4, format});
    if (const Status health = device->health(); !health) return health.error();
    return device;
}

}  // namespace wm
