#include "effects/neon/sign.hpp"

#include "core/random.hpp"

namespace wm::neon {
namespace {

constexpr float heaviest_for_one_tube = 0.118F;  // the widest stroke that gets a single tube, in ems
constexpr float narrowest_for_two = 0.026F;  // the narrowest outlined stroke, as a share of the canvas's shorter side
constexpr float most_nodes = 12'000.0F;

// The words of one font differ a little in weight, so one weight is chosen for all of them.
float usual_weight(const std::vector<TextPart>& parts) {
    std::vector<float> weights;
    for (const TextPart& part : parts) weights.insert(weights.end(), 1 + part.depths.size() / 2000, part.weight);
    std::ranges::sort(weights);
    return weights[weights.size() / 2];
}

// Turns a stroke into the smooth path of a tube. Glass cannot branch, so a stroke that runs into another stops short of
// it. A tube cannot be a closed loop either, so all but the smallest rings get a gap.
Stroke bent(const Stroke& stroke, float radius, float spacing) {
    const float gap = std::min(1.9F * radius, 0.3F * stroke.length());
    if (!stroke.is_closed) {
        return stroke.redrawn(spacing, 0.5F * radius, stroke.starts_in_stroke ? gap : 0.0F,
                              stroke.length() - (stroke.ends_in_stroke ? gap : 0.0F));
    }
    if (stroke.length() < 22.0F * radius) return stroke.redrawn(spacing, 0.7F * radius);
    // A ring is opened low down, where the glass is straightest.
    const auto unfitness = [&](const StrokePoint& point) {
        return -point.at.y - 30.0F * radius *
                                 dot(stroke.direction_at(point.along - 3.0F * radius),
                                     stroke.direction_at(point.along + 3.0F * radius));
    };
    const float start = std::ranges::min(stroke.points, {}, unfitness).along;
    return stroke.redrawn(spacing, 0.8F * radius, start + 1.1F * radius, start + stroke.length() - 1.1F * radius);
}

class Builder {
  public:
    Builder(Sign& sign, std::uint32_t key) : sign_(sign), random_(key) {}

    void add_tube(const Stroke& tube, float radius) {
        const float span = std::max(tube.length(), radius) / static_cast<float>(tube.points.size());
        float next_tie = radius * (4.0F + 8.0F * chance());
        for (const StrokePoint& point : tube.points) {
            const bool is_tied = point.along > next_tie && point.along < tube.length() - 3.0F * radius;
            if (is_tied) {
                next_tie = point.along + radius * (24.0F + 16.0F * chance());
                // The post is seen a little from the side, as is the rest of the wall.
                const Vec2 foot = point.at + Vec2{0.5F, 1.55F} * radius;
                sign_.fittings.push_back({foot, foot, 0.62F * radius});
                sign_.fittings.push_back({foot, point.at, 0.34F * radius});
            }
            sign_.nodes.push_back(
                {point.at, radius, span, point.along / radius, point.glyph, &point == &tube.points.back(), is_tied});
        }
    }

    // Adds the fittings that join a tube to the one before it. A word is one length of glass, which is painted black
    // between strokes. Long joins are left out, since they would clutter the wall. Each word has an electrode at each
    // end, and a cable leads on to the next word.
    void connect(const Stroke& tube, float radius, float em, bool begins_word) {
        if (tube.length() < 4.0F * radius && !begins_word) return;
        const Vec2 start = tube.points[0].at;
        const float gap = last_ ? length(start - *last_) : HUGE_VALF;
        if (begins_word) {
            const std::optional<Vec2> from =
                last_ ? std::optional(electrode(*last_, last_back_, radius)) : std::nullopt;
            const Vec2 to = electrode(start, tube.direction_at(0.0F), radius);
            if (from && gap < 1.2F * em) hang(*from, to, (0.2F + 0.2F * chance()) * gap, 0.2F * radius, cables_);
            if (!from) lead_down(to, radius);
        } else if (gap < 0.26F * em) {
            hang(*last_, start, 0.06F * gap, 0.62F * radius, sign_.fittings);
        }
        last_ = tube.points.back().at;
        last_back_ = tube.direction_at(tube.length()) * -1.0F;
    }

