// Runs a shade pass on bands of its targets.
#pragma once

#include "device/cpu/inputs.hpp"

namespace wm::cpu {

inline bool erases(const Pass& pass) {
    const float4& colour = pass.colour;
    return pass.kind == Pass::Kind::clear && colour.x == 0.0F && colour.y == 0.0F && colour.z == 0.0F &&
           colour.w == 0.0F;
}

// Whether a shade that blends over its whole target can also do the work of the pass before it, which copies into that
// target or clears it to zeros. The pixels are then written once instead of twice.
bool can_absorb(const Pass& shade, const Pass& before);

// Runs one shade pass at a time. Each worker has its own Shader.
class Shader {
  public:
    void open(const Pass& pass, const Pass* absorbed);
    void shade(const Band& band);

  private:
    using Targets = std::array<FieldRow, max_kernel_outputs>;

    void begin_row(Targets& rows, TileSet live, int y, const Band& band);
    int end_of_piece(Columns run) const;
    bool can_write_whole_vectors(int right) const;
    void shade_run(Columns run, int y, const Targets& rows);

    const Pass* pass_ = nullptr;
    std::size_t outputs_ = 0;
    Blend blend_ = Blend::replace;
    CellBuffer* ground_ = nullptr;         // the source of an absorbed copy
    const std::uint8_t* under_ = nullptr;  // the current row of `ground_`
    bool makes_pixels_ = false;            // the kernel itself can write the target's bytes
    Inputs inputs_;
    AlignedFloats results_;  // results that must still be blended or converted to bytes
};

}  // namespace wm::cpu
