#include "effects/toolkit/frame.hpp"

#include "effects/toolkit/kernels.hpp"

namespace wm {

void Frame::begin(Field& target, Vec2 extent, std::optional<int> rows) {
    target.cover(Rect{0.0F, 0.0F, extent.x, extent.y});
    target_ = &target;
    rows_ = rows;
    has_backdrop_ = false;
    label_count_ = 0;
    grid.reset();
    words.clear();
}

float Frame::small_print() const {
    if (rows_) return 1.0F / static_cast<float>(*rows_);
    const float shorter_side = std::min(pixels().area.width, 1.0F);
    return std::clamp(12.0F * pixel(), 0.024F * shorter_side, 0.045F * shorter_side);
}

Field& Frame::target(CellRange region) {
    if (used_ != nullptr) *used_ = united(*used_, region);
    if (std::exchange(has_backdrop_, true)) return *target_;
    if (backdrop.plain) {
        target_->device().clear(*target_, *backdrop.plain);
    } else {
        target_->device().copy(*target_, backdrop.pixels);
    }
    return *target_;
}

Field& Frame::target_to_cover() {
    has_backdrop_ = true;
    return target();
}

void Frame::panel(Rect area, float corner_radius, Colour colour) {
    const Rect inner = area.grown(-corner_radius).scaled(pixels().cells_per_unit());
    const CellRange region = pixels().cells_under(area.grown(pixel()));
    target_->device().shade(target(region),
                            toolkit::Panel{to_float4(inner), corner_radius / pixel(), premultiplied(colour)},
                            {.blend = Blend::over, .region = region, .dither = true});
}

void Frame::show_words(const Text& text) {
    for (const ShapePtr& block : text.blocks) {
        words.push_back(block);
        words.insert(words.end(), block->parts.begin(), block->parts.end());
    }
}

void Frame::label(const Label& label) {
    if (label.text.empty() || label.colour.alpha <= 0.0F || label_count_ == most_labels) return;
    labels_[label_count_] = label;
    labels_[label_count_].text = label_texts_[label_count_] = label.text;
    ++label_count_;
}

}  // namespace wm
