#include "effects/toolkit/instances.hpp"

#include <cstring>

namespace wm {

void Instances::upload(Device& device, std::span<const std::byte> items, std::size_t item_bytes) {
    const std::size_t parts = item_bytes / sizeof(float4);
    count_ = static_cast<int>(items.size() / item_bytes);
    rows_ = std::max(rows_, count_ / row_length + 1);
    const FieldSpec spec{{row_length, rows_}, 4};
    values_.resize(spec.value_count());
    for (std::size_t part = 0; part < parts; ++part) {
        for (std::size_t item = 0; item < static_cast<std::size_t>(count_); ++item) {
            std::memcpy(&values_[4 * item], &items[(parts * item + part) * sizeof(float4)], sizeof(float4));
        }
        parts_[part].fit(device, spec);
        if (count_ > 0) parts_[part].write(values_);
    }
}

}  // namespace wm
