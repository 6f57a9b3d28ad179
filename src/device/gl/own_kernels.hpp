// The gl device's own operations, written as kernels so that they are drawn like any shade. Each reads one table.
#pragma once

#include <array>

#include "device/gl/shader_text.hpp"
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

// The three uniform words are the side of the squares that are folded, and the width and height of the part of the
// table that is in use.
inline constexpr Kernel sum_kernel =
    own_kernel("sum", 3, text::fold, "result_0 = fold(field_0, cell, WM_int(0), ivec2(WORD(1), WORD(2)), true);");

inline constexpr Kernel maximum_kernel =
    own_kernel("maximum", 3, text::fold, "result_0 = fold(field_0, cell, WM_int(0), ivec2(WORD(1), WORD(2)), false);");

inline constexpr Kernel probe_kernel = own_kernel("probe", 2, "", "result_0 = lookup(field_0, WM_float2(0));");

// Flips a frame for display, since a framebuffer's row 0 is shown at the bottom. A blit could not do this, as it
// refuses a multisampled window.
inline constexpr Kernel flip_kernel =
    own_kernel("flip", 0, "", "result_0 = entry(field_0, int(cell.index.x), wm_grid.y - 1 - int(cell.index.y));");

}  // namespace wm::gl
