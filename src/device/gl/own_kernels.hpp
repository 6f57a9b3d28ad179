// The gl device's own work, put as kernels so that it is drawn like any shade. Each reads one table.
#pragma once

#include <array>

#include "kernel/kernel.hpp"

namespace wm::gl {

inline constexpr std::array<KernelInput, 1> one_table{{{.access = Access::table}}};
inline constexpr std::array<int, 1> one_output{4};

constexpr Kernel own_kernel(const char* name, int uniform_words, const char* source, const char* call) {
    return {.name = name,
            .inputs = one_table,
            .output_channels = one_output,
            .uniform_words = uniform_words,
            .glsl_source = source,
            .glsl_call = call};
}

// One level of a pyramid: each cell stands for a square of the table's.
// The words are the square's side, and the width and height of the table's part that is in use.
inline constexpr const char* fold_source = R"glsl(
vec4 fold(sampler2D table, Cell cell, int side, ivec2 used, bool summing) {
ivec2 first = ivec2(cell.index) * side;
ivec2 end = min(first + side, used);
vec4 folded = summing ? vec4(0.0) : texelFetch(table, first, 0);
for (int y = first.y; y < end.y; ++y) {
for (int x = first.x; x < end.x; ++x) {
vec4 value = texelFetch(table, ivec2(x, y), 0);
folded = summing ? folded + value : max(folded, value);
}
}
return folded;
}
)glsl";

inline constexpr Kernel sum_kernel =
    own_kernel("sum", 3, fold_source, "result_0 = fold(field_0, cell, int(WORD(0)), ivec2(WORD(1), WORD(2)), true);");

inline constexpr Kernel maximum_kernel = own_kernel(
    "maximum", 3, fold_source, "result_0 = fold(field_0, cell, int(WORD(0)), ivec2(WORD(1), WORD(2)), false);");

inline constexpr Kernel probe_kernel =
    own_kernel("probe", 2, "", "result_0 = lookup(field_0, uintBitsToFloat(uvec2(WORD(0), WORD(1))));");

// A framebuffer's row 0 is shown at the bottom. A blit could not do this, as it refuses a multisampled window.
inline constexpr Kernel flip_kernel =
    own_kernel("flip", 0, "", "result_0 = entry(field_0, int(cell.index.x), wm_grid.y - 1 - int(cell.index.y));");

}  // namespace wm::gl
