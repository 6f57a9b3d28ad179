// The core's registry begins with only the effects' names. Each effect's module fills in the rest when it is loaded.
#include "effects/registry.hpp"

#define WM_EFFECT(effect)     \
    namespace wm::effect {    \
    EffectInfo info() {       \
        EffectInfo entry;     \
        entry.name = #effect; \
        return entry;         \
    }                         \
    }
#include "effects/registered.inc"
