#include "device/gl/shaders.hpp"

#include <algorithm>
#include <string_view>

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

std::string sampler_of(Sampling sampling) {
    constexpr std::array names{"", "wm_texel", "wm_linear", "wm_linear_by_hand", "wm_cubic", "wm_cubic_by_hand"};
    return names.at(static_cast<std::size_t>(sampling));
}

std::string mark_of(Product product) {
    constexpr std::array names{"", "Disc", "Streak", "Sprite"};
    return names.at(static_cast<std::size_t>(product));
}

// A line of GLSL with `number` for each $.
std::string numbered(std::string_view pattern, std::size_t number) {
    std::string line;
    for (const char letter : pattern) line += letter == '$' ? std::to_string(number) : std::string(1, letter);
    return line + '\n';
}

std::string dialect() { return std::string(version) + text::prelude + text::marks; }

std::string kernel_and_inputs(const Kernel& kernel) {
    std::string glsl = dialect() + kernel.glsl_source + text::inputs;
    glsl += numbered("uniform uvec4 wm_words[$];", std::max(word_vectors(kernel), 1));
    for (std::size_t input = 0; input < kernel.inputs.size(); ++input) {
        glsl += numbered("uniform sampler2D field_$;", input);
    }
    return glsl;
}

std::string sample_and_call(const Kernel& kernel, const Variant& variant) {
    std::string glsl;
    for (std::size_t input = 0; input < kernel.inputs.size(); ++input) {
        const Sampling sampling = variant.sampling.at(input);
        if (sampling == Sampling::table) continue;
        glsl += numbered("vec4 value_$ = " + sampler_of(sampling) + "(field_$, cell);", input);
    }
    return glsl + kernel.glsl_call + '\n';
}

Shaders shade_shaders(const Kernel& kernel, const Variant& variant) {
    const auto for_each_output = [&](std::string_view pattern) {
        std::string lines;
        for (std::size_t output = 0; output < kernel.output_channels.size(); ++output) {
            lines += numbered(pattern, output);
        }
        return lines;
    };

    std::string fragment = kernel_and_inputs(kernel);
    fragment += for_each_output("layout(location = $) out vec4 result_$;");
    fragment += "void main() {\nCell cell = wm_cell(ivec2(gl_FragCoord.xy));\n";
    fragment += for_each_output("result_$ = vec4(0.0);");
    fragment += sample_and_call(kernel, variant);
    if (variant.dither) fragment += for_each_output("result_$ += dither_offset(cell.index) / 255.0;");
    return {std::string(version) + covering_main, fragment + "}\n"};
}

Shaders scatter_shaders(const Kernel& kernel, const Variant& variant) {
    const std::string mark = mark_of(kernel.product);
    std::string vertex = kernel_and_inputs(kernel) + text::quads;
    vertex += "void main() {\nCell cell = wm_cell(ivec2(gl_InstanceID % wm_grid.x, gl_InstanceID / wm_grid.x));\n";
    vertex += mark + " mark;\n" + sample_and_call(kernel, variant) + "wm_draw(in_cells(mark, wm_scale));\n}\n";
    return {vertex,
            dialect() + text::weights + "void main() { wm_result = wm_colour * wm_weight_of_" + mark + "(); }\n"};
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