    void finish() {
        if (last_) lead_down(electrode(*last_, last_back_, sign_.radius), sign_.radius);
        sign_.fittings.insert(sign_.fittings.begin(), cables_.begin(), cables_.end());
    }

  private:
    float chance() { return unit_interval(random_ = scramble(random_ + 1U)); }

    static void hang(Vec2 from, Vec2 to, float sag, float radius, std::vector<Fitting>& list) {
        const auto place = [&](int step) {
            const float share = static_cast<float>(step) / 16.0F;
            return mix(from, to, share) + Vec2{0.0F, 4.0F * sag * share * (1.0F - share)};
        };
        for (int step = 0; step < 16; ++step) list.push_back({place(step), place(step + 1), radius});
    }

    // Adds an electrode, which is bent back behind the tube. Returns the place at which its cable leaves.
    Vec2 electrode(Vec2 end, Vec2 back, float radius) {
        const Vec2 root = end + Vec2{0.4F, 1.0F} * radius;
        const Vec2 way = unit(back + Vec2{0.15F, 0.35F});
        sign_.fittings.push_back({end, root, 0.8F * radius});
        sign_.fittings.push_back({root + way * radius, root + way * (4.2F * radius), 1.05F * radius});
        sign_.fittings.push_back({root + way * (4.2F * radius), root + way * (5.6F * radius), 0.55F * radius});
        return root + way * (5.6F * radius);
    }

    void lead_down(Vec2 from, float radius) {
        const float drift = 14.0F * radius * (chance() - 0.5F);
        const auto place = [&](int step) {
            const float share = static_cast<float>(step) / 24.0F;
            return Vec2{from.x + drift * share * (2.0F - share), mix(from.y, 1.02F, share * (0.4F + 0.6F * share))};
        };
        for (int step = 0; step < 24; ++step) cables_.push_back({place(step), place(step + 1), 0.2F * radius});
    }

    Sign& sign_;
    std::uint32_t random_;
    std::vector<Fitting> cables_;
    std::optional<Vec2> last_;
    Vec2 last_back_;
};

}  // namespace

Sign sign_for(const Text& text, std::optional<Path> path, float thickness, Vec2 canvas, std::uint32_t key) {
    const std::vector<TextPart> parts = parts_of(text, TextPart::Of::words);
    const float side = std::min(canvas.x, canvas.y);
    Sign sign{{}, {}, 0.01F * side};
    if (parts.empty()) return sign;

    const float usual = usual_weight(parts);
    std::vector<std::tuple<Stroke, float, const TextPart*>> lines;
    float whole = 0.0F;
    for (const TextPart& part : parts) {
        const bool is_usual = std::abs(std::log(part.weight / usual)) < 0.3F;
        const float weight = is_usual ? usual : part.weight;
        const bool is_heavy = text.has_logo || weight > heaviest_for_one_tube * part.em;
        const bool is_outlined = path ? *path == Path::outline : is_heavy && weight > narrowest_for_two * side;
        const float radius = thickness * (is_outlined ? std::min(0.17F * weight, 0.0105F * side)
                                                      : std::clamp(0.5F * weight, 0.027F * part.em, 0.052F * part.em));
        if (is_usual) sign.radius = radius;
        if (is_usual && !is_outlined) sign.bare = std::max(1.0F - 2.0F * radius / weight, 0.0F);
        for (Stroke& stroke : is_outlined ? outlines(part, 0.6F * radius) : centre_lines(part)) {
            whole += stroke.length();
            lines.emplace_back(std::move(stroke), radius, &part);
        }
    }
    Builder builder(sign, key);
    for (const TextPart* last = nullptr; const auto& [stroke, radius, part] : lines) {
        const Stroke tube = bent(stroke, radius, std::max(0.5F * radius, whole / most_nodes));
        builder.add_tube(tube, radius);
        builder.connect(tube, radius, std::min(text.em, 42.0F * radius), std::exchange(last, part) != part);
    }
    builder.finish();
    return sign;
}

}  // namespace wm::neon
