#include "device/field.hpp"

#include <cmath>

#include "core/error.hpp"
#include "device/device.hpp"

namespace wm {
namespace {

void check_transfer(const FieldSpec& spec, std::size_t count, bool as_bytes) {
    check(count == spec.value_count(), "a transfer covers the whole field");
    check(as_bytes == (spec.format == Format::unorm8), "unorm8 fields move as bytes, and others as floats");
    check(spec.lifetime == Lifetime::kept, "only kept fields are transferred");
}

}  // namespace

Field::Field(Device& device, const FieldSpec& spec) : device_(&device) {
    check(spec.size.width > 0 && spec.size.height > 0, "a field has cells");
    check(spec.channels >= 1 && spec.channels <= 4, "a field has 1 to 4 channels");
    check(spec.format != Format::unorm8 || spec.channels == 1 || spec.channels == 4, "unorm8 has 1 or 4 channels");
    storage_ = device.allocate(spec);
}

Field& Field::operator=(Field&& other) noexcept {
    if (storage_) settled();
    device_ = other.device_;
    storage_ = std::move(other.storage_);
    return *this;
}

Field::~Field() {
    if (storage_) settled();
}

bool Field::fit(Device& device, const FieldSpec& spec) {
    if (storage_ && device_ == &device && storage_->spec == spec) return false;
    *this = Field();  // so that old and new are never held together
    *this = Field(device, spec);
    return true;
}

void Field::cover(std::optional<Rect> area) {
    check(!area || (area->width > 0.0F && area->height > 0.0F && std::isfinite(area->right() + area->bottom())),
          "an area is finite and not empty");
    storage_->area = area;
}

void Field::write(std::span<const float> values) {
    check_transfer(spec(), values.size(), false);
    settled().write(values);
    ++storage_->version;
}

void Field::write(std::span<const std::uint8_t> values) {
    check_transfer(spec(), values.size(), true);
    settled().write(values);
    ++storage_->version;
}

void Field::read(std::span<float> values) const {
    check_transfer(spec(), values.size(), false);
    settled().read(values);
}

void Field::read(std::span<std::uint8_t> values) const {
    check_transfer(spec(), values.size(), true);
    settled().read(values);
}

void Field::prefetch() const { settled().prefetch(); }

Storage& Field::settled() const {
    device_->flush_if_used(*storage_);
    return *storage_;
}

}  // namespace wm
