#include "effects/toolkit/autoplay.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "typeset/writing.hpp"

namespace wm {
namespace {

constexpr double points_per_second = 30.0;
constexpr std::uint32_t jitter_stream = 0x48414E44;

// A point on the Catmull-Rom spline through `points`, a share `along` of the way from point `span` to the next.
Vec2 curve(std::span<const Vec2> points, std::size_t span, float along) {
    const Vec2 before = points[span > 0 ? span - 1 : 0];
    const Vec2 from = points[span];
    const Vec2 to = points[span + 1];
    const Vec2 after = points[std::min(span + 2, points.size() - 1)];
    const Vec2 straight = to - from;
    const Vec2 bend = mix((to - before) * 0.5F - straight, straight - (after - from) * 0.5F, along);
    return from + straight * along + bend * (along * (1.0F - along));
}

Vec2 along_curve(std::span<const Vec2> points, float distance) {
    for (std::size_t span = 0; span + 1 < points.size(); ++span) {
        const float step = length(points[span + 1] - points[span]);
        if (distance < step) return curve(points, span, distance / step);
        distance -= step;
    }
    return points.back();
}

// The rectangle from `top` to `bottom` that spans the ink's width there. There is none in a gap between lines.
std::optional<Rect> ink_between(const Shape& shape, float top, float bottom) {
    std::optional<Rect> found;
    for (const TextLine& line : shape.lines) {
        if (line.ink.bottom() <= top || line.ink.y >= bottom) continue;
        const float left = std::min(line.ink.x, found.value_or(line.ink).x);
        found = Rect{left, top, std::max(line.ink.right(), found.value_or(line.ink).right()) - left, bottom - top};
    }
    return found;
}

}  // namespace

float length_of(std::span<const Vec2> points) {
    float total = 0.0F;
    for (std::size_t point = 1; point < points.size(); ++point) total += length(points[point] - points[point - 1]);
    return total;
}

// 17 characters a second is the usual limit for subtitles. Nobody waits on one passage for more than 20 s.
double reading_time(std::size_t letters) { return std::clamp(static_cast<double>(letters) / 17.0, 1.5, 20.0); }

double reading_time(const Shape& shape) {
    std::size_t letters = 0;
    for (const Cluster& cluster : shape.clusters)
        letters += text::is_east_asian(text::first_code(cluster.text)) ? 2 : 1;
    return reading_time(letters);
}

void PointerPath::begin_chapter(int passage) { script_.chapters.push_back({passage, time(), time()}); }

void PointerPath::mark_poster(double after) {
    Chapter& chapter = script_.chapters.back();
    if (chapter.poster == chapter.start) chapter.poster = time() + after * pace_;
}

void PointerPath::glide(std::span<const Vec2> points, double seconds) {
    std::vector<Vec2> path(points.begin(), points.end());
    if (at_) path.insert(path.begin(), *at_);
    const float distance = length_of(path);
    const double start = time();
    const int steps = std::max(1, static_cast<int>(seconds * points_per_second));
    for (int step = 0; step <= steps; ++step) {
        const float part = static_cast<float>(step) / static_cast<float>(steps);
        script_.length = start + seconds * pace_ * part;
        // Only partly eased, so that the middle of a stroke is not passed over too quickly to mark.
        place(along_curve(path, distance * mix(part, smoothstep(0.0F, 1.0F, part), 0.45F)));
    }
}

void PointerPath::wait(double seconds, float wander) {
    if (!at_ || wander <= 0.0F) {
        script_.length += seconds * pace_;
        if (at_) place(*at_);
        return;
    }
    std::vector<Vec2> drift(static_cast<std::size_t>(seconds * 1.5) + 1, *at_);
    for (Vec2& point : drift) point = point + Vec2{jitter(), jitter()} * wander;
    glide(drift, seconds);
}

void PointerPath::leave() {
    at_.reset();
    script_.track.push_back({time(), {}});
}

void PointerPath::click() { script_.events.push_back({ticks_until(time()), Click{*script_.track.back().at}}); }

void PointerPath::press(const Action& action) {
    script_.events.push_back({ticks_until(time()), KeyPress{std::string(action.name)}});
}

std::vector<Vec2> PointerPath::path_over(const Shape& shape, float pitch, float weave) {
    const int rows = std::max(1, static_cast<int>(std::ceil(shape.ink.height / pitch)));
    const float height = shape.ink.height / static_cast<float>(rows);
    bool leftward = !shape.lines.empty() && shape.lines[0].right_to_left;
    float wave = jitter() < 0.0F ? -1.0F : 1.0F;

    std::vector<Vec2> path;
    for (int row = 0; row < rows; ++row) {
        const float top = shape.ink.y + height * static_cast<float>(row);
        const std::optional<Rect> ink = ink_between(shape, top, top + height);
        if (!ink) continue;
        const int steps = std::clamp(static_cast<int>(1.3F * ink->width / pitch), 2, 24);
        for (int step = 0; step <= steps; ++step, wave = -wave) {
            const float part = (static_cast<float>(step) + 0.15F * jitter()) / static_cast<float>(steps);
            path.push_back({ink->x + ink->width * (leftward ? 1.0F - part : part),
                            ink->centre().y + height * wave * weave * (1.0F + 0.6F * jitter())});
        }
        leftward = !leftward;
    }
    if (path.empty()) path.push_back(shape.ink.centre());
    return path;
}

void PointerPath::place(Vec2 at) {
    at_ = at;
    const Vec2 fractions = at / canvas_;
    script_.track.push_back({time(), Vec2{std::clamp(fractions.x, 0.0F, 1.0F), std::clamp(fractions.y, 0.0F, 1.0F)}});
}

float PointerPath::jitter() { return 2.0F * unit_interval(hash(seed_, jitter_stream, 0, jitters_++)) - 1.0F; }

}  // namespace wm
