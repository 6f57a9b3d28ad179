#include "player/effect_setup.hpp"

#include <algorithm>

#include "core/reading.hpp"
#include "effects/toolkit/common_params.hpp"

namespace wm {

Result<EffectSetup> EffectSetup::of(const EffectInfo& effect) {
    EffectSetup made{&effect};
    if (const Status set = store(resolve_params(effect.name, effect.params, {}), made.values); !set) return set.error();
    return made;
}

Status EffectSetup::take_preset(std::string_view owner, std::string_view name) {
    if (name.empty()) return {};
    const Status found = store(find_preset(owner.empty() ? info->name : owner, info->presets, name), preset);
    return found ? take({}, preset->params(), false) : found;
}

Status EffectSetup::take(std::string_view owner, std::string_view name, const Value& value, bool is_given) {
    if (owner.empty()) owner = info->name;
    const auto entry = find_param(owner, info->params, name);
    if (!entry) return entry.error();
    if (is_given) given.push_back(info->params[*entry].name);
    std::erase_if(curves, [&](const ParamCurve& curve) { return curve.entry == *entry; });
    return store(check_param(owner, info->params[*entry], value), values[*entry]);
}

Status EffectSetup::take(std::string_view owner, const Value::Object& params, bool are_given) {
    for (const auto& [name, value] : params) {
        if (Status taken = take(owner, name, value, are_given); !taken) return taken;
    }
    return {};
}

Status EffectSetup::take(std::string_view owner, const Curve& curve) {
    auto checked = ParamCurve::check(owner, info->params, curve);
    if (!checked) return checked.error();
    given.push_back(info->params[checked->entry].name);
    curves.push_back(std::move(*checked));
    return {};
}

void EffectSetup::take_over_from(const EffectSetup& entrance) {
    for (std::size_t from = 0; from < entrance.values.size(); ++from) {
        const Param& param = entrance.info->params[from];
        const bool is_given = entrance.gives(param.name);
        const bool must_agree = param.change() == OnChange::layout || param.name == "ink" || param.name == "backdrop";
        if (!(is_given || must_agree) || find_common_param(param.name) == nullptr) continue;
        const std::size_t entry = *find_param({}, info->params, param.name);
        values[entry] = entrance.values[from];
        if (is_given) given.push_back(param.name);
        if (entrance.curve_of(param.name) == nullptr)
            std::erase_if(curves, [&](const ParamCurve& curve) { return curve.entry == entry; });
    }
}

bool EffectSetup::gives(std::string_view name) const { return std::ranges::count(given, name) > 0; }

const ParamCurve* EffectSetup::curve_of(std::string_view name) const {
    const auto found =
        std::ranges::find(curves, name, [&](const ParamCurve& one) { return info->params[one.entry].name; });
    return found == curves.end() ? nullptr : &*found;
}

}  // namespace wm
