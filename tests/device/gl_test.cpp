// What only the gl device has: a caller's framebuffer and state, and ways to fail.
#include <GLES3/gl3.h>
#include <gmock/gmock.h>

#include <thread>

#include "device/cells.hpp"
#include "device/gl/gl_device.hpp"
#include "device/gl/pruning.hpp"
#include "device/gl/shaders.hpp"
#include "device/kernels.hpp"
#include "platform/egl_context.hpp"
#include "support/devices.hpp"

namespace wm {
namespace {

using namespace device_test;
using testing::HasSubstr;

// Stands in for a window, whose bottom row is its first.
class Screen {
  public:
    explicit Screen(Size size, int samples = 0) : size_(size) {
        glGenRenderbuffers(1, &pixels_);
        glBindRenderbuffer(GL_RENDERBUFFER, pixels_);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_RGBA8, size.width, size.height);
        glGenFramebuffers(1, &id_);
        glBindFramebuffer(GL_FRAMEBUFFER, id_);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels_);
    }
    ~Screen() {
        glDeleteFramebuffers(1, &id_);
        glDeleteRenderbuffers(1, &pixels_);
    }
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;

    GLuint id() const { return id_; }

    // As a viewer sees it: top row first.
    std::vector<std::uint8_t> seen() const {
        const Screen resolved(size_);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, id_);
        glDisable(GL_SCISSOR_TEST);
        glBlitFramebuffer(0, 0, size_.width, size_.height, 0, 0, size_.width, size_.height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved.id());
        Picture picture = Picture::blank(size_);
        for (int y = 0; y < size_.height; ++y) {
            glReadPixels(0, size_.height - 1 - y, size_.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                         &picture.rgba.at(y * picture.pixels().stride));
        }
        return picture.rgba;
    }

  private:
    Size size_;
    GLuint id_ = 0;
    GLuint pixels_ = 0;
};

// Each test has a context and a device of its own, as some of them spoil one.
class Gl : public testing::Test {
  protected:
    void SetUp() override {
        auto opened = EglContext::open();
        ASSERT_TRUE(opened) << opened.error().message;
        context = std::move(*opened);
        auto made = make_gl_device();
        ASSERT_TRUE(made) << made.error().message;
        device = std::move(*made);
    }

    std::string complaint() const {
        const Status health = device->health();
        return health ? "" : health.error().message;
    }

    std::unique_ptr<EglContext> context;
    std::unique_ptr<GlDevice> device;
};

TEST_F(Gl, AFramebufferShowsWhatAFrameInMemoryHolds) {
    for (const Size size : {Size{17, 33}, {40, 9}}) {
        const Field backdrop = field_of(*device, {size, 4, Format::unorm8}, speckle);
        const auto draw = [&](Field& frame) {
            device->copy(frame, backdrop);
            device->shade(frame, PlaceOfCell{}, {.region = CellRange{0, 0, 9, 4}, .dither = true});
            device->shade(frame, Fill{{0.1F, 0.2F, 0.3F, 0.5F}},
                          {.blend = Blend::over, .region = CellRange{5, 2, 15, 7}});
        };
        Picture picture = Picture::blank(size);
        draw(device->begin_frame(picture.pixels()));
        device->end_frame();

        for (const int samples : {0, 4}) {
            const Screen screen(size, samples);
            Field frame(*device, {size, 4, Format::unorm8});
            draw(frame);
            device->show(frame, screen.id());
            EXPECT_EQ(screen.seen(), picture.rgba) << samples << " samples";
        }
    }
    EXPECT_EQ(complaint(), "");
}

TEST_F(Gl, EachFramebufferGetsItsOwnPicture) {
    constexpr Size size{1, 2};
    const Screen first(size);
    const Screen second(size);
    const std::vector<std::uint8_t> uploaded{1, 2, 3, 4, 5, 6, 7, 8};

    Field frame(*device, {size, 4, Format::unorm8});
    device->clear(frame, {1.0F, 0.0F, 0.0F, 1.0F});
    device->show(frame, first.id());
    frame.write(uploaded);
    device->show(frame, second.id());
    EXPECT_THAT(first.seen(), testing::ElementsAre(255, 0, 0, 255, 255, 0, 0, 255));
    EXPECT_EQ(second.seen(), uploaded);
}

