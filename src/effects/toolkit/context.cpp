#include "effects/toolkit/context.hpp"

#include <algorithm>

namespace wm {

Placement Context::within_area(Size size) const {
    const CellRange cells = cells_under(area, extent, size);
    const auto up = [](int edge, int limit) { return std::min((edge + 3) / 4 * 4, limit); };
    return whole(size).part(
        {cells.left / 4 * 4, cells.top / 4 * 4, up(cells.right, size.width), up(cells.bottom, size.height)});
}

std::optional<Vec2> Step::click() const {
    std::optional<Vec2> last;
    for (const InputEvent& input : inputs) {
        if (const auto* clicked = std::get_if<Click>(&input)) last = clicked->at * extent;
    }
    return last;
}

bool Step::pressed(const Action& action) const {
    return std::ranges::any_of(inputs, [&](const InputEvent& input) {
        const auto* key = std::get_if<KeyPress>(&input);
        return key != nullptr && key->action == action.name;
    });
}

int Step::presses(const Action& action) const {
    const auto found = std::ranges::find(actions, action.name, &Action::name);
    return found == actions.end() ? 0 : press_counts[found - actions.begin()];
}

}  // namespace wm
