#include "effects/handwriting/course.hpp"

namespace wm::handwriting {
namespace {

constexpr float straight = 1.2F;  // the curvature below which a hand goes no faster, in radians an em
constexpr float speed_in_air = 1.3F;
constexpr float lifting_time = 0.05F;  // where 1 is the time taken to write a straight stroke of one em

void travel(std::vector<PenPoint>& points, Vec2 to, float em) {
    const PenPoint from = points.back();
    const float gap = length(to - from.at) / em;
    const float time = std::min(lifting_time, 2.0F * gap) + std::sqrt(gap) / speed_in_air * 0.6F;
    for (int step = 0; step <= 6; ++step) {
        const float share = static_cast<float>(step) / 6.0F;
        points.push_back({mix(from.at, to, smoothstep(0.0F, 1.0F, share)), 0.0F, from.time + time * share, 0.0F,
                          em * std::min(1.1F * gap, 0.6F) * share * (1.0F - share)});
    }
}

// A shape that is too broad to be a stroke, as a logo may be, is coloured in from side to side on a slant.
std::vector<Stroke> hatching(const TextPart& part) {
    const Vec2 extent = part.cells.size.extent();
    const float pitch = std::max(std::min(extent.x, extent.y), 0.25F * std::max(extent.x, extent.y)) / 9.0F;
    std::vector<Stroke> strokes;
    for (int pass = 0; static_cast<float>(pass) * pitch < extent.x + 0.5F * extent.y + pitch; ++pass) {
        std::vector<StrokePoint> points;
        for (int step = 0; step < part.cells.size.height; ++step) {
            const auto y = static_cast<float>(pass % 2 == 0 ? step : part.cells.size.height - 1 - step);
            const float x = static_cast<float>(pass) * pitch - 0.5F * y;
            const StrokePoint point = part.point_at({part.is_right_to_left ? extent.x - x : x, y});
            if (point.radius > 0.5F * part.cell_side()) points.push_back({point.at, 0.5F * pitch * part.cell_side()});
        }
        if (!points.empty()) strokes.push_back(stroke_through(std::move(points), false));
    }
    return strokes;
}

}  // namespace

float speed_in_curve(float curvature) { return std::cbrt(straight / (curvature + straight)); }

PenPoint Course::at(float time) const {
    if (points.size() < 2) return {};
    const auto next = std::upper_bound(points.begin() + 1, points.end() - 1, time,
                                       [](float wanted, const PenPoint& point) { return wanted < point.time; });
    PenPoint found = *(next - 1);
    const float share = std::clamp((time - found.time) / std::max(next->time - found.time, 1e-9F), 0.0F, 1.0F);
    found.at = mix(found.at, next->at, share);
    found.lift = mix(found.lift, next->lift, share);
    return found;
}

Course course_through(const Text& text) {
    Course course;
    std::vector<PenPoint>& points = course.points;
    for (const TextPart& part : parts_of(text, TextPart::Of::letters)) {
        const bool is_broad = part.weight > (text.has_logo ? 0.12F * text.ink.height : 0.3F * part.em);
        for (const Stroke& stroke : is_broad ? hatching(part) : centre_lines(part)) {
            if (!points.empty()) travel(points, stroke.points[0].at, part.em);
            float time = points.empty() ? 0.0F : points.back().time;
            float last = 0.0F;
            const float reach = 0.03F * part.em;
            for (const StrokePoint& point : stroke.points) {
                const float turn =
                    length(stroke.direction_at(point.along + reach) - stroke.direction_at(point.along - reach));
                // The pen also takes a moment to get going, and to stop.
                const float from_end = std::min(point.along, stroke.length() - point.along) / part.em;
                const float speed = speed_in_curve(turn / (2.0F * reach) * part.em) *
                                    mix(0.5F, 1.0F, smoothstep(0.0F, 0.08F, from_end));
                time +=
                    std::max(point.along - std::exchange(last, point.along), 0.02F * point.radius) / (part.em * speed);
                points.push_back({point.at, point.radius, time, 0.75F * std::pow(speed, -0.7F)});
            }
            course.length += stroke.length();
        }
    }
    const float whole = points.empty() ? 1.0F : points.back().time;
    for (PenPoint& point : points) point.time /= whole;
    return course;
}

std::vector<float> map_of(const Course& course, Placement cells) {
    const float pixel = 1.0F / cells.cells_per_unit().y;
    std::vector<float> map(2 * cells.size.area(), 1.0F);
    // `gaps` holds how far each cell is outside the nib's reach. The first stroke to touch a cell sets its time, and
    // later strokes add to its ink.
    std::vector<float> gaps(cells.size.area(), HUGE_VALF);
    std::vector<float> weights(gaps.size());
    std::vector<float> depths(gaps.size());
    for (std::size_t number = 0, next = 1; next < course.points.size(); number = next++) {
        const PenPoint& from = course.points[number];
        // Broad strokes are taken in longer steps, which keeps the time in proportion to the area.
        while (next + 1 < course.points.size() && course.points[next].radius > 0.0F &&
               course.points[next + 1].radius > 0.0F && from.radius > 0.0F &&
               length(course.points[next].at - from.at) < 0.4F * from.radius)
            ++next;
        const PenPoint& to = course.points[next];
        const float span = length(to.at - from.at);
        if (from.radius <= 0.0F || to.radius <= 0.0F) continue;
        const float radius = 1.08F * std::max(from.radius, to.radius) + 0.8F * pixel;
        each_cell_near(from.at, to.at, 1.6F * radius, cells, [&](std::size_t at, Vec2 offset, float share) {
            const float off_axis = length(offset);
            const float gap = std::max(off_axis - radius, 0.0F);
            const float weight = std::max(span, 0.3F * radius) / radius * smoothstep(1.6F * radius, 0.0F, off_axis);
            weights[at] += weight;
            depths[at] += weight * mix(from.ink, to.ink, share);
            if (gap >= gaps[at]) return;
            gaps[at] = gap;
            // The nib is round, so it touches a cell before it is level with it.
            const float early = std::max(radius - off_axis, 0.0F) / std::max(span, 1e-8F);
            map[2 * at] = mix(from.time, to.time, std::max(share - early, 0.0F));
        });
    }
    for (std::size_t at = 0; at < gaps.size(); ++at)
        map[2 * at + 1] = (depths[at] + 0.1F) / (std::min(weights[at], 1.7F) + 0.1F);

    // Cells that the nib never touches copy their neighbours, in one sweep down and one up.
    const auto width = static_cast<std::size_t>(cells.size.width);
    const auto take = [&](std::size_t at, std::size_t from) {
        if (weights[at] > 0.0F || gaps[from] + pixel >= gaps[at]) return;
        gaps[at] = gaps[from] + pixel;
        map[2 * at] = map[2 * from];
    };
    for (std::size_t at = 0; at < gaps.size(); ++at) {
        if (at % width > 0) take(at, at - 1);
        if (at >= width) take(at, at - width);
    }
    for (std::size_t at = gaps.size(); at-- > 0;) {
        if (at % width + 1 < width) take(at, at + 1);
        if (at + width < gaps.size()) take(at, at + width);
    }
    return map;
}

}  // namespace wm::handwriting
