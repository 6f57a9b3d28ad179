// All that a kernel file needs to compile as C++, and the loads and stores of the loop generated round it.
#if defined(WM_KERNEL_DIALECT) == defined(HWY_TARGET_TOGGLE)
#ifdef WM_KERNEL_DIALECT
#undef WM_KERNEL_DIALECT
#else
#define WM_KERNEL_DIALECT
#endif

#include <array>
#include <cstring>

#include "kernel/pixels.hpp"
#include "kernel/tables.hpp"

#define SHADE KERNEL
#define SCATTER KERNEL
#define SPARSE
#define CUBIC

HWY_BEFORE_NAMESPACE();
namespace wm::HWY_NAMESPACE {

#include "kernel/marks.glsl"

template <typename Uniform>
KERNEL Uniform uniform_at(const KernelRow& row, int word) {
    Uniform uniform;
    std::memcpy(static_cast<void*>(&uniform), row.uniforms + word, sizeof uniform);
    return uniform;
}

KERNEL Cell cell_at(Size grid, Rect area, int x, int y) {
    const real2 index(counting_from(x), static_cast<float>(y));
    const real2 uv = (index + 0.5F) * (float2{1.0F, 1.0F} / grid.extent());
    const bits number = to_bits(counting_from(0)) + static_cast<uint>(y * grid.width + x);
    return {index, uv, real2(area.corner()) + uv * area.extent(), number, x, y};
}

using Planes = std::array<const float*, 4>;

KERNEL real load_real(const Planes& planes, int x) { return load_lanes(planes[0] + x); }
KERNEL real2 load_real2(const Planes& planes, int x) { return {load_real(planes, x), load_lanes(planes[1] + x)}; }
KERNEL real3 load_real3(const Planes& planes, int x) { return {load_real2(planes, x), load_lanes(planes[2] + x)}; }
KERNEL real4 load_real4(const Planes& planes, int x) { return {load_real3(planes, x), load_lanes(planes[3] + x)}; }

struct MixedRows {
    Planes planes;
    RowBelow below;
};

KERNEL MixedRows mixed_rows(const KernelRow& row, int input) { return {row.values[input], row.below[input]}; }

template <auto load>
KERNEL auto load_mixed(const MixedRows& rows, int x) {
    const auto upper = load(rows.planes, x);
    if (rows.below.distance == 0) return upper;
    return mix(upper, load(rows.planes, x + static_cast<int>(rows.below.distance)), rows.below.share);
}

// A kernel is skipped for each vector in which its sparse input has no bit set.
KERNEL bits set_bits(real value) { return encoding_of(value); }
KERNEL bits set_bits(real2 value) { return set_bits(value.x) | set_bits(value.y); }
KERNEL bits set_bits(real3 value) { return set_bits(xy(value)) | set_bits(value.z); }
KERNEL bits set_bits(real4 value) { return set_bits(xy(value)) | set_bits(zw(value)); }

// From the rows above, at and below the cell. The middle one has its edges repeated.
KERNEL Cross load_cross(const Planes& rows, int x) {
    return {load_lanes(rows[1] + x), load_lanes(rows[1] + x - 1), load_lanes(rows[1] + x + 1), load_lanes(rows[0] + x),
            load_lanes(rows[2] + x)};
}

KERNEL void store(float* const* planes, int x, real value) { store_lanes(planes[0] + x, value); }

KERNEL void store(float* const* planes, int x, real2 value) {
    store(planes, x, value.x);
    store(planes + 1, x, value.y);
}

KERNEL void store(float* const* planes, int x, real3 value) {
    store(planes, x, xy(value));
    store(planes + 2, x, value.z);
}

KERNEL void store(float* const* planes, int x, real4 value) {
    store(planes, x, xyz(value));
    store(planes + 3, x, value.w);
}

// Stores the results of a kernel with four channels, as pixels where the row has them.
class ColourWriter {
  public:
    KERNEL explicit ColourWriter(const KernelRow& row)
        : planes_{row.results[0], row.results[1], row.results[2], row.results[3]},
          makes_pixels_(pixel_row_of(row).target != nullptr),
          pixels_(pixel_row_of(row), row.begin, row.y),
          held_(0.0F) {}

    // Pixels go one vector late. Their work then waits for nothing, and fills the gaps in a long chain of arithmetic.
    KERNEL void put(int x, real4 colour) {
        if (!makes_pixels_) return store(planes_.data(), x, colour);
        finish();
        held_ = colour;
        holds_ = true;
    }

    KERNEL void finish() {
        if (holds_) pixels_.put(held_);
    }

  private:
    std::array<float*, 4> planes_;
    bool makes_pixels_;
    PixelWriter pixels_;
    real4 held_;
    bool holds_ = false;
};

// A mark is its colour and then its form.
KERNEL void store_mark(float* const* planes, int x, const Disc& given, const Vec2& origin, const Vec2& scale) {
    const Disc disc = in_cells(given, origin, scale);
    store(planes, x, disc.colour);
    store(planes + 4, x, real3(disc.centre, disc.radius));
}

KERNEL void store_mark(float* const* planes, int x, const Streak& given, const Vec2& origin, const Vec2& scale) {
    const Streak streak = in_cells(given, origin, scale);
    store(planes, x, streak.colour);
    store(planes + 4, x, real4(streak.tail, streak.head));
    store(planes + 8, x, streak.radius);
}

KERNEL void store_mark(float* const* planes, int x, const Sprite& given, const Vec2& origin, const Vec2& scale) {
    const Sprite sprite = in_cells(given, origin, scale);
    store(planes, x, sprite.colour);
    store(planes + 4, x, real4(sprite.corner, sprite.across));
    store(planes + 8, x, sprite.down);
    store(planes + 10, x, sprite.source);
}

}  // namespace wm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
