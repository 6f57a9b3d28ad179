#include "effects/toolkit/bloom.hpp"

#include "effects/toolkit/kernels.hpp"

namespace wm {
namespace {

constexpr float usual_sigma = 1.2F;  // cells: any less and the grid shows
constexpr float wide_sigmas = 8.0F;

void halve(Field& target, const Field& source) {
    FieldSpec spec = source.spec();
    spec.size = {(spec.size.width + 1) / 2, (spec.size.height + 1) / 2};
    target.fit(source.device(), spec);
    resample(target, source);
}

}  // namespace

Field& Bloom::open(Device& device, Size frame, int channels, float sigma) {
    const float pixels = sigma * frame.extent().y;
    const Vec2 cells = frame.extent() * std::min(0.5F, usual_sigma / pixels);
    const Size size{static_cast<int>(std::ceil(cells.x)), static_cast<int>(std::ceil(cells.y))};
    sigma_ = sigma * size.extent().y;
    light_.fit(device, {size, channels, Format::float16});
    device.clear(light_);
    return light_;
}

const Field& Bloom::spread(float tight, float wide) {
    using namespace toolkit;
    Device& device = light_.device();
    tight_blur_.apply(light_, light_, sigma_);
    halve(halved_, light_);
    halve(wide_, halved_);
    wide_blur_.apply(wide_, wide_, sigma_ * wide_sigmas / 4.0F);

    glow_.fit(device, light_.spec());
    shade_channels<Halos1, Halos2, Halos3, Halos4>(glow_, light_, wide_, tight, wide);
    return glow_;
}

}  // namespace wm
