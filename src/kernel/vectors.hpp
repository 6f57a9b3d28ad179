// real2 to real4, with GLSL's constructors and its component-wise arithmetic.
#if defined(WM_KERNEL_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef WM_KERNEL_VECTORS
#undef WM_KERNEL_VECTORS
#else
#define WM_KERNEL_VECTORS
#endif

#include "kernel/functions.hpp"

HWY_BEFORE_NAMESPACE();
namespace wm::HWY_NAMESPACE {

struct real2 {
    real x, y;

    real2() = default;
    KERNEL explicit real2(real all) : x(all), y(all) {}
    KERNEL real2(real a, real b) : x(a), y(b) {}
    KERNEL real2(float2 each) : x(each.x), y(each.y) {}
};

struct real3 {
    real x, y, z;

    real3() = default;
    KERNEL explicit real3(real all) : x(all), y(all), z(all) {}
    KERNEL real3(real a, real b, real c) : x(a), y(b), z(c) {}
    KERNEL real3(real2 ab, real c) : x(ab.x), y(ab.y), z(c) {}
    KERNEL real3(float3 each) : x(each.x), y(each.y), z(each.z) {}
};

struct real4 {
    real x, y, z, w;

    real4() = default;
    KERNEL explicit real4(real all) : x(all), y(all), z(all), w(all) {}
    KERNEL real4(real a, real b, real c, real d) : x(a), y(b), z(c), w(d) {}
    KERNEL real4(real2 ab, real c, real d) : x(ab.x), y(ab.y), z(c), w(d) {}
    KERNEL real4(real2 ab, real2 cd) : x(ab.x), y(ab.y), z(cd.x), w(cd.y) {}
    KERNEL real4(real3 abc, real d) : x(abc.x), y(abc.y), z(abc.z), w(d) {}
    KERNEL real4(float4 each) : x(each.x), y(each.y), z(each.z), w(each.w) {}
};

KERNEL real2 xy(real3 v) { return {v.x, v.y}; }
KERNEL real2 xy(real4 v) { return {v.x, v.y}; }
KERNEL real2 zw(real4 v) { return {v.z, v.w}; }
KERNEL real3 xyz(real4 v) { return {v.x, v.y, v.z}; }
KERNEL float2 xy(float4 v) { return {v.x, v.y}; }
KERNEL float2 zw(float4 v) { return {v.z, v.w}; }
KERNEL float3 xyz(float4 v) { return {v.x, v.y, v.z}; }

KERNEL real dot(real2 a, real2 b) { return a.x * b.x + a.y * b.y; }
KERNEL real dot(real3 a, real3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
KERNEL real dot(real4 a, real4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

// Macros and not templates, so that a float or a float2 converts to the lanes that an operand needs.
// NOLINTBEGIN(bugprone-macro-parentheses)
#ifndef WM_VECTOR_FUNCTIONS
#define WM_EACH_real2(function, ...) real2(function(x, __VA_ARGS__), function(y, __VA_ARGS__))
#define WM_EACH_real3(function, ...) real3(function(x, __VA_ARGS__), function(y, __VA_ARGS__), function(z, __VA_ARGS__))
#define WM_EACH_real4(function, ...) \
    real4(function(x, __VA_ARGS__), function(y, __VA_ARGS__), function(z, __VA_ARGS__), function(w, __VA_ARGS__))
#define WM_OF_ONE(part, name) name(a.part)
#define WM_OF_TWO(part, name) name(a.part, b.part)
#define WM_SELECTED(part, where) select(where, a.part, b.part)

#define WM_UNARY(Vector, name) \
    KERNEL Vector name(Vector a) { return WM_EACH_##Vector(WM_OF_ONE, name); }
#define WM_BINARY(Vector, name)                                                          \
    KERNEL Vector name(Vector a, Vector b) { return WM_EACH_##Vector(WM_OF_TWO, name); } \
    KERNEL Vector name(Vector a, real b) { return name(a, Vector(b)); }
#define WM_OPERATOR(Vector, sign)                                              \
    WM_BINARY(Vector, operator sign)                                           \
    KERNEL Vector operator sign(real a, Vector b) { return Vector(a) sign b; } \
    KERNEL void operator sign##=(Vector& a, Vector b) { a = a sign b; }        \
    KERNEL void operator sign##=(Vector& a, real b) { a = a sign b; }

#define WM_VECTOR_FUNCTIONS(Vector)                                                                       \
    WM_OPERATOR(Vector, +)                                                                                \
    WM_OPERATOR(Vector, -)                                                                                \
    WM_OPERATOR(Vector, *)                                                                                \
    WM_OPERATOR(Vector, /)                                                                                \
    WM_UNARY(Vector, operator-)                                                                           \
    WM_UNARY(Vector, abs)                                                                                 \
    WM_UNARY(Vector, floor)                                                                               \
    WM_UNARY(Vector, fract)                                                                               \
    WM_UNARY(Vector, sqrt)                                                                                \
    WM_UNARY(Vector, exp)                                                                                 \
    WM_BINARY(Vector, min)                                                                                \
    WM_BINARY(Vector, max)                                                                                \
    KERNEL Vector select(mask where, Vector a, Vector b) { return WM_EACH_##Vector(WM_SELECTED, where); } \
    KERNEL Vector clamp(Vector a, real low, real high) { return min(max(a, low), high); }                 \
    KERNEL Vector clamp(Vector a, Vector low, Vector high) { return min(max(a, low), high); }             \
    KERNEL Vector mix(Vector a, Vector b, real amount) { return a + (b - a) * amount; }                   \
    KERNEL real length(Vector a) { return sqrt(dot(a, a)); }                                              \
    KERNEL Vector normalize(Vector a) { return a * inversesqrt(dot(a, a)); }
#endif
// NOLINTEND(bugprone-macro-parentheses)

WM_VECTOR_FUNCTIONS(real2)
WM_VECTOR_FUNCTIONS(real3)
WM_VECTOR_FUNCTIONS(real4)

}  // namespace wm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
