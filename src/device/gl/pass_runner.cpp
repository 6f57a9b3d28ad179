#include "device/gl/pass_runner.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <vector>

#include "device/gl/own_kernels.hpp"

namespace wm::gl {
namespace {

// Three levels reduce 512 cells a side, and each cell's loop stays short.
constexpr int fold_side = 8;

constexpr std::array<GLenum, max_kernel_outputs> attachments{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1,
                                                             GL_COLOR_ATTACHMENT2, GL_COLOR_ATTACHMENT3};

void set_blend(Blend blend) {
    if (blend == Blend::replace) return glDisable(GL_BLEND);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, blend == Blend::add ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
}

void set_region(CellRange region) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(region.left, region.top, region.size().width, region.size().height);
}

Pass own_shade(const Kernel& kernel, Storage* source, Storage* target, Size cells) {
    return {.kind = Pass::Kind::shade,
            .targets = {target},
            .kernel = &kernel,
            .bindings = {.inputs = {source}, .input_count = 1},
            .region = {0, 0, cells.width, cells.height}};
}

const Kernel& kernel_of(Reduction reduction) {
    if (reduction == Reduction::probe) return probe_kernel;
    return reduction == Reduction::sum ? sum_kernel : maximum_kernel;
}

}  // namespace

PassRunner::PassRunner(Driver& driver) : driver_(driver), programs_(driver) {
    if (shares_context) glGenVertexArrays(1, &vertex_array_);
    glGenBuffers(1, &numbers_);
    glGenFramebuffers(1, &several_targets_);
}

PassRunner::~PassRunner() {
    glDeleteFramebuffers(1, &several_targets_);
    glDeleteBuffers(1, &numbers_);
    if (shares_context) glDeleteVertexArrays(1, &vertex_array_);
}

void PassRunner::take_context() {
    if (!shares_context) return;
    for (const GLenum feature : {GL_CULL_FACE, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_DITHER, GL_RASTERIZER_DISCARD,
                                 GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE}) {
        glDisable(feature);
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glBlendEquation(GL_FUNC_ADD);
    glBindVertexArray(vertex_array_);
    for (GLuint unit = 0; unit < max_kernel_inputs; ++unit) glBindSampler(unit, 0);
}

// gl_VertexID and gl_InstanceID would need no buffer, but Firefox on macOS has given wrong instance numbers to a draw
// call that has no attributes.
void PassRunner::number_vertices(int instances) {
    constexpr unsigned least_numbers = 1024;
    if (instances <= number_count_) return;
    number_count_ = static_cast<int>(std::bit_ceil(std::max(static_cast<unsigned>(instances), least_numbers)));
    std::vector<GLint> numbers(number_count_);
    std::iota(numbers.begin(), numbers.end(), 0);
    glBindBuffer(GL_ARRAY_BUFFER, numbers_);
    glBufferData(GL_ARRAY_BUFFER, std::ssize(numbers) * GLsizeiptr{sizeof(GLint)}, numbers.data(), GL_STATIC_DRAW);
    for (const GLuint attribute : {0U, 1U}) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribIPointer(attribute, 1, GL_INT, 0, nullptr);
        glVertexAttribDivisor(attribute, attribute);
    }
}

void PassRunner::run(std::span<const Pass> passes) {
    if (!driver_.health()) return;
    take_context();
    for (const Pass& pass : passes) {
        if (pass.kernel != nullptr) programs_.start(*pass.kernel, variant_for(pass));
        if (pass.kind == Pass::Kind::reduce) programs_.start(kernel_of(pass.reduction), {});
    }
    for (const Pass& pass : passes) {
        if (!driver_.health()) return;
        switch (pass.kind) {
            case Pass::Kind::clear:
                texture_of(pass.targets[0]).clear(std::bit_cast<std::array<float, 4>>(pass.colour).data());
                break;
            case Pass::Kind::copy:
                copy(pass);
                break;
            case Pass::Kind::shade:
                shade(pass);
                break;
            case Pass::Kind::scatter:
                scatter(pass);
                break;
            case Pass::Kind::reduce:
                pass.reduction == Reduction::probe ? probe(pass) : fold(pass);
                break;
        }
    }
}

void PassRunner::show(Texture& frame, GLuint framebuffer) {
    if (!driver_.health()) return;
    take_context();
    draw_cells(own_shade(flip_kernel, &frame, &frame, frame.spec.size), framebuffer);
}

