#include "hosts/common/straight.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hosts/common/straight.cpp"
#include <hwy/foreach_target.h>

#include "kernel/dialect.hpp"

HWY_BEFORE_NAMESPACE();
namespace wm::HWY_NAMESPACE {

// Returns whether all the pixels are opaque.
KERNEL bool straighten_lanes(uint* pixels) {
    const bits given = hn::LoadU(Words(), pixels);
    const bits alpha = given >> 24U;
    if (!anywhere(alpha != 255U)) return true;
    if (!anywhere(alpha != 0U)) return false;

    // The extra half keeps a quotient that is a whole number from being rounded down to the one below.
    const real share = 1.0F / max(to_real(alpha), 1.0F);
    const real bias = to_real(alpha >> 1U) + 0.5F;
    bits straight = alpha << 24U;
    for (uint shift = 0; shift < 24; shift += 8) {
        straight = straight | to_bits(min((to_real(given >> shift & 255U) * 255.0F + bias) * share, 255.0F)) << shift;
    }
    hn::StoreU(select(alpha == 0U, given, straight).lanes, Words(), pixels);
    return false;
}

bool straighten_pixels(std::uint8_t* bytes, std::size_t count) {
    bool opaque = true;
    for (; count >= lane_count; count -= lane_count, bytes += 4 * lane_count) {
        opaque &= straighten_lanes(reinterpret_cast<uint*>(bytes));
    }
    std::array<uint, widest_lanes> rest;
    rest.fill(~0U);
    std::memcpy(rest.data(), bytes, 4 * count);
    opaque &= straighten_lanes(rest.data());
    std::memcpy(bytes, rest.data(), 4 * count);
    return opaque;
}

}  // namespace wm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wm {

HWY_EXPORT(straighten_pixels);

bool straighten_quickly(Pixels frame) { return HWY_DYNAMIC_DISPATCH(straighten_pixels)(frame.data, frame.size.area()); }

}  // namespace wm
#endif
