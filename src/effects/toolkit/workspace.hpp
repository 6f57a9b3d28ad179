// A device, with fields that last for one step or one drawing, and everyday work on whole fields.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "device/device.hpp"

namespace wm {

inline Placement placement_of(const Field& field) { return {field.size(), field.area()}; }

// Hands out fields, and hands the same ones out again after a release, so that steady frames allocate nothing.
class ScratchPool {
  public:
    // The field's contents are unspecified.
    Field& take(Device& device, const FieldSpec& spec);
    void release();

    std::vector<float> staging;  // for values on their way between devices

  private:
    struct Slot {
        Field field;
        std::int64_t round = 0;  // the count of releases at the time when it was last taken
    };

    std::deque<Slot> slots_;
    std::int64_t round_ = 0;
};

// Every field that these methods return is scratch, and lasts for one step or drawing. To keep one for longer, move it
// into a Field of your own.
struct Workspace {
    Device& device;
    ScratchPool& pool;

    // The field's contents are unspecified.
    Field& scratch(Placement placement, int channels, Format format = Format::float16) const;
    Field& zeros(Placement placement, int channels) const;

    // The result of a kernel for each cell.
    template <typename Call>
    Field& shade(Placement placement, const Call& call, Format format = Format::float16) const {
        Field& result = scratch(placement, Call::kernel.output_channels[0], format);
        device.shade(result, call);
        return result;
    }

    // Resamples a field bilinearly. Onto cells that are twice as large, each result is the mean of four cells.
    Field& resampled(const Field& source, Placement placement, Format format = Format::float16) const;
    Field& halved(const Field& source) const { return resampled(source, placement_of(source).coarser(2)); }
    // A Gaussian blur, with `sigma` in cells. It costs 5 sigma reads on each axis, so do wide blurs on a small field.
    Field& blurred(const Field& source, float sigma) const;
    // The sum of two blurs of the light: `tight` times one of `sigma` cells, and `wide` times one eight times as wide.
    // Faint light is dropped, so if a kernel reads the result as SPARSE CUBIC, empty parts of the frame cost nothing.
    Field& glow(const Field& light, float sigma, float tight, float wide) const;

    // Reduces a field to one cell, which kernels can read with entry(). `at` is the place of a probe.
    Field& reduced(const Field& source, Reduction reduction, Vec2 at = {}) const;
    // The same reduction as a value. This waits for a GPU, so it is for readings; a simulation uses AsyncReduction.
    float4 measure(const Field& source, Reduction reduction, Vec2 at = {}) const;

    // A table for kernels, of one cell for each float4, row by row.
    Field& upload(std::span<const float4> cells, Size size) const;
    // Returns `source` itself if it is on this device, and otherwise a copy of it on this device.
    const Field& here(const Field& source) const;
};

// The channels of a field of one cell.
float4 value_in(const Field& cell);

}  // namespace wm
