#include "effects/toolkit/grid.hpp"

namespace wm {

Grid::Grid(PartOwner* owner, float cells, GridOptions options)
    : Grid(
          owner, [cells](const Context& context) { return context.within_area(context.grid(cells)); }, options) {}

Grid::Grid(PartOwner* owner, std::function<Placement(const Context&)> placement, GridOptions options)
    : Buffer(owner), placement_(std::move(placement)), options_(options) {}

void Grid::adapt(const Context& context) {
    const Workspace& work = options_.on_cpu ? context.cpu : context;
    const Placement wanted = placement_(context);
    const Vec2 before = std::exchange(extent_, context.extent);
    if (storage() == nullptr) {
        fit(work.device, {wanted.size, options_.channels, options_.format});
        cover(wanted.area);
    } else if (wanted != placement()) {
        // Text keeps its place in fractions of the frame, so the picture is stretched with the canvas.
        cover(area().scaled(context.extent / before));
        std::swap<Field>(*this, work.resampled(*this, wanted, options_.format));
    }
}

}  // namespace wm
