#include "hosts/common/settings.hpp"

namespace wm {

Status set_param(const EffectInfo& effect, std::string_view name, const Value& value, Value& params) {
    const auto index = find_param(effect.name, effect.params, name);
    if (!index) return index.error();
    const Param& param = effect.params[*index];
    if (const auto checked = check_param(effect.name, param, value); !checked) return checked.error();
    params[param.name] = value;
    return {};
}

}  // namespace wm
