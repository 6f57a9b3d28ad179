#include "effects/toolkit/frame.hpp"

#include <utility>

#include "effects/toolkit/kernels.hpp"

namespace wm {

void Frame::replace_backdrop(const Field& pixels) {
    has_backdrop_ = true;
    target_.device().copy(target_, pixels);
}

void Frame::lay_panel(Rect area, float corner_radius, Colour colour) {
    const Rect inner = area.grown(-corner_radius).scaled(size().extent() / canvas);
    lay(toolkit::Panel{.inner = to_float4(inner), .radius = corner_radius / pixel(), .colour = premultiplied(colour)},
        area.grown(pixel()));
}

void Frame::label(const Label& label) {
    if (!label.text.empty() && label.colour.alpha > 0.0F) labels_.at(label_count_++) = label;
}

void Frame::lay_backdrop() {
    if (std::exchange(has_backdrop_, true)) return;
    if (backdrop.plain) {
        target_.device().clear(target_, *backdrop.plain);
    } else {
        target_.device().copy(target_, backdrop.pixels);
    }
}

}  // namespace wm
