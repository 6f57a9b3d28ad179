#include <GLES3/gl3.h>
#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <map>

#include "api/players.hpp"
#include "platform/egl_context.hpp"

namespace {

using testing::HasSubstr;

constexpr int width = 96;
constexpr int height = 54;
constexpr GLuint units = 16;

wordmatter::Desc plate(wordmatter_device device) {
    wordmatter::Desc desc = small_scene("thermal");
    desc.device = device;
    desc.params = {{"box", "0.1,0.05,0.8,0.4"}, {"grain", "0"}};  // at the top, to tell which way up it is
    desc.keys = {{"in", "0.1"}, {"hold", "1"}};
    return desc;
}

GLuint made(void (*generate)(GLsizei, GLuint*)) {
    GLuint name = 0;
    generate(1, &name);
    return name;
}

GLuint new_framebuffer() {
    const GLuint colour = made(glGenRenderbuffers);
    glBindRenderbuffer(GL_RENDERBUFFER, colour);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    const GLuint framebuffer = made(glGenFramebuffers);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
    return framebuffer;
}

GLuint new_program() {
    const GLuint program = glCreateProgram();
    const char* source = "void main() {}";
    for (const GLenum kind : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const GLuint shader = glCreateShader(kind);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    return program;
}

constexpr std::array<GLenum, 11> features{GL_BLEND,
                                          GL_CULL_FACE,
                                          GL_DEPTH_TEST,
                                          GL_DITHER,
                                          GL_SAMPLE_COVERAGE,
                                          GL_RASTERIZER_DISCARD,
                                          GL_SCISSOR_TEST,
                                          GL_SAMPLE_ALPHA_TO_COVERAGE,
                                          GL_STENCIL_TEST,
                                          GL_POLYGON_OFFSET_FILL,
                                          GL_PRIMITIVE_RESTART_FIXED_INDEX};
constexpr std::array<GLenum, 8> pixel_settings{GL_PACK_ALIGNMENT,     GL_PACK_ROW_LENGTH,  GL_PACK_SKIP_PIXELS,
                                               GL_PACK_SKIP_ROWS,     GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,
                                               GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS};

// As awkward a state as a caller could leave.
void disturb() {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, new_framebuffer());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, made(glGenFramebuffers));
    glUseProgram(new_program());
    glBindVertexArray(made(glGenVertexArrays));
    for (const GLenum target : {GL_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER, GL_UNIFORM_BUFFER}) {
        glBindBuffer(target, made(glGenBuffers));
    }
    for (GLuint unit = 0; unit < units; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, made(glGenTextures));
        glBindSampler(unit, made(glGenSamplers));
    }
    for (const GLenum feature : features) glEnable(feature);
    for (const GLenum setting : pixel_settings) glPixelStorei(setting, 8);
    glViewport(1, 2, 3, 4);
    glScissor(5, 6, 7, 8);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    glBlendFuncSeparate(GL_DST_COLOR, GL_SRC_COLOR, GL_DST_ALPHA, GL_SRC_ALPHA);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
}

// Every setting that the driver will tell of, found by asking for all names in the ranges where ES 3 has them.
std::map<GLenum, std::array<GLint, 4>> whole_state() {
    std::map<GLenum, std::array<GLint, 4>> state;
    std::vector<GLint> answer(4096);
    for (const auto& [first, last] : {std::pair<GLenum, GLenum>{0x0B00, 0x0E00}, {0x8000, 0x8E27}}) {
        for (GLenum name = first; name < last; ++name) {
            std::fill_n(answer.begin(), 4, 0);
            glGetIntegerv(name, answer.data());
            if (glGetError() == GL_NO_ERROR) std::copy_n(answer.begin(), 4, state[name].begin());
        }
    }
    for (GLuint unit = 0; unit < units; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, &state[unit][0]);
        glGetIntegerv(GL_SAMPLER_BINDING, &state[unit][1]);
    }
    glActiveTexture(state.at(GL_ACTIVE_TEXTURE)[0]);
    return state;
}

// Top row first.
Frame read_back(GLuint framebuffer) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    for (const GLenum setting : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS}) glPixelStorei(setting, 0);
    Frame frame(std::size_t{4} * width * height);
    for (int y = 0; y < height; ++y) {
        glReadPixels(0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, &frame[4 * width * y]);
    }
    return frame;
}

double mean_difference(const Frame& first, const Frame& second) {
    double sum = 0.0;
    for (std::size_t at = 0; at < first.size(); ++at) sum += std::abs(first[at] - second.at(at));
    return sum / static_cast<double>(first.size());
}

TEST(ApiGl, ItDrawsIntoTheCallersFramebufferAndLeavesTheStateAsFound) {
    const auto context = wm::EglContext::open();
    ASSERT_TRUE(context);
    const GLuint target = new_framebuffer();
    disturb();
    ASSERT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    const auto before = whole_state();
    ASSERT_GT(before.size(), 150U);

    Frame in_memory;
    {
        glEnable(0);  // an error of the caller's own, still pending
        wordmatter::Player player(plate(WORDMATTER_DEVICE_GL));
        player.advance(0.2);
        player.readings_json();
        player.draw_gl(target);
        in_memory = frame_of(player, WORDMATTER_FORMAT_RGBA_PREMULTIPLIED);
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        EXPECT_EQ(whole_state(), before);
    }
    EXPECT_EQ(whole_state(), before);

    const Frame drawn = read_back(target);
    EXPECT_EQ(drawn, in_memory);
    wordmatter::Player reference(plate(WORDMATTER_DEVICE_CPU));
    reference.advance(0.2);
    EXPECT_LT(mean_difference(drawn, frame_of(reference, WORDMATTER_FORMAT_RGBA_PREMULTIPLIED)), 1.0);
    EXPECT_GT(mean_difference(drawn, Frame(drawn.size())), 5.0);
}

TEST(ApiGl, AWrongContextOrFramebufferIsRefusedAndDoesNoHarm) {
    const auto refused = [](const char* words) { return testing::ThrowsMessage<wordmatter::Error>(HasSubstr(words)); };
    EXPECT_THAT([] { wordmatter::Player{plate(WORDMATTER_DEVICE_GL)}; }, refused("no OpenGL ES 3 context"));

    const auto own = wm::EglContext::open();
    ASSERT_TRUE(own);
    wordmatter::Player player(plate(WORDMATTER_DEVICE_GL));
    EXPECT_THAT([&] { player.draw_gl(9999); }, refused("no framebuffer 9999"));
    const GLuint empty = made(glGenFramebuffers);
    glBindFramebuffer(GL_FRAMEBUFFER, empty);
    EXPECT_THAT([&] { player.draw_gl(empty); }, refused("not complete"));

    const auto other = wm::EglContext::open();
    ASSERT_TRUE(other);
    EXPECT_THAT([&] { player.advance(0.1); }, refused("not the one"));
    EXPECT_EQ(wordmatter_destroy(player.handle()), WORDMATTER_BAD_CALL);
    ASSERT_TRUE((*own)->make_current());
    EXPECT_NO_THROW(player.advance(0.05));
}

}  // namespace
