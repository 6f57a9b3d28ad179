#include "effects/toolkit/layers.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "effects/toolkit/kernels.hpp"

namespace wm {

void resample(Field& target, const Field& source) {
    using namespace toolkit;
    shade_channels<Resample1, Resample2, Resample3, Resample4>(target, source);
}

void resize(Field& field, Size size) {
    if (field.size() == size) return;
    FieldSpec spec = field.spec();
    spec.size = size;
    Field resized(field.device(), spec);
    resample(resized, field);
    field = std::move(resized);
}

void Blur::apply(Field& target, const Field& source, float sigma) {
    using namespace toolkit;
    const FieldSpec spec{source.size(), source.spec().channels, Format::float16};
    half_done_.fit(source.device(), spec);
    if (&target != &source) target.fit(source.device(), spec);

    const int reach = static_cast<int>(std::ceil(2.5F * sigma));
    const float falloff = std::exp(-0.5F / std::max(sigma * sigma, 0.01F));
    shade_channels<Blur1, Blur2, Blur3, Blur4>(half_done_, source, 1, 0, reach, falloff);
    shade_channels<Blur1, Blur2, Blur3, Blur4>(target, half_done_, 0, 1, reach, falloff);
}

void fill_with_text(Field& target, Device& device, const Shape& shape, Vec2 canvas, Size size) {
    target.fit(device, {size, 1, Format::unorm8});
    target.write(shape.draw({0.0F, 0.0F, canvas.x, canvas.y}, size, {}).pixels);
}

Colour colour_on(std::span<const RampStop> stops, float place) {
    const auto above =
        std::find_if(stops.begin() + 1, stops.end() - 1, [&](const RampStop& stop) { return stop.place >= place; });
    const RampStop& below = *(above - 1);
    return mix(below.colour, above->colour,
               std::clamp((place - below.place) / (above->place - below.place), 0.0F, 1.0F));
}

void fill_ramp(Field& target, Device& device, std::span<const float4> colours) {
    std::vector<std::uint8_t> bytes;
    for (const float4& colour : colours) {
        for (const float value : {colour.x, colour.y, colour.z, colour.w}) {
            bytes.push_back(static_cast<std::uint8_t>(std::lround(255.0F * std::clamp(value, 0.0F, 1.0F))));
        }
    }
    target.fit(device, {{static_cast<int>(colours.size()), 1}, 4, Format::unorm8});
    target.write(bytes);
}

const Field& Mirror::of(const Field& source, Device& device) {
    if (&source.device() == &device) return source;
    const bool is_new = copy_.fit(device, source.spec());
    if (is_new || source_ != source.storage() || version_ != source.storage()->version) {
        // What was last uploaded, and then what is there now: a pass often gives what it gave before.
        const std::size_t count = source.spec().value_count();
        values_.resize(2 * count);
        const std::span<float> now(&values_[count], count);
        source.read(now);
        if (is_new || std::memcmp(values_.data(), now.data(), now.size_bytes()) != 0) {
            copy_.write(now);
            std::memcpy(values_.data(), now.data(), now.size_bytes());
        }
        source_ = source.storage();
        version_ = source_->version;
    }
    return copy_;
}

}  // namespace wm
