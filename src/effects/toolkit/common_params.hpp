// The parameters that every effect has.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/params.hpp"
#include "core/shape.hpp"

namespace wm {

struct CommonParams : ParamBlock {
    Rect box;  // in fractions of the frame
    Align align{};
    VerticalAlign valign{};
    std::optional<float> text_size;
    std::optional<int> weight;
    float tracking{};
    float line_height{};
    Colour ink;
    Colour accent;
    Colour backdrop;
    bool hint{};
    std::optional<std::string> hint_text;
    bool hud{};
};

// The defaults that differ from effect to effect, as a scene file would spell them.
struct CommonDefaults {
    Value::Array box;
    double line_height = 1.1;
    double tracking = 0.0;
    const char* ink = nullptr;
    std::string_view ink_doc;
    const char* accent = nullptr;
    std::string_view accent_doc;
    const char* backdrop = nullptr;
};

// The common entries, and then the effect's own.
std::vector<Param> with_common_params(const CommonDefaults& defaults, std::vector<Param> own);

}  // namespace wm
