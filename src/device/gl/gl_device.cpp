#include "device/gl/gl_device.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "core/system.hpp"
#include "core/wording.hpp"
#include "device/gl/pass_runner.hpp"

namespace wm {
namespace gl {
namespace {

FieldSpec frame_spec(Size size) { return {size, 4, Format::unorm8}; }

std::string_view driver_string(GLenum name) {
    const GLubyte* text = glGetString(name);
    return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

class ContextDevice final : public GlDevice {
  public:
    ~ContextDevice() override { flush(); }

    Field& begin_frame(Pixels pixels) override {
        check(pixels.stride % 4 == 0 && pixels.stride / 4 >= static_cast<std::size_t>(pixels.size.width),
              "a stride is whole pixels, and holds a row");
        pixels_ = pixels;
        frame_.fit(*this, frame_spec(pixels.size));
        frame_.cover(std::nullopt);
        return frame_;
    }

    void end_frame() override {
        check(pixels_.data != nullptr, "a frame that ends has begun");
        flush();
        texture_of(frame_.storage()).read(pixels_);
        pixels_ = {};
    }

    void show(const Field& frame, unsigned framebuffer) override {
        check(frame.spec() == frame_spec(frame.size()), "a frame has four channels of unorm8");
        flush();
        runner_.show(texture_of(frame.storage()), framebuffer);
    }

    bool is_hardware() const override {
        if (is_web) return true;  // the page has already judged its context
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
    void execute(std::span<const Pass> passes) override { runner_.run(passes); }

    Driver driver_;
    PassRunner runner_{driver_};
    Field frame_;
    Pixels pixels_;
};

}  // namespace
}  // namespace gl

Result<std::unique_ptr<GlDevice>> make_gl_device() {
    if (!is_web) {
        const std::string_view version = gl::driver_string(GL_VERSION);
        if (version.empty()) return failure("gl: no OpenGL ES context is current on this thread");
        if (!version.starts_with("OpenGL ES 3")) {
            return failure(formatted("gl: the context is {}, not OpenGL ES 3; use the cpu device", version));
        }
    }

    std::unique_ptr<GlDevice> device = std::make_unique<gl::ContextDevice>();
    // Trying is surer than the list of extensions: 3.2 has float targets without naming one.
    for (const Format format : {Format::float32, Format::float16}) device->allocate({{1, 1}, 4, format});
    if (const Status health = device->health(); !health) return health.error();
    return device;
}

}  // namespace wm
