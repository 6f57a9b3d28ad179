#include "effects/thermal/headline.hpp"

#include "effects/thermal/kernels.hpp"
#include "effects/toolkit/hairlines.hpp"

namespace wm::thermal {

float scale_of(const Shape& shape) {
    // By the letters for a headline; by the block for small print, which a hand could never cover otherwise.
    return std::clamp(std::max(shape.em / 0.28F, std::sqrt(shape.ink.width * shape.ink.height) / 0.7F), 0.15F, 1.25F);
}

void Headline::print(const ShapePtr& shape, Plate& plate, Context& context) {
    plate.scale_to(scale_of(*shape));
    if (shape == shape_) return;
    shape_ = shape;

    Device& device = context.device;
    const Size grid = plate.grid();
    const float cells_per_unit = grid.extent().y;
    fill_with_text(letters, device, *shape, context.canvas(), grid);
    blur_.apply(halo, letters, std::min(0.04F * shape->em * cells_per_unit, 8.0F));

    Field haze;
    const Size coarse{(grid.width + 3) / 4, (grid.height + 3) / 4};
    fill_with_text(haze, device, *shape, context.canvas(), coarse);
    Field blurred;
    Blur().apply(blurred, haze, std::max(0.05F * scale_of(*shape) * coarse.extent().y, 0.7F));
    Field widely;
    Blur().apply(widely, blurred, std::max(0.07F * scale_of(*shape) * coarse.extent().y, 0.7F));
    Field densest(device, {{1, 1}});
    device.reduce(densest, blurred, Reduction::maximum);
    blanket.fit(device, {grid, 1, Format::float16});
    device.shade(blanket,
                 SpreadBlanket{.haze = blurred, .wide_haze = widely, .densest = densest, .uptake = plate.uptake()});
}

const Field& Headline::sharp(Size size, Context& context) {
    if (sharp_shape_ != shape_ || sharp_.size() != size) {
        sharp_.fit(context.device, {size, 1, Format::unorm8});
        sharp_.write(with_hairlines_kept(shape_->draw({0.0F, 0.0F, context.aspect, 1.0F}, size, {})).pixels);
    }
    sharp_shape_ = shape_;
    return sharp_;
}

}  // namespace wm::thermal
