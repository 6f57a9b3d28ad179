// Everyday work on whole fields.
#pragma once

#include <span>

#include "core/shape.hpp"
#include "device/device.hpp"

namespace wm {

// Runs whichever of four like kernels gives as many channels as the target has.
template <typename One, typename Two, typename Three, typename Four, typename... Arguments>
void shade_channels(Field& target, const Arguments&... arguments) {
    Device& device = target.device();
    const int channels = target.spec().channels;
    if (channels == 1) device.shade(target, One{arguments...});
    if (channels == 2) device.shade(target, Two{arguments...});
    if (channels == 3) device.shade(target, Three{arguments...});
    if (channels == 4) device.shade(target, Four{arguments...});
}

// Bilinear, between fields with the same channels. At half the size it averages.
void resample(Field& target, const Field& source);

// Gives a field another size, and keeps its picture.
void resize(Field& field, Size size);

class Blur {
  public:
    // A Gaussian, `sigma` cells wide. It costs 5 sigma reads each way, so blur widely on a small field.
    // The target is fitted to the source, and may be the source.
    void apply(Field& target, const Field& source, float sigma);

  private:
    Field half_done_;
};

// The text's coverage over the whole canvas, as one channel of unorm8.
void fill_with_text(Field& target, Device& device, const Shape& shape, Vec2 canvas, Size size);

struct RampStop {
    float place = 0.0F;  // rising from 0 to 1
    Colour colour;

    bool operator==(const RampStop&) const = default;
};

// Between the stops on either side, through Oklab.
Colour colour_on(std::span<const RampStop> stops, float place);

// A table for ramp(), from premultiplied colours.
void fill_ramp(Field& target, Device& device, std::span<const float4> colours);

// Shows a field of the cpu device to the device that draws.
class Mirror {
  public:
    // The field itself where it is already there; otherwise a copy, uploaded only when it has changed.
    const Field& of(const Field& source, Device& device);

  private:
    Field copy_;
    const Storage* source_ = nullptr;
    std::uint64_t version_ = 0;
    std::vector<float> values_;
};

}  // namespace wm
