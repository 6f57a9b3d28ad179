#include "effects/toolkit/workspace.hpp"

#include <cmath>
#include <vector>

#include "effects/toolkit/kernels.hpp"

namespace wm {
namespace {

using namespace toolkit;

// A field that has been unused for this many releases may be replaced by one of another spec.
constexpr std::int64_t stale_rounds = 8;
// A field that nobody has taken for this many releases is freed. That is several seconds of a scene.
constexpr std::int64_t abandoned_rounds = 600;
constexpr float wide_sigmas = 8.0F;

// Runs whichever of four versions of a kernel returns as many channels as the target has.
template <typename One, typename Two, typename Three, typename Four, typename... Arguments>
Field& shade_channels(Field& target, const Arguments&... arguments) {
    Device& device = target.device();
    const int channels = target.spec().channels;
    if (channels == 1) device.shade(target, One{arguments...});
    if (channels == 2) device.shade(target, Two{arguments...});
    if (channels == 3) device.shade(target, Three{arguments...});
    if (channels == 4) device.shade(target, Four{arguments...});
    return target;
}

}  // namespace

Field& ScratchPool::take(Device& device, const FieldSpec& spec) {
    Slot* chosen = nullptr;
    for (Slot& slot : slots_) {
        if (slot.round == round_) continue;
        const bool fits = slot.field && &slot.field.device() == &device && slot.field.spec() == spec;
        if (fits || (chosen == nullptr && (!slot.field || slot.round + stale_rounds < round_))) chosen = &slot;
        if (fits) break;
    }
    if (chosen == nullptr) chosen = &slots_.emplace_back();
    chosen->round = round_;
    chosen->field.fit(device, spec);
    chosen->field.cover({});
    return chosen->field;
}

void ScratchPool::release() {
    ++round_;
    for (Slot& slot : slots_) {
        if (slot.round + abandoned_rounds == round_) slot.field = Field();
    }
}

Field& Workspace::scratch(Placement placement, int channels, Format format) const {
    Field& field = pool.take(device, {placement.size, channels, format});
    field.cover(placement.area);
    return field;
}

Field& Workspace::zeros(Placement placement, int channels) const {
    Field& field = scratch(placement, channels);
    device.clear(field);
    return field;
}

Field& Workspace::resampled(const Field& source, Placement placement, Format format) const {
    Field& result = scratch(placement, source.spec().channels, format);
    return shade_channels<Resample1, Resample2, Resample3, Resample4>(result, source);
}

Field& Workspace::blurred(const Field& source, float sigma) const {
    const int reach = static_cast<int>(std::ceil(2.5F * sigma));
    const float falloff = std::exp(-0.5F / std::max(sigma * sigma, 0.01F));
    const auto along = [&](const Field& from, int dx, int dy) -> Field& {
        Field& result = scratch(placement_of(source), source.spec().channels);
        return shade_channels<Blur1, Blur2, Blur3, Blur4>(result, from, dx, dy, reach, falloff);
    };
    return along(along(source, 1, 0), 0, 1);
}

Field& Workspace::glow(const Field& light, float sigma, float tight, float wide) const {
    const Field& near = blurred(light, sigma);
    const Field& far = blurred(halved(halved(near)), sigma * wide_sigmas / 4.0F);
    Field& sum = scratch(placement_of(light), light.spec().channels);
    return shade_channels<Halos1, Halos2, Halos3, Halos4>(sum, near, far, tight, wide);
}

Field& Workspace::reduced(const Field& source, Reduction reduction, Vec2 at) const {
    Field& cell = pool.take(device, {{1, 1}, source.spec().channels});
    device.reduce(cell, source, reduction, at);
    return cell;
}

float4 Workspace::measure(const Field& source, Reduction reduction, Vec2 at) const {
    return value_in(reduced(source, reduction, at));
}

Field& Workspace::upload(std::span<const float4> cells, Size size) const {
    Field& table = pool.take(device, {size, 4});
    table.write(std::span(&cells[0].x, 4 * cells.size()));
    return table;
}

const Field& Workspace::here(const Field& source) const {
    if (&source.device() == &device) return source;
    std::vector<float>& values = pool.staging;
    values.resize(source.spec().value_count());
    source.read(values);
    Field& copy = scratch(placement_of(source), source.spec().channels, source.spec().format);
    copy.write(values);
    return copy;
}

float4 value_in(const Field& cell) {
    std::array<float, 4> values{};
    cell.read(std::span(values).first(static_cast<std::size_t>(cell.spec().channels)));
    return {values[0], values[1], values[2], values[3]};
}

}  // namespace wm
