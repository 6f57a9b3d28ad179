// A parameter of each type, since the effects' own tables would bring all their kernels along.
#pragma once

#include <array>

#include "core/params.hpp"

namespace wm {

inline constexpr std::array<std::string_view, 3> sample_choices{"left", "centre", "right"};

inline constexpr std::array<Param, 8> sample_params{{
    {"half_life", ParamType::number, false, {.range = {0.05F, 60.0F}, .unit = "s"}, ""},
    {"text_size", ParamType::number, true, {.range = {0.01F, 1.0F}, .automatic = "fit"}, ""},
    {"particles", ParamType::integer, false, {.range = {1.0F, 4e6F}}, ""},
    {"intro", ParamType::flag, false, {}, ""},
    {"ink", ParamType::colour, false, {}, ""},
    {"box", ParamType::box, false, {}, ""},
    {"caption", ParamType::text, true, {}, ""},
    {"align", ParamType::choice, false, {.choices = sample_choices}, ""},
}};

}  // namespace wm
