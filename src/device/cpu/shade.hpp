// Runs a shade pass on bands of its targets.
#pragma once

#include "device/cpu/inputs.hpp"

namespace wm::cpu {

// Each worker has its own.
class Shader {
  public:
    void open(const Pass& pass);
    void shade(const Band& band);

  private:
    void shade_run(Columns run, int y, const std::array<Row, max_kernel_outputs>& rows);

    const Pass* pass_ = nullptr;
    std::size_t outputs_ = 0;
    Inputs inputs_;
    AlignedFloats results_;  // on their way to a blend or to bytes
};

}  // namespace wm::cpu
