// What every device offers. Calls record passes, and the device schedules them when a result is needed.
#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/error.hpp"
#include "core/picture.hpp"
#include "device/field.hpp"
#include "device/pass.hpp"

namespace wm {

struct ShadeOptions {
    Blend blend = Blend::replace;
    std::optional<CellRange> region{};
    bool dither = false;
};

struct ScatterOptions {
    Size grid;                   // the kernel runs once for each cell of this grid
    std::optional<int> count{};  // set it to draw only the first instances of the grid
    Blend blend = Blend::add;
    const Field* atlas = nullptr;  // for sprites: unorm8, with coverage in one channel or premultiplied RGBA in four
};

class Device {
  public:
    Device() = default;
    virtual ~Device() = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    void clear(Field& target, float4 colour = {});
    // The two fields must have the same size, format and number of channels.
    void copy(Field& target, const Field& source);

    // Runs a kernel for each cell of the targets, none of which may also be an input. `call` is the struct that
    // was generated from the kernel's declaration.
    template <typename Call>
    void shade(std::initializer_list<Field*> targets, const Call& call, const ShadeOptions& options = {}) {
        record_shade(targets, Call::kernel, &call, options);
    }
    template <typename Call>
    void shade(Field& target, const Call& call, const ShadeOptions& options) {
        record_shade(target, Call::kernel, &call, options);
    }
    template <typename Call>
    void shade(Field& target, const Call& call) {
        record_shade(target, Call::kernel, &call);
    }

    // Runs a kernel for each instance, and blends the marks that it returns into a float16 layer, in order. Marks are
    // measured in the units of the target's area.
    template <typename Call>
    void scatter(Field& target, const Call& call, const ScatterOptions& options) {
        record_scatter(target, Call::kernel, &call, options);
    }

    // `probe_at` is in the units of the source's area.
    void reduce(Field& result, const Field& source, Reduction reduction, Vec2 probe_at = {});

    // Runs everything recorded. Transient layers hold nothing afterwards.
    void flush();
    void flush_if_used(const Storage& storage);

    // Returns a field to draw the frame into, which has no area. Its pixels are in the caller's memory once end_frame
    // returns.
    virtual Field& begin_frame(Pixels pixels) = 0;
    virtual void end_frame() = 0;

    // The first thing that went wrong, such as running out of graphics memory. Results after it mean nothing.
    virtual Status health() const { return {}; }

    virtual std::unique_ptr<Storage> allocate(const FieldSpec& spec) = 0;

  private:
    virtual void execute(std::span<const Pass> passes) = 0;

    void record(const Pass& pass);
    // The overloads with fewer arguments keep the code small at each of the many call sites.
    void record_shade(Field& target, const Kernel& kernel, const void* call);
    void record_shade(Field& target, const Kernel& kernel, const void* call, const ShadeOptions& options);
    void record_shade(std::initializer_list<Field*> targets, const Kernel& kernel, const void* call,
                      const ShadeOptions& options);
    void record_scatter(Field& target, const Kernel& kernel, const void* call, const ScatterOptions& options);

    std::vector<Pass> pending_;
};

}  // namespace wm
