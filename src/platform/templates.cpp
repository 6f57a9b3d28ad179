#include "platform/templates.hpp"

#include <algorithm>
#include <array>

namespace wm {

std::span<const Template> all_templates() {
    static constexpr std::array templates{
#include "platform/templates.inc"
    };
    return templates;
}

const Template* find_template(std::string_view name) {
    const auto found = std::ranges::find(all_templates(), name, &Template::name);
    return found == all_templates().end() ? nullptr : &*found;
}

}  // namespace wm
