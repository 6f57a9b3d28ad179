#include "device/gl/programs.hpp"

#include <algorithm>
#include <string_view>

#include "core/wording.hpp"

namespace wm::gl {
namespace {

GLuint attach(GLuint program, GLenum stage, const std::string& source) {
    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    return shader;
}

bool compiled(GLuint shader) {
    GLint status = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &status);
    return status == GL_TRUE;
}

std::string log_of(GLuint object, decltype(glGetShaderInfoLog)& get_log) {
    std::string log(4096, '\0');
    GLsizei length = 0;
    get_log(object, static_cast<GLsizei>(log.size()), &length, log.data());
    log.resize(length);
    return log;
}

std::string with_line_numbers(std::string_view source) {
    std::string listing;
    for (int number = 1; !source.empty(); ++number) {
        const std::string_view line = source.substr(0, source.find('\n'));
        listing += worded("\n{}: {}", number, line);
        source.remove_prefix(std::min(line.size() + 1, source.size()));
    }
    return listing;
}

Result<GLuint> link(const Shaders& shaders) {
    const GLuint program = glCreateProgram();
    const GLuint vertex = attach(program, GL_VERTEX_SHADER, shaders.vertex);
    const GLuint fragment = attach(program, GL_FRAGMENT_SHADER, shaders.fragment);
    // They go when the program does.
    const auto release_shaders = [&] {
        glDeleteShader(vertex);
        glDeleteShader(fragment);
    };
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_TRUE) {
        release_shaders();
        return program;
    }

    std::string report;
    if (!compiled(vertex)) {
        report = log_of(vertex, glGetShaderInfoLog) + with_line_numbers(shaders.vertex);
    } else if (!compiled(fragment)) {
        report = log_of(fragment, glGetShaderInfoLog) + with_line_numbers(shaders.fragment);
    } else {
        report = log_of(program, glGetProgramInfoLog) + with_line_numbers(shaders.vertex) +
                 with_line_numbers(shaders.fragment);
    }
    release_shaders();
    glDeleteProgram(program);
    return failure(report);
}

Program prepare(GLuint name, const Kernel& kernel) {
    glUseProgram(name);
    const auto inputs = static_cast<GLint>(kernel.inputs.size());
    for (GLint input = 0; input < inputs; ++input) {
        glUniform1i(glGetUniformLocation(name, worded("field_{}", input).c_str()), input);
    }
    glUniform1i(glGetUniformLocation(name, "wm_atlas"), inputs);
    return {.name = name,
            .words = glGetUniformLocation(name, "wm_words"),
            .grid = glGetUniformLocation(name, "wm_grid"),
            .target = glGetUniformLocation(name, "wm_target"),
            .scale = glGetUniformLocation(name, "wm_scale")};
}

}  // namespace

Programs::~Programs() {
    glUseProgram(0);
    for (const Built& built : built_) glDeleteProgram(built.program.name);
}

std::optional<Program> Programs::use(const Kernel& kernel, const Variant& variant) {
    for (const Built& built : built_) {
        if (built.kernel != &kernel || built.variant != variant) continue;
        glUseProgram(built.program.name);
        return built.program;
    }

    const Result<GLuint> name = link(shaders_for(kernel, variant));
    if (!name) {
        driver_.fail(worded("the kernel {} does not compile: {}", kernel.name, name.error().message));
        return std::nullopt;
    }
    built_.push_back({&kernel, variant, prepare(*name, kernel)});
    return built_.back().program;
}

}  // namespace wm::gl
