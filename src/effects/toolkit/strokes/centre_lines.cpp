// Joins the branches of a skeleton into strokes, and puts those in the order of writing.
#include "effects/toolkit/strokes/skeleton.hpp"

namespace wm {
namespace {

constexpr float junction_reach = 1.5F;  // in radii of the junction; within this distance it bends a branch out of line
constexpr float least_straightness = 0.3F;
constexpr int none = -1;

// One end of a branch. Branch n has the ends 2n and 2n + 1.
struct End {
    int node = 0;
    float trim = 0.0F;    // the length at this end that is left out
    StrokePoint point{};  // the branch's first point after that trim
    Vec2 outward{};       // the branch's direction, away from the node
    int partner = none;
    bool is_at_junction = false;
};

class Joiner {
  public:
    explicit Joiner(const TextPart& part) : skeleton_(skeleton_of(part)), side_(part.cell_side()) {
        std::vector<std::vector<int>> ends_at(skeleton_.nodes.size());
        for (const Branch& branch : skeleton_.branches) {
            for (const int node : branch.nodes) {
                ends_at[node].push_back(static_cast<int>(ends_.size()));
                ends_.push_back({node});
            }
        }
        for (const std::vector<int>& meeting : ends_at) {
            for (const int end : meeting) measure(end, meeting.size() > 2);
        }
        for (const std::vector<int>& meeting : ends_at) {
            if (meeting.size() == 2 && path_of(meeting[0]).length() > 0.0F) link(meeting[0], meeting[1]);
            if (meeting.size() > 2 && !(meeting.size() == 3 && join_cusp(meeting, ends_at))) pair_up(meeting);
        }
    }

    std::vector<Stroke> strokes() {
        std::vector<Stroke> made;
        is_used_.assign(ends_.size() / 2, false);
        for (const bool is_ring : {false, true}) {
            for (int end = 0; end < std::ssize(ends_); ++end) {
                if (!is_used_[end / 2] && (is_ring || ends_[end].partner == none)) made.push_back(follow(end));
            }
        }
        return made;
    }

  private:
    const Stroke& path_of(int end) const { return skeleton_.branches[end / 2].path; }
    StrokePoint inward(int end, float by) const {
        return path_of(end).point_at(end % 2 == 0 ? by : path_of(end).length() - by);
    }
    void link(int first, int second) {
        ends_[first].partner = second;
        ends_[second].partner = first;
    }

    void measure(int number, bool is_at_junction) {
        End& end = ends_[number];
        const float radius = skeleton_.nodes[end.node].radius + side_;
        end.is_at_junction = is_at_junction;
        end.trim = is_at_junction ? std::min(junction_reach * radius, 0.45F * path_of(number).length()) : 0.0F;
        end.point = inward(number, end.trim);
        end.outward = unit(inward(number, end.trim + 1.5F * radius).at - inward(number, 0.6F * end.trim).at);
    }

    // Pairs up the ends that meet at a junction, the straightest pairs first. Ends of similar width are preferred, so
    // that a hairline goes on as a hairline and does not turn into a stem.
    void pair_up(const std::vector<int>& meeting) {
        while (true) {
            float best = -HUGE_VALF;
            std::pair chosen(none, none);
            for (const int first : meeting) {
                for (const int second : meeting) {
                    const End& a = ends_[first];
                    const End& b = ends_[second];
                    const Vec2 gap = unit(b.point.at - a.point.at);
                    const float straightness =
                        0.5F * (std::min(dot(gap, b.outward), -dot(gap, a.outward)) - dot(a.outward, b.outward));
                    if (first >= second || a.partner != none || b.partner != none || straightness < least_straightness)
                        continue;
                    const float score = straightness - 0.4F * std::abs(std::log(a.point.radius / b.point.radius));
                    if (score > best) std::tie(best, chosen) = std::pair(score, std::pair(first, second));
                }
            }
            if (chosen.first == none) return;
            link(chosen.first, chosen.second);
        }
    }

    // Where two strokes run together into a point, as at the top of an A, their skeleton is a Y. This gives each stroke
    // its own copy of the Y's stem, and returns whether the junction was of that kind.
    bool join_cusp(const std::vector<int>& meeting, const std::vector<std::vector<int>>& ends_at) {
        for (int turn = 0; turn < 3; ++turn) {
            const int stem = meeting[turn];
            const int left = meeting[(turn + 1) % 3];
            const int right = meeting[(turn + 2) % 3];
            const auto cosine = [&](int a, int b) { return dot(ends_[a].outward, ends_[b].outward); };
            const bool is_cusp = ends_at[ends_[stem ^ 1].node].size() == 1 && cosine(left, right) > 0.35F &&
                                 std::max(cosine(stem, left), cosine(stem, right)) < -0.6F &&
                                 path_of(stem).length() < 9.0F * skeleton_.nodes[ends_[stem].node].radius;
            if (!is_cusp) continue;
            ends_[stem].trim = std::min(3.0F * ends_[left].trim, path_of(stem).length());
            ends_[stem].point = inward(stem, ends_[stem].trim);
            const int copy = static_cast<int>(ends_.size()) + stem % 2;
            skeleton_.branches.push_back(Branch(skeleton_.branches[stem / 2]));
            for (const int end : {stem & ~1, stem | 1}) ends_.push_back(End(ends_[end]));
            link(stem, left);
            link(copy, right);
            return true;
        }
        return false;
    }

