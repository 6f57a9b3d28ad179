#include "core/curve.hpp"

#include <algorithm>

#include "core/reading.hpp"

namespace wm {

Result<ParamCurve> ParamCurve::check(std::string_view owner, std::span<const Param> table, const Curve& curve) {
    ParamCurve made;
    if (const Status found = store(find_param(owner, table, curve.param), made.entry); !found) return found.error();
    Param param = table[made.entry];
    const std::string where = member_of(owner, param.name);
    if (param.type == ParamType::flag || param.type == ParamType::text || param.type == ParamType::choice)
        return error_at(where, "only a number, a colour or a box can be animated");

    param.optional = false;
    for (std::size_t index = 0; index < curve.keys.size(); ++index) {
        param.name = !curve.follows ? "value" : (index == 0 ? "from" : "to");
        const auto value = check_param(curve.follows ? where : item_of(where, index), param, curve.keys[index].value);
        if (!value) return value.error();
        made.values_.push_back(*value);
    }
    made.follows = curve.follows;
    made.keys_ = curve.keys;
    made.range_ = param.spec.range;
    return made;
}

float ParamCurve::largest() const {
    float most = range_.min;
    for (const ParamValue& value : values_) most = std::max(most, std::get<float>(value));
    return most;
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
    if (const auto* whole = std::get_if<int>(&from)) {
        const float number = mix(static_cast<float>(*whole), static_cast<float>(std::get<int>(to)), part);
        return static_cast<int>(std::lround(std::clamp(number, range_.min, range_.max)));
    }
    // Only numbers may overshoot: a colour would leave its gamut, and a box could turn inside out.
    const float within = std::clamp(part, 0.0F, 1.0F);
    if (const auto* colour = std::get_if<Colour>(&from)) return mix(*colour, std::get<Colour>(to), within);
    return mix(std::get<Rect>(from), std::get<Rect>(to), within);
}

}  // namespace wm
