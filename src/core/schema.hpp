// A JSON Schema for scene files, so that editors can complete and check them.
#pragma once

#include <span>
#include <string_view>

#include "core/params.hpp"
#include "core/value.hpp"

namespace wm {

struct EffectSchema {
    std::string_view name;
    std::span<const Param> params;
    std::span<const Preset> presets;
};

// Draft 2020-12. Each effect's parameters and presets apply where the scene names that effect.
Value scene_schema(std::span<const EffectSchema> effects);

}  // namespace wm
