// A 2D array on a device. Row 0 is the top.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "core/geometry.hpp"

namespace wm {

class Device;

enum class Format : std::uint8_t {
    float32,  // state; never blended into
    float16,  // layers of light; the cpu device keeps float32
    unorm8,   // masks, tables and frames, with 1 or 4 channels; never scattered into
};

enum class Lifetime : std::uint8_t {
    kept,
    transient,  // written and read within one drawing, so a device need never hold all of it
};

struct FieldSpec {
    Size size;
    int channels = 1;  // 1 to 4
    Format format = Format::float32;
    Lifetime lifetime = Lifetime::kept;

    std::size_t value_count() const { return size.area() * static_cast<std::size_t>(channels); }
    bool operator==(const FieldSpec&) const = default;
};

// A device's own part of a field. It starts as zeros. Values cross this interface with their channels interleaved:
// bytes for unorm8, floats for the rest.
class Storage {
  public:
    explicit Storage(const FieldSpec& field_spec) : spec(field_spec) {}
    virtual ~Storage() = default;
    Storage(const Storage&) = delete;
    Storage& operator=(const Storage&) = delete;

    virtual void write(std::span<const float> values) = 0;
    virtual void write(std::span<const std::uint8_t> values) = 0;
    virtual void read(std::span<float> values) = 0;
    virtual void read(std::span<std::uint8_t> values) = 0;
    // Starts an asynchronous read, so that a later read does not stall if the version is still the same.
    virtual void prefetch() {}

    FieldSpec spec;
    std::optional<Rect> area;
    std::uint64_t version = 0;  // rises with every write and with every pass recorded into it
};

// Owns its storage. Swapping two fields is how a simulation ping-pongs. A field must not outlive its device.
class Field {
  public:
    Field() = default;
    Field(Device& device, const FieldSpec& spec);
    Field(Device& device, std::unique_ptr<Storage> storage) : device_(&device), storage_(std::move(storage)) {}
    Field(Field&&) noexcept = default;
    Field& operator=(Field&& other) noexcept;
    ~Field();

    // Reallocates the field, as zeros and with no area, unless it already has this device and spec. Returns true if it
    // did, which is when a cached layer needs filling.
    bool fit(Device& device, const FieldSpec& spec);

    explicit operator bool() const { return storage_ != nullptr; }
    Device& device() const { return *device_; }
    Storage* storage() const { return storage_.get(); }
    const FieldSpec& spec() const { return storage_->spec; }
    Size size() const { return spec().size; }

    // Says which part of the canvas the cells cover. Passes that are already recorded keep the area that it had.
    void cover(std::optional<Rect> area);
    bool has_area() const { return storage_->area.has_value(); }
    // A field with no area is measured in its own cells.
    Rect area() const { return storage_->area.value_or(Rect{0.0F, 0.0F, size().extent().x, size().extent().y}); }

    // These first run any recorded passes that use the field, so upload before drawing into transient layers.
    void write(std::span<const float> values);
    void write(std::span<const std::uint8_t> values);
    void read(std::span<float> values) const;
    void read(std::span<std::uint8_t> values) const;
    void prefetch() const;

  private:
    Storage& settled() const;

    Device* device_ = nullptr;
    std::unique_ptr<Storage> storage_;
};

}  // namespace wm