    // An end that has no partner goes straight on to the middle of the junction.
    StrokePoint butt_of(const End& end) const {
        StrokePoint point = end.point;
        point.at = point.at - end.outward * std::max(dot(point.at - skeleton_.nodes[end.node].at, end.outward), 0.0F);
        return point;
    }

    // Adds points on a cubic Bézier curve that leaves one end and enters the other in their own directions.
    static void bridge(const End& from, const End& to, std::vector<StrokePoint>& points) {
        const float handle = length(to.point.at - from.point.at) / 3.0F;
        const std::array controls{from.point.at - from.outward * handle, to.point.at - to.outward * handle};
        for (const float t : {0.2F, 0.4F, 0.6F, 0.8F}) {
            const Vec2 middle = mix(controls[0], controls[1], t);
            const Vec2 place = mix(mix(mix(from.point.at, controls[0], t), middle, t),
                                   mix(middle, mix(controls[1], to.point.at, t), t), t);
            points.push_back(
                {place, mix(from.point.radius, to.point.radius, t), 0.0F, (t < 0.5F ? from : to).point.glyph});
        }
    }

    Stroke follow(int start) {
        std::vector<StrokePoint> points;
        const bool is_ring = ends_[start].partner != none;
        if (!is_ring) points.push_back(butt_of(ends_[start]));
        int last = start;
        for (int end = start; end != none && !is_used_[end / 2]; end = ends_[last].partner) {
            is_used_[end / 2] = true;
            last = end ^ 1;
            const float span = path_of(end).length() - ends_[end].trim - ends_[last].trim;
            const int steps = std::max(static_cast<int>(span / side_), 1);
            for (int step = 0; step <= steps; ++step)
                points.push_back(
                    inward(end, ends_[end].trim + span * static_cast<float>(step) / static_cast<float>(steps)));
            if (ends_[last].partner != none) bridge(ends_[last], ends_[ends_[last].partner], points);
        }
        points.push_back(is_ring ? points[0] : butt_of(ends_[last]));
        Stroke made = stroke_through(std::move(points), is_ring);
        made.starts_in_stroke = !is_ring && ends_[start].is_at_junction;
        made.ends_in_stroke = !is_ring && ends_[last].is_at_junction;
        return made;
    }

    Skeleton skeleton_;
    float side_;
    std::vector<End> ends_;
    std::vector<bool> is_used_;
};

// A ring begins at its top, and goes anticlockwise.
void start_at_top(Stroke& ring) {
    float area = 0.0F;
    for (std::size_t at = 1; at < ring.points.size(); ++at)
        area += dot(turned_right(ring.points[at - 1].at), ring.points[at].at);
    if (area > 0.0F) ring.reverse();
    ring.points.pop_back();
    const auto top = std::ranges::min_element(ring.points, {},
                                              [](const StrokePoint& point) { return point.at.y - 0.3F * point.at.x; });
    std::rotate(ring.points.begin(), top, ring.points.end());
    ring.points.push_back(ring.points[0]);
    ring = stroke_through(std::move(ring.points), true);
}

}  // namespace

std::vector<Stroke> centre_lines(const TextPart& part) {
    std::vector<Stroke> strokes = Joiner(part).strokes();
    const Vec2 reading{part.is_right_to_left ? -1.0F : 1.0F, 0.55F};
    const auto lateness = [&](const StrokePoint& point) { return dot(point.at, reading); };
    float longest = 0.0F;
    for (Stroke& stroke : strokes) {
        const float side = part.cell_side();
        stroke = stroke.redrawn(std::max(0.25F * part.weight, 1.5F * side), std::max(0.3F * part.weight, 2.5F * side));
        if (stroke.is_closed) start_at_top(stroke);
        if (lateness(stroke.points.back()) < lateness(stroke.points[0])) stroke.reverse();
        longest = std::max(longest, stroke.length());
    }
    // Dots and accents come last, and a bar comes after the stem from which it starts.
    std::ranges::stable_sort(strokes, {}, [&](const Stroke& stroke) {
        const bool is_mark = stroke.length() < std::min(0.12F * part.em, 0.3F * longest) && !stroke.starts_in_stroke &&
                             !stroke.ends_in_stroke;
        return std::pair(is_mark, lateness(stroke.points[0]) + (stroke.starts_in_stroke ? 0.15F * part.em : 0.0F));
    });
    // Where a later stroke has an end near the end of the previous one, move it up, as a pen would stay on the paper.
    for (auto next = strokes.begin() + (strokes.empty() ? 0 : 1); next < strokes.end(); ++next) {
        const auto is_near = [&](const StrokePoint& point) {
            return length(point.at - (next - 1)->points.back().at) < 0.6F * part.weight;
        };
        const auto found = std::find_if(next, strokes.end(), [&](const Stroke& stroke) {
            return is_near(stroke.points[0]) || is_near(stroke.points.back());
        });
        if (found == strokes.end()) continue;
        if (!is_near(found->points[0])) found->reverse();
        std::rotate(next, found, found + 1);
    }
    return strokes;
}

}  // namespace wm
