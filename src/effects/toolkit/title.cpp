#include "effects/toolkit/title.hpp"

#include "core/time.hpp"

namespace wm {
namespace {

constexpr double rounding = 1e-6;  // seconds
constexpr float stagger = 0.55F;   // of an entrance or exit, between its first part and its last; also in title.glsl

float part_of(double elapsed, double whole) {
    if (elapsed >= whole - rounding) return 1.0F;
    return elapsed <= rounding ? 0.0F : static_cast<float>(elapsed / whole);
}

}  // namespace

float Title::arrived() const { return part_of(age, in); }

float Title::left() const { return stays ? 0.0F : part_of(age - in - hold, out); }

bool Title::is_arriving() const { return age < in + 0.999 * seconds_at(1); }

float4 sweep_over(const Shape& shape) {
    const Rect ink = shape.ink.grown(1e-3F);
    const bool leftward = !shape.lines.empty() && shape.lines[0].right_to_left;
    const float down = shape.lines.size() > 1 ? 0.45F : 0.1F;
    const float across = (leftward ? down - 1.0F : 1.0F - down) / ink.width;
    return {across, down / ink.height, -across * (leftward ? ink.right() : ink.x) - down * ink.y / ink.height};
}

float4 sweep_from_middle(Rect ink) {
    return {ink.centre().x, ink.centre().y, 1.8F / (ink.width + 1e-3F),
            1.8F / (std::max(ink.height, 0.4F * ink.width) + 1e-3F)};
}

Vec2 turns_from_middle(Rect ink, Vec2 place) {
    const float4 sweep = sweep_from_middle(ink);
    const float out = std::min(length((place - ink.centre()) * Vec2{sweep.z, sweep.w}), 1.0F);
    return {out, 1.0F - out};
}

Vec2 own_fronts(Vec2 fronts, Vec2 turns) {
    const auto own = [](float front, float turn) {
        return std::clamp((front - stagger * turn) / (0.999F - stagger), 0.0F, 1.0F);
    };
    return {own(fronts.x, turns.x), own(fronts.y, turns.y)};
}

float share_per_tick(float folds, double seconds) {
    return 1.0F - std::exp(-folds * tick_seconds / std::max(static_cast<float>(seconds), 1e-3F));
}

}  // namespace wm
