// One recorded step of work for a device.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "device/field.hpp"
#include "kernel/kernel.hpp"

namespace wm {

enum class Blend : std::uint8_t {
    replace,
    add,
    over,  // source + (1 - source.w) × target
};

enum class Reduction : std::uint8_t {
    sum,
    maximum,
    probe,  // bilinear, at one place
};

// A field among the arguments of a call.
struct FieldRef {
    FieldRef(const Field& given) : field(&given) {}

    const Field* field;
};

// A kernel's arguments, in the order that it declares them.
struct Bindings {
    std::array<Storage*, max_kernel_inputs> inputs{};
    std::array<std::uint32_t, max_uniform_words> words{};
    std::size_t input_count = 0;
};

inline constexpr Rect whole_view{0.0F, 0.0F, 1.0F, 1.0F};

struct Pass {
    enum class Kind : std::uint8_t { clear, copy, shade, scatter, reduce };

    Kind kind = Kind::clear;
    std::array<Storage*, max_kernel_outputs> targets{};  // all of the same size; unused ones are null
    const Kernel* kernel = nullptr;                      // shade and scatter
    Bindings bindings{};  // copy and reduce: the source. Sprites: the atlas, after the kernel's own inputs
    Blend blend = Blend::replace;

    Rect area{};  // shade and scatter: the area of the first target
    // Shade and scatter: the rectangle that the kernel's grid covers in each input, in that input's uv coordinates.
    std::array<Rect, max_kernel_inputs> views{};

    float4 colour{};  // clear

    CellRange region{};   // shade: cells outside it keep their values
    bool dither = false;  // shade into unorm8

    Size instance_grid{};    // scatter: the kernel runs on this grid, and its cells are the marks, row by row
    int instance_count = 0;  // scatter: how many of them to draw

    Reduction reduction = Reduction::sum;  // reduce: each channel separately, into one float32 cell
    Vec2 probe_at{};                       // reduce: 0 to 1 across the source

    // The cells that the kernel runs on.
    Size grid() const { return kind == Kind::scatter ? instance_grid : targets[0]->spec.size; }
    // A scatter's scale: the number of the target's cells in one unit of its area.
    Vec2 mark_scale() const { return targets[0]->spec.size.extent() / area.extent(); }

    // True where a cell of the result needs only the same cell of this input.
    bool reads_in_place(std::size_t input) const {
        return kernel->inputs[input].access == Access::value && bindings.inputs[input]->spec.size == grid() &&
               views[input] == whole_view;
    }
    bool reads(const Storage* field) const { return std::ranges::count(bindings.inputs, field) > 0; }
    bool writes(const Storage* field) const { return std::ranges::count(targets, field) > 0; }
};

}  // namespace wm