TEST_F(Gl, TheCallersStateChangesNothing) {
    const auto meddle = [] {
        for (const GLenum feature : {GL_SCISSOR_TEST, GL_BLEND, GL_CULL_FACE, GL_RASTERIZER_DISCARD}) glEnable(feature);
        glScissor(0, 0, 1, 1);
        glViewport(3, 3, 1, 1);
        glCullFace(GL_FRONT_AND_BACK);
        glBlendEquation(GL_MIN);
        glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
        glActiveTexture(GL_TEXTURE5);
        for (const GLenum setting : {GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_UNPACK_ROW_LENGTH,
                                     GL_PACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS}) {
            glPixelStorei(setting, 8);
        }
    };
    const FieldSpec spec{{17, 33}, 1, Format::unorm8};
    meddle();
    const Field source = field_of(*device, spec, speckle);
    Field target(*device, spec);
    device->shade(target, TakeOne{source}, {.blend = Blend::add});
    meddle();
    device->flush();
    meddle();
    EXPECT_TRUE(holds(target, speckle, 1e-6));
    EXPECT_EQ(complaint(), "");
}

struct Misspelt {
    static constexpr std::array outputs{1};
    static constexpr Kernel kernel{.name = "misspelt",
                                   .inputs = {},
                                   .output_channels = outputs,
                                   .glsl_source = "float misspelt() { return warmht; }\n",
                                   .glsl_call = "result_0.x = misspelt();"};
};

TEST_F(Gl, AKernelThatDoesNotCompileIsReportedWithItsLogAndNumberedSource) {
    Field target(*device, {{2, 2}});
    Field other(*device, {{2, 2}, 4});
    // The programs of a flush are built together, and the one at fault must get the blame.
    device->shade(other, Fill{});
    device->shade(target, Misspelt{});
    device->shade(other, PlaceOfCell{});
    device->flush();
    const std::string message = complaint();
    EXPECT_THAT(message, HasSubstr("the kernel misspelt"));
    EXPECT_THAT(message.substr(0, message.find("\n1: #version 300 es\n")), HasSubstr("warmht"));
    EXPECT_THAT(message, testing::ContainsRegex("\n[0-9]+: float misspelt"));
}

TEST_F(Gl, AFieldPastTheDriversLimitIsReportedAndSafeToUse) {
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    Field wide = field_of(*device, {{limit + 1, 1}, 4}, speckle);
    Field sum(*device, {{1, 1}, 4});
    device->shade(wide, Fill{});
    device->reduce(sum, wide, Reduction::sum);
    sum.prefetch();
    EXPECT_TRUE(holds(wide, constant({})));
    EXPECT_THAT(complaint(), HasSubstr(std::to_string(limit + 1) + "x1 is past this driver's limit"));
}

TEST_F(Gl, AThreadWithNoContextIsRefused) {
    std::thread([] {
        const auto made = make_gl_device();
        ASSERT_FALSE(made);
        EXPECT_THAT(made.error().message, HasSubstr("no OpenGL ES context"));
    }).join();
}

TEST(GlSource, AProgramHasOnlyWhatItsKernelReaches) {
    const std::string source = gl::shaders_for(EchoStruct::kernel, {}).fragment;
    for (const char* reached : {"echo_struct(", "middle_of(", "struct Settings", "struct Uniforms", "struct Cell"}) {
        EXPECT_THAT(source, HasSubstr(reached));
    }
    for (const char* other : {"echo_uniforms", "Neighbours", "simplex", "least_radius", "Sprite", "wm_cubic"}) {
        EXPECT_THAT(source, testing::Not(HasSubstr(other)));
    }
}

TEST(GlSource, PruningKeepsWhatIsReachedInAnyWay) {
    const std::string reached =
        "#define TWICE(x) twice(x)\n"
        "uniform vec2 size;\n"
        "const float a = 1.0f, b = 2.0f;\n"
        "const float c = 3.0f; const float d = 4.0f;\n"
        "const float e =\nmax(b, d);\n"
        "struct Pair {\nfloat first;\n};\n"
        "float late (float x);\n"
        "float early(Pair pair,\nfloat x) {\nif (x > e) {\nreturn late(x);\n}\nreturn TWICE(x);\n}\n"
        "float late(float x) { return x; }\n"
        "vec2 late(vec2 x) { return x; }\n"
        "float twice(float x) { return x + x; }\n";
    const std::string others =
        "const float ear = 1.0f;\nstruct Pairs {\nfloat x;\n};\nfloat early_too(Pairs x, int y) {\nreturn ear;\n}\n";
    EXPECT_EQ(gl::pruned(others + reached + others, "early"), reached + "early");
}

TEST(Egl, ClosingOneContextLeavesAnotherWorking) {
    Device& shared = test_device(DeviceKind::gl);
    const Field field = field_of(shared, {{3, 2}}, speckle);
    ASSERT_TRUE(EglContext::open());
    test_device(DeviceKind::gl);
    EXPECT_TRUE(holds(field, speckle));
}

}  // namespace
}  // namespace wm
