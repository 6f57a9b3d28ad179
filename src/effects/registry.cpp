#include "effects/registry.hpp"

#include "core/wording.hpp"

namespace wm {

#define WM_EFFECT(name) \
    namespace name {    \
    EffectInfo info();  \
    }
#include "effects/registered.inc"
#undef WM_EFFECT

std::span<const EffectInfo> all_effects() {
    static const std::vector<EffectInfo> effects{
#define WM_EFFECT(name) name::info(),
#include "effects/registered.inc"
#undef WM_EFFECT
    };
    return effects;
}

Result<const EffectInfo*> find_effect(std::string_view name) {
    std::vector<std::string_view> names;
    for (const EffectInfo& effect : all_effects()) {
        if (effect.name == name) return &effect;
        names.push_back(effect.name);
    }
    return bad_input(unknown_choice("effect", name, names));
}

}  // namespace wm
