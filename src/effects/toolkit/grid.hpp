// The state of a simulation on square cells. It covers the clip's area, and its contents are resampled when that area
// changes.
#pragma once

#include <functional>

#include "effects/toolkit/parts.hpp"

namespace wm {

struct GridOptions {
    int channels = 1;
    Format format = Format::float32;
    bool on_cpu = false;  // keep the grid on the cpu device, whichever device draws
};

class Grid : public Buffer {
  public:
    // `cells` is about how many would cover the whole canvas at normal detail.
    Grid(PartOwner* owner, float cells, GridOptions options = {});
    // For a grid that needs a size or an area of its own.
    Grid(PartOwner* owner, std::function<Placement(const Context&)> placement, GridOptions options = {});

    Placement placement() const { return placement_of(*this); }
    void adapt(const Context& context) override;

  private:
    std::function<Placement(const Context&)> placement_;
    GridOptions options_;
    Vec2 extent_;  // the canvas's extent at the last call of adapt()
};

}  // namespace wm
