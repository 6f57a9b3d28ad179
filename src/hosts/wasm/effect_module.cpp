// The one export of an effect's module. The build names the effect in WM_EFFECT.
#include "effects/registry.hpp"

namespace wm::WM_EFFECT {

EffectInfo info();

// `entry` is the effect's place in the core's registry.
extern "C" __attribute__((visibility("default"))) void wm_fill_entry(EffectInfo* entry) { *entry = info(); }

}  // namespace wm::WM_EFFECT
