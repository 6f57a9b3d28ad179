#include "device/gl/shaders.hpp"

#include <algorithm>
#include <string_view>

#include "core/wording.hpp"
#include "device/gl/pruning.hpp"
#include "device/gl/shader_text.hpp"
#include "device/gl/texture.hpp"

namespace wm::gl {
namespace {

constexpr const char* version = "#version 300 es\n";

// One triangle that covers the viewport.
constexpr const char* covering_main =
    "layout(location = 0) in int wm_vertex;\n"
    "void main() { gl_Position = vec4(vec2(wm_vertex & 1, wm_vertex >> 1) * 4.0 - 1.0, 0.0, 1.0); }\n";

Sampling sampling_for(const KernelInput& input, const Texture& field, bool in_place) {
    if (input.access == Access::table) return Sampling::table;
    if (input.access == Access::cubic) return field.filters() ? Sampling::cubic : Sampling::cubic_by_hand;
    if (in_place) return Sampling::texel;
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
    for (std::size_t number = 0; number < count; ++number) lines += formatted(line, number, number);
    return lines;
}

std::string dialect() { return formatted("{}{}{}", version, text::prelude, text::marks); }

// `stage` is more GLSL of the device's own, and `main` follows the kernel's uniforms.
std::string with_kernel(const Kernel& kernel, const char* stage, const std::string& main) {
    return pruned(formatted("{}{}{}{}", dialect(), kernel.glsl_source, text::inputs, stage),
                  formatted("uniform uvec4 wm_words[{}];\nuniform vec4 wm_views[{}];\n{}{}",
                            std::max(word_vectors(kernel), 1), std::max<std::size_t>(kernel.inputs.size(), 1),
                            repeated("uniform sampler2D field_{};\n", kernel.inputs.size()), main));
}

std::string sample_and_call(const Kernel& kernel, const Variant& variant) {
    std::string glsl;
    for (std::size_t input = 0; input < kernel.inputs.size(); ++input) {
        const Sampling sampling = variant.sampling.at(input);
        if (sampling == Sampling::table) continue;
        const std::string cell = variant.viewed.at(input) ? formatted("wm_viewed(cell, wm_views[{}])", input) : "cell";
        glsl += formatted("vec4 value_{} = {}(field_{}, {});\n", input, sampler_of(sampling), input, cell);
    }
    return glsl + kernel.glsl_call;
}

Shaders shade_shaders(const Kernel& kernel, const Variant& variant) {
    const std::size_t outputs = kernel.output_channels.size();
    const std::string main =
        formatted("{}void main() {\nCell cell = wm_cell(ivec2(gl_FragCoord.xy));\n{}{}\n{}}\n",
                  repeated("layout(location = {}) out vec4 result_{};\n", outputs),
                  repeated("result_{} = vec4(0.0);\n", outputs), sample_and_call(kernel, variant),
                  repeated("result_{} += dither_offset(cell.index) / 255.0;\n", variant.dither ? outputs : 0));
    return {formatted("{}{}", version, covering_main), with_kernel(kernel, "", main)};
}

Shaders scatter_shaders(const Kernel& kernel, const Variant& variant) {
    const char* mark = mark_of(kernel.product);
    const std::string vertex_main = formatted(
        "void main() {\nCell cell = wm_cell(ivec2(wm_instance % wm_grid.x, wm_instance / wm_grid.x));\n"
        "{} mark;\n{}\nwm_draw_{}(in_cells(mark, wm_area.xy, wm_scale));\n}\n",
        mark, sample_and_call(kernel, variant), mark);
    const std::string fragment_main =
        formatted("void main() { wm_result = wm_colour * wm_weight_of_{}(){}; }\n", mark, variant.coverage ? ".x" : "");
    return {with_kernel(kernel, text::quads, vertex_main), pruned(dialect() + text::weights, fragment_main)};
}

}  // namespace

Variant variant_for(const Pass& pass) {
    Variant variant{.dither = pass.dither && pass.targets[0]->spec.format == Format::unorm8};
    for (std::size_t input = 0; input < pass.kernel->inputs.size(); ++input) {
        const Texture& field = texture_of(pass.bindings.inputs.at(input));
        variant.sampling.at(input) = sampling_for(pass.kernel->inputs[input], field, pass.reads_in_place(input));
        variant.viewed.at(input) = variant.sampling.at(input) != Sampling::table && pass.views.at(input) != whole_view;
    }
    if (pass.kernel->product == Product::sprites) {
        variant.coverage = pass.bindings.inputs.at(pass.kernel->inputs.size())->spec.channels == 1;
    }
    return variant;
}

Shaders shaders_for(const Kernel& kernel, const Variant& variant) {
    return kernel.product == Product::cells ? shade_shaders(kernel, variant) : scatter_shaders(kernel, variant);
}

}  // namespace wm::gl
