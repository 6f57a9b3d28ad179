// The dialect's types in C++: a `real` is a row of SIMD lanes. Highway includes this once for each instruction set.
#if defined(WM_KERNEL_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef WM_KERNEL_LANES
#undef WM_KERNEL_LANES
#else
#define WM_KERNEL_LANES
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "kernel/kernel.hpp"

#define KERNEL HWY_INLINE

HWY_BEFORE_NAMESPACE();
namespace wm::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, widest_lanes>;
using Words = hn::RebindToUnsigned<Floats>;
using Integers = hn::RebindToSigned<Floats>;
constexpr int lane_count = static_cast<int>(hn::MaxLanes(Floats()));

using uint = std::uint32_t;

struct mask {
    hn::Mask<Floats> lanes;
};

// Default constructors do nothing, as in GLSL. GCC would compile a struct's implicit one, were it not trivial, for
// the wrong instruction set.
struct real {
    hn::Vec<Floats> lanes;

    real() = default;
    KERNEL real(float each) : lanes(hn::Set(Floats(), each)) {}
    KERNEL real(hn::Vec<Floats> all) : lanes(all) {}
};

struct bits {
    hn::Vec<Words> lanes;

    bits() = default;
    KERNEL bits(uint each) : lanes(hn::Set(Words(), each)) {}
    KERNEL bits(hn::Vec<Words> all) : lanes(all) {}
};

KERNEL mask operator&&(mask a, mask b) { return {hn::And(a.lanes, b.lanes)}; }
KERNEL mask operator||(mask a, mask b) { return {hn::Or(a.lanes, b.lanes)}; }
KERNEL mask operator!(mask a) { return {hn::Not(a.lanes)}; }
// For skipping work. It must never change a result, since the number of lanes differs by machine.
KERNEL bool anywhere(mask where) {
#if HWY_TARGET == HWY_WASM
    return wasm_v128_any_true(where.lanes.raw);  // Highway 1.0 takes the vector apart
#else
    return !hn::AllFalse(Floats(), where.lanes);
#endif
}

KERNEL real operator+(real a, real b) { return hn::Add(a.lanes, b.lanes); }
KERNEL real operator-(real a, real b) { return hn::Sub(a.lanes, b.lanes); }
KERNEL real operator*(real a, real b) { return hn::Mul(a.lanes, b.lanes); }
KERNEL real operator/(real a, real b) { return hn::Div(a.lanes, b.lanes); }
KERNEL real operator-(real a) { return hn::Neg(a.lanes); }
KERNEL void operator+=(real& a, real b) { a = a + b; }
KERNEL void operator-=(real& a, real b) { a = a - b; }
KERNEL void operator*=(real& a, real b) { a = a * b; }
KERNEL void operator/=(real& a, real b) { a = a / b; }
KERNEL mask operator<(real a, real b) { return {hn::Lt(a.lanes, b.lanes)}; }
KERNEL mask operator<=(real a, real b) { return {hn::Le(a.lanes, b.lanes)}; }
KERNEL mask operator>(real a, real b) { return b < a; }
KERNEL mask operator>=(real a, real b) { return b <= a; }
KERNEL mask operator==(real a, real b) { return {hn::Eq(a.lanes, b.lanes)}; }
KERNEL mask operator!=(real a, real b) { return !(a == b); }
KERNEL real select(mask where, real a, real b) { return hn::IfThenElse(where.lanes, a.lanes, b.lanes); }

KERNEL bits operator+(bits a, bits b) { return hn::Add(a.lanes, b.lanes); }
KERNEL bits operator-(bits a, bits b) { return hn::Sub(a.lanes, b.lanes); }
KERNEL bits operator*(bits a, bits b) { return hn::Mul(a.lanes, b.lanes); }
KERNEL bits operator&(bits a, bits b) { return hn::And(a.lanes, b.lanes); }
KERNEL bits operator|(bits a, bits b) { return hn::Or(a.lanes, b.lanes); }
KERNEL bits operator^(bits a, bits b) { return hn::Xor(a.lanes, b.lanes); }
KERNEL bits operator>>(bits a, uint by) { return hn::ShiftRightSame(a.lanes, static_cast<int>(by)); }
KERNEL bits operator<<(bits a, uint by) { return hn::ShiftLeftSame(a.lanes, static_cast<int>(by)); }
KERNEL mask operator==(bits a, bits b) { return {hn::RebindMask(Floats(), hn::Eq(a.lanes, b.lanes))}; }
KERNEL mask operator!=(bits a, bits b) { return !(a == b); }
KERNEL bits select(mask where, bits a, bits b) {
    return hn::IfThenElse(hn::RebindMask(Words(), where.lanes), a.lanes, b.lanes);
}

// Through a signed integer, rounding toward zero.
KERNEL bits to_bits(real x) { return hn::BitCast(Words(), hn::ConvertTo(Integers(), x.lanes)); }
KERNEL real to_real(bits x) { return hn::ConvertTo(Floats(), hn::BitCast(Integers(), x.lanes)); }

// The rest is for the dialect's own C++ and for the cpu device; GLSL has no such names.
KERNEL bits encoding_of(real x) { return hn::BitCast(Words(), x.lanes); }
KERNEL real from_encoding(bits x) { return hn::BitCast(Floats(), x.lanes); }
KERNEL real load_lanes(const float* from) { return hn::LoadU(Floats(), from); }
KERNEL void store_lanes(float* to, real x) { hn::StoreU(x.lanes, Floats(), to); }
// The 32 bits that lie this many bytes past `base`, for each lane.
KERNEL bits load_scattered(const void* base, bits offsets) {
#if HWY_TARGET == HWY_WASM
    // Highway's goes through the stack twice, in a loop.
    const auto* bytes = static_cast<const char*>(base);
    v128_t words = wasm_v128_load32_zero(bytes + offsets.lanes.raw[0]);
    words = wasm_v128_load32_lane(bytes + offsets.lanes.raw[1], words, 1);
    words = wasm_v128_load32_lane(bytes + offsets.lanes.raw[2], words, 2);
    return hn::Vec<Words>{wasm_v128_load32_lane(bytes + offsets.lanes.raw[3], words, 3)};
#else
    return hn::GatherOffset(Words(), static_cast<const uint*>(base), hn::BitCast(Integers(), offsets.lanes));
#endif
}
KERNEL real load_lanes(const float* from, bits cells) {
#if HWY_TARGET == HWY_WASM
    return from_encoding(load_scattered(from, cells << 2U));
#else
    return hn::GatherIndex(Floats(), from, hn::BitCast(Integers(), cells.lanes));
#endif
}
// first, first + 1 and so on across the lanes.
KERNEL real counting_from(int first) {
    // Highway's Iota is a loop on WebAssembly.
    static constexpr std::array<float, widest_lanes> steps{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_lanes(steps.data()) + static_cast<float>(first);
}

}  // namespace wm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
