#include "device/gl/programs.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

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
        listing += formatted("\n{}: {}", number, line);
        source.remove_prefix(std::min(line.size() + 1, source.size()));
    }
    return listing;
}

std::string report_on(GLuint program, GLuint vertex, GLuint fragment, const Shaders& shaders) {
    if (!compiled(vertex)) return log_of(vertex, glGetShaderInfoLog) + with_line_numbers(shaders.vertex);
    if (!compiled(fragment)) return log_of(fragment, glGetShaderInfoLog) + with_line_numbers(shaders.fragment);
    return log_of(program, glGetProgramInfoLog) + with_line_numbers(shaders.vertex) +
           with_line_numbers(shaders.fragment);
}

Program prepare(GLuint name, const Kernel& kernel) {
    glUseProgram(name);
    const auto inputs = static_cast<GLint>(kernel.inputs.size());
    for (GLint input = 0; input < inputs; ++input) {
        glUniform1i(glGetUniformLocation(name, formatted("field_{}", input).c_str()), input);
    }
    glUniform1i(glGetUniformLocation(name, "wm_atlas"), inputs);
    return {.name = name,
            .words = glGetUniformLocation(name, "wm_words"),
            .grid = glGetUniformLocation(name, "wm_grid"),
            .area = glGetUniformLocation(name, "wm_area"),
            .views = glGetUniformLocation(name, "wm_views"),
            .target = glGetUniformLocation(name, "wm_target"),
            .scale = glGetUniformLocation(name, "wm_scale")};
}

}  // namespace

Programs::~Programs() {
    glUseProgram(0);
    for (const CachedProgram& entry : entries_) {
        glDeleteShader(entry.vertex);
        glDeleteShader(entry.fragment);
        glDeleteProgram(entry.program.name);
    }
}

Programs::CachedProgram& Programs::entry_for(const Kernel& kernel, const Variant& variant) {
    for (CachedProgram& entry : entries_) {
        if (entry.kernel == &kernel && entry.variant == variant) return entry;
    }
    const Shaders shaders = shaders_for(kernel, variant);
    const GLuint name = glCreateProgram();
    entries_.push_back({&kernel,
                        variant,
                        {name},
                        attach(name, GL_VERTEX_SHADER, shaders.vertex),
                        attach(name, GL_FRAGMENT_SHADER, shaders.fragment)});
    glLinkProgram(name);
    return entries_.back();
}

void Programs::finish(CachedProgram& entry) {
    const GLuint name = entry.program.name;
    GLint linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    if (linked != GL_TRUE) {
        const Shaders shaders = shaders_for(*entry.kernel, entry.variant);
        return driver_.fail(formatted("the kernel {} does not compile: {}", entry.kernel->name,
                                      report_on(name, entry.vertex, entry.fragment, shaders)));
    }
    // They go when the program does.
    glDeleteShader(std::exchange(entry.vertex, 0));
    glDeleteShader(std::exchange(entry.fragment, 0));
    entry.program = prepare(name, *entry.kernel);
}

std::optional<Program> Programs::use(const Kernel& kernel, const Variant& variant) {
    CachedProgram& entry = entry_for(kernel, variant);
    if (entry.vertex != 0) finish(entry);
    if (!driver_.health()) return std::nullopt;
    glUseProgram(entry.program.name);
    return entry.program;
}

}  // namespace wm::gl
