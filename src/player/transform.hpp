// Where a layer's finished picture goes.
#pragma once

#include <numbers>

#include "effects/toolkit/finish_params.hpp"

namespace wm {

// The picture is scaled and rotated about the pivot, and then shifted. Lengths are canvas units.
struct Transform {
    static Transform of(const FinishParams& params, Vec2 pivot, Vec2 extent) {
        return {pivot, Vec2{params.move_x, params.move_y} * extent, params.scale,
                params.rotation * std::numbers::pi_v<float> / 180.0F};
    }

    Vec2 operator()(Vec2 point) const {
        const Vec2 arm = (point - pivot) * scale;
        return pivot + shift + arm * std::cos(angle) + Vec2{-arm.y, arm.x} * std::sin(angle);
    }
    Transform inverse() const { return {pivot + shift, shift * -1.0F, 1.0F / std::max(scale, 1e-3F), -angle}; }
    // The bounding box of a rectangle after the transform.
    Rect bounds(Rect area) const {
        const Vec2 centre = (*this)(area.centre());
        const Vec2 turn{std::abs(std::cos(angle)), std::abs(std::sin(angle))};
        return Rect{centre.x, centre.y}.grown(Vec2{dot(area.extent(), turn), dot(area.extent(), {turn.y, turn.x})} *
                                              (0.5F * scale));
    }

    Vec2 pivot{};
    Vec2 shift{};
    float scale = 1.0F;
    float angle = 0.0F;  // radians, clockwise
};

}  // namespace wm
