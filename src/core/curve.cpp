#include "core/curve.hpp"

#include <algorithm>

#include "core/reading.hpp"

namespace wm {

float Easing::operator()(float part) const {
    if (part <= 0.0F || part >= 1.0F || *this == Easing{}) return std::clamp(part, 0.0F, 1.0F);
    const auto point = [&](float t) {
        return (first * (1.0F - t) + second * t) * (3.0F * t * (1.0F - t)) + Vec2{1.0F, 1.0F} * (t * t * t);
    };
    // The curve's x only rises, so bisection finds the point above `part`.
    float t = 0.5F;
    for (int halving = 2; halving < 22; ++halving) t += std::ldexp(point(t).x < part ? 1.0F : -1.0F, -halving);
    return point(t).y;
}

Result<ParamCurve> ParamCurve::check(std::string_view owner, std::span<const Param> table, const Curve& curve) {
    ParamCurve made;
    if (const Status found = store(find_param(owner, table, curve.param), made.entry); !found) return found.error();
    const Param& param = table[made.entry];
    const std::string where = member_of(owner, param.name);
    if (param.type != ParamType::number && param.type != ParamType::colour && param.type != ParamType::box)
        return error_at(where, "only a number, a colour or a box can have keyframes");
    if (curve.keys.empty() || !std::ranges::is_sorted(curve.keys, {}, &Keyframe::time))
        return error_at(where, "give one keyframe or more, in order of time");

    Param required = param;
    required.optional = false;
    for (const Keyframe& key : curve.keys) {
        const Status checked = store(check_param(owner, required, key.value), made.values_.emplace_back());
        if (!checked) return checked.error();
    }
    made.keys_ = curve.keys;
    made.range_ = param.spec.range;
    return made;
}

ParamValue ParamCurve::at(double time) const {
    const auto next = std::ranges::upper_bound(keys_, time, {}, &Keyframe::time);
    if (next == keys_.begin()) return values_.front();
    const ParamValue& from = values_[next - keys_.begin() - 1];
    if (next == keys_.end()) return from;

    const ParamValue& to = values_[next - keys_.begin()];
    const float part = next->ease(static_cast<float>((time - next[-1].time) / (next->time - next[-1].time)));
    if (const auto* number = std::get_if<float>(&from))
        return std::clamp(mix(*number, std::get<float>(to), part), range_.min, range_.max);
    // A colour has nowhere to overshoot to, and a box must not turn inside out.
    const float within = std::clamp(part, 0.0F, 1.0F);
    if (const auto* colour = std::get_if<Colour>(&from)) return mix(*colour, std::get<Colour>(to), within);
    const Vec2 corner = mix(std::get<Rect>(from).corner(), std::get<Rect>(to).corner(), within);
    const Vec2 extent = mix(std::get<Rect>(from).extent(), std::get<Rect>(to).extent(), within);
    return Rect{corner.x, corner.y, extent.x, extent.y};
}

}  // namespace wm
