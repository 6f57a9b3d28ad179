#include "device/gl/shaders.hpp"

#include <algorithm>
#include <string_view>

#include "core/wording.hpp"
#include "device/gl/shader_text.hpp"
#include "device/gl/texture.hpp"

namespace wm::gl {
namespace {

constexpr const char* version = "#version 300 es\n";

// One triangle that covers the viewport.
constexpr const char* covering_main =
    "void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }\n";

Sampling sampling_for(const KernelInput& input, const Texture& field, Size grid) {
    if (input.access == Access::table) return Sampling::table;
    if (input.access == Access::cubic) return field.filters() ? Sampling::cubic : Sampling::cubic_by_hand;
    if (field.spec.size == grid) return Sampling::texel;
    return field.filters() ? Sampling::linear : Sampling::linear_by_hand;
}

const char* sampler_of(Sampling sampling) {
    constexpr std::array names{"", "wm_texel", "wm_linear", "wm_linear_by_hand", "wm_cubic", "wm_cubic_by_hand"};
    return names.at(static_cast<std::size_t>(sampling));
}

const char* mark_of(Product product) {
    constexpr std::array names{"", "Disc", "Streak", "Sprite"};
    return names.at(static_cast<std::size_t>(product));
}

// The line once for each number below `count`, which takes the place of up to two {}.
std::string repeated(const char* line, std::size_t count) {
    std::string lines;
    for (std::size_t number = 0; number < count; ++number) lines += worded(line, number, number);
    return lines;
}

std::string dialect() { return worded("{}{}{}", version, text::prelude, text::marks); }

std::string kernel_and_inputs(const Kernel& kernel) {
    return worded("{}{}{}uniform uvec4 wm_words[{}];\n{}", dialect(), kernel.glsl_source, text::inputs,
                  std::max(word_vectors(kernel), 1), repeated("uniform sampler2D field_{};\n", kernel.inputs.size()));
}

std::string sample_and_call(const Kernel& kernel, const Variant& variant) {
    std::string glsl;
    for (std::size_t input = 0; input < kernel.inputs.size(); ++input) {
        const Sampling sampling = variant.sampling.at(input);
        if (sampling == Sampling::table) continue;
        glsl += worded("vec4 value_{} = {}(field_{}, cell);\n", input, sampler_of(sampling), input);
    }
    return glsl + kernel.glsl_call;
}

Shaders shade_shaders(const Kernel& kernel, const Variant& variant) {
    const std::size_t outputs = kernel.output_channels.size();
    return {worded("{}{}", version, covering_main),
            worded("{}{}void main() {\nCell cell = wm_cell(ivec2(gl_FragCoord.xy));\n{}{}\n{}}\n",
                   kernel_and_inputs(kernel), repeated("layout(location = {}) out vec4 result_{};\n", outputs),
                   repeated("result_{} = vec4(0.0);\n", outputs), sample_and_call(kernel, variant),
                   repeated("result_{} += dither_offset(cell.index) / 255.0;\n", variant.dither ? outputs : 0))};
}

Shaders scatter_shaders(const Kernel& kernel, const Variant& variant) {
    const char* mark = mark_of(kernel.product);
    return {
        worded("{}{}void main() {\nCell cell = wm_cell(ivec2(gl_InstanceID % wm_grid.x, gl_InstanceID / wm_grid.x));\n"
               "{} mark;\n{}\nwm_draw(in_cells(mark, wm_scale));\n}\n",
               kernel_and_inputs(kernel), text::quads, mark, sample_and_call(kernel, variant)),
        worded("{}{}void main() { wm_result = wm_colour * wm_weight_of_{}(); }\n", dialect(), text::weights, mark)};
}

}  // namespace

Variant variant_for(const Pass& pass, Size grid) {
    Variant variant{.dither = pass.dither && pass.targets[0]->spec.format == Format::unorm8};
    for (std::size_t input = 0; input < pass.kernel->inputs.size(); ++input) {
        const Texture& field = texture_of(pass.bindings.inputs.at(input));
        variant.sampling.at(input) = sampling_for(pass.kernel->inputs[input], field, grid);
    }
    return variant;
}

Shaders shaders_for(const Kernel& kernel, const Variant& variant) {
    return kernel.product == Product::cells ? shade_shaders(kernel, variant) : scatter_shaders(kernel, variant);
}

}  // namespace wm::gl