void PassRunner::copy(const Pass& pass) {
    const auto [width, height] = pass.targets[0]->spec.size;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, texture_of(pass.bindings.inputs[0]).framebuffer());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, texture_of(pass.targets[0]).framebuffer());
    glDisable(GL_SCISSOR_TEST);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void PassRunner::shade(const Pass& pass) {
    const std::size_t outputs = pass.kernel->output_channels.size();
    if (outputs == 1) return draw_cells(pass, texture_of(pass.targets[0]).framebuffer());

    glBindFramebuffer(GL_FRAMEBUFFER, several_targets_);
    for (std::size_t output = 0; output < outputs; ++output) {
        const GLuint target = texture_of(pass.targets.at(output)).name();
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachments.at(output), GL_TEXTURE_2D, target, 0);
    }
    glDrawBuffers(static_cast<GLsizei>(outputs), attachments.data());
    draw_cells(pass, several_targets_);
    // An attached texture's memory would outlive its field.
    for (std::size_t output = 0; output < outputs; ++output) {
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachments.at(output), GL_TEXTURE_2D, 0, 0);
    }
}

void PassRunner::scatter(const Pass& pass) {
    const Texture& target = texture_of(pass.targets[0]);
    const std::optional<Program> program = prepare(pass, target.framebuffer());
    if (!program) return;
    const Vec2 cells = target.spec.size.extent();
    const Vec2 scale = pass.mark_scale();
    glUniform2f(program->target, cells.x, cells.y);
    glUniform2f(program->scale, scale.x, scale.y);
    glDisable(GL_SCISSOR_TEST);
    number_vertices(pass.instance_count);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, pass.instance_count);
}

void PassRunner::probe(const Pass& pass) {
    Pass step = own_shade(probe_kernel, pass.bindings.inputs[0], pass.targets[0], {1, 1});
    std::memcpy(step.bindings.words.data(), &pass.probe_at, sizeof pass.probe_at);
    shade(step);
}

void PassRunner::fold(const Pass& pass) {
    const Kernel& kernel = kernel_of(pass.reduction);
    Storage* source = pass.bindings.inputs[0];
    Size used = source->spec.size;
    for (std::size_t level = 0; source != pass.targets[0]; ++level) {
        const Size folded{(used.width + fold_side - 1) / fold_side, (used.height + fold_side - 1) / fold_side};
        Storage* target = folded.area() == 1 ? pass.targets[0] : &pyramid_level(level, folded);
        if (!driver_.health()) return;

        Pass step = own_shade(kernel, source, target, folded);
        std::ranges::copy(std::array{fold_side, used.width, used.height}, step.bindings.words.begin());
        shade(step);
        source = target;
        used = folded;
    }
}

Texture& PassRunner::pyramid_level(std::size_t level, Size least) {
    std::optional<Texture>& texture = pyramid_.at(level % pyramid_.size());
    const Size held = texture ? texture->spec.size : Size{};
    const Size wanted{std::max(held.width, least.width), std::max(held.height, least.height)};
    if (wanted != held) texture.emplace(driver_, FieldSpec{wanted, 4});
    return *texture;
}

void PassRunner::draw_cells(const Pass& pass, GLuint framebuffer) {
    if (!prepare(pass, framebuffer)) return;
    set_region(pass.region);
    number_vertices(1);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

std::optional<Program> PassRunner::prepare(const Pass& pass, GLuint framebuffer) {
    const Variant variant = variant_for(pass);
    const std::optional<Program> program = programs_.use(*pass.kernel, variant);
    if (!program) return std::nullopt;

    const Size target = pass.targets[0]->spec.size;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, target.width, target.height);
    set_blend(pass.blend);

    static_assert(max_uniform_words % 4 == 0, "whole vectors are read from the words");
    if (word_vectors(*pass.kernel) > 0) {
        glUniform4uiv(program->words, word_vectors(*pass.kernel), pass.bindings.words.data());
    }
    glUniform2i(program->grid, pass.grid().width, pass.grid().height);
    glUniform4fv(program->area, 1, &pass.area.x);
    if (std::ranges::count(variant.viewed, true) > 0) {
        glUniform4fv(program->views, static_cast<GLsizei>(pass.kernel->inputs.size()), &pass.views[0].x);
    }
    for (std::size_t input = 0; input < pass.bindings.input_count; ++input) {
        glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(input));
        glBindTexture(GL_TEXTURE_2D, texture_of(pass.bindings.inputs.at(input)).name());
    }
    return program;
}

}  // namespace wm::gl
