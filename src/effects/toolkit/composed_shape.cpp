#include "effects/toolkit/composed_shape.hpp"

#include "effects/toolkit/masks.hpp"
#include "typeset/piece.hpp"

namespace wm {

void ComposedShape::begin_line(const TextLine& line) { lines.push_back({{}, line.baseline, line.right_to_left}); }

void ComposedShape::add(const ShapePtr& source, int cluster, Vec2 shift) {
    origins_.push_back({source, cluster, shift});
    Cluster& added = clusters.emplace_back(source->clusters[cluster]);
    added.ink = text::moved(added.ink, shift);
    added.cell = text::moved(added.cell, shift);
    added.line = static_cast<int>(lines.size()) - 1;
    added.size *= source->em / em;
    lines.back().ink = text::united(lines.back().ink, added.ink);
    ink = text::united(ink, added.ink);
}

void ComposedShape::add_whole(const ShapePtr& source) {
    for (int index = 0, line = -1; const Cluster& cluster : source->clusters) {
        if (std::exchange(line, cluster.line) != cluster.line) begin_line(source->lines[line]);
        add(source, index++);
    }
    frame = text::united(frame, text::has_ink(source->frame) ? source->frame : source->ink);
    is_logo = is_logo || source->is_logo;
    parts.push_back(source);
}

Coverage ComposedShape::draw(Rect area, Size pixels, std::optional<int> cluster) const {
    Coverage whole{pixels, std::vector<std::uint8_t>(pixels.area())};
    const auto add_part = [&](const Shape& shape, std::optional<int> part, Vec2 shift) {
        add_coverage(whole, shape, part, {pixels, text::moved(area, shift * -1.0F)});
    };
    if (!text::has_ink(area)) return whole;
    if (!cluster && !parts.empty()) {
        for (const ShapePtr& part : parts) add_part(*part, {}, {});
        return whole;
    }
    for (const Origin& origin : std::span(origins_).subspan(cluster.value_or(0), cluster ? 1 : origins_.size()))
        add_part(*origin.shape, origin.cluster, origin.shift);
    return whole;
}

Picture ComposedShape::paint(Rect area, Size pixels, int cluster) const {
    const Origin& origin = origins_[cluster];
    return origin.shape->paint(text::moved(area, origin.shift * -1.0F), pixels, origin.cluster);
}

}  // namespace wm
