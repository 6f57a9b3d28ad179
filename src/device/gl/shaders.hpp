// Writes the GLSL that runs a kernel.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "device/pass.hpp"

namespace wm::gl {

// How an input reaches the kernel. All but `table` name a function in inputs.glsl.
enum class Sampling : std::uint8_t { table, texel, linear, linear_by_hand, cubic, cubic_by_hand };

// What a kernel's shaders depend on, besides the kernel.
struct Variant {
    std::array<Sampling, max_kernel_inputs> sampling{};
    std::array<bool, max_kernel_inputs> viewed{};  // the input covers a different area from the grid
    bool dither = false;
    bool coverage = false;  // the atlas has one channel

    bool operator==(const Variant&) const = default;
};

struct Shaders {
    std::string vertex;
    std::string fragment;
};

Variant variant_for(const Pass& pass);

// A shade draws one triangle, and a scatter a strip of four vertices for each instance. The only attributes are the
// indices of the vertex and the instance.
Shaders shaders_for(const Kernel& kernel, const Variant& variant);

// How many uvec4 hold a kernel's uniforms.
constexpr int word_vectors(const Kernel& kernel) { return (kernel.uniform_words + 3) / 4; }

}  // namespace wm::gl
