#include "effects/lightning/discharges.hpp"

namespace wm::lightning {
namespace {

constexpr float scar_cells = 15'000.0F;  // the most cells that the scars' grid may have within all the letters

float signed_chance(std::uint32_t key, std::uint32_t index) {
    return 2.0F * unit_interval(scramble(key + index * 0x9E3779B9U)) - 1.0F;
}

// Piecewise linear noise from -1 to 1, with a corner at each whole number.
float zigzag(float at, std::uint32_t key) {
    const auto whole = static_cast<std::uint32_t>(at);
    return mix(signed_chance(key, whole), signed_chance(key, whole + 1), at - static_cast<float>(whole));
}

// Grows a letter's scar as a dielectric breakdown inside the metal, starting from `root`, where the bolt lands.
void add_scar(const TextPart& part, Vec2 root, float side, float height, std::uint32_t key, std::vector<Line>& scars) {
    const Rect area = part.cells.area;
    const auto cell_of = [&](Vec2 place) {
        return Size{static_cast<int>((place.x - area.x) / side), static_cast<int>((place.y - area.y) / side)};
    };
    const auto place_of = [&](Vec2 cell) { return area.corner() + (cell + Vec2{0.5F, 0.5F}) * side; };
    const auto potential = [&](Size cell) {
        const Vec2 at = (place_of(cell.extent()) - area.corner()) / part.cell_side();
        const Size own{std::min(static_cast<int>(at.x), part.cells.size.width - 1),
                       std::min(static_cast<int>(at.y), part.cells.size.height - 1)};
        const float depth = part.depths[own.height * part.cells.size.width + own.width];
        const bool is_metal = depth > -0.6F * side;
        return is_metal ? 2.6F * std::min(depth / part.weight, 0.22F) +
                              0.25F * length(place_of(cell.extent()) - root) / height
                        : NAN;
    };
    const auto inked = static_cast<float>(std::ranges::count_if(part.depths, [](float depth) { return depth > 0.0F; }));
    const float cells = inked * std::pow(part.cell_side() / side, 2.0F);
    const Size last = cell_of({area.right(), area.bottom()});
    const std::vector<Link> links = break_down({{last.width + 1, last.height + 1},
                                                cell_of(root),
                                                potential,
                                                5,
                                                static_cast<int>(std::min(0.27F * cells, 1800.0F))},
                                               key);
    for (const Link& link : links) {
        const float share = smoothstep(0.0F, 0.75F * height / side, link.beyond);
        scars.push_back({place_of(links[link.parent].at), place_of(link.at), height * (0.005F + 0.0065F * share), 0.0F,
                         0.2F + 0.6F * std::sqrt(share)});
    }
}

}  // namespace

Bolt grow_bolt(std::uint32_t key) {
    constexpr Size sky{120, 90};
    // A bolt leaves the cloud as one trunk, and the field is strongest straight below that.
    const auto applied = [](Size cell) {
        const Vec2 place = cell.extent() - Vec2{60.0F, 0.0F};
        return place.y < 11.0F && std::abs(place.x) > 1.5F ? NAN : 0.009F * place.y - 0.00011F * place.x * place.x;
    };
    Bolt bolt{break_down({sky, {sky.width / 2, 0}, applied, 5, 1300, true}, key), {}};
    const auto lowest = std::ranges::max_element(bolt.links, {}, [](const Link& link) { return link.at.y; });
    bolt.is_main.resize(bolt.links.size());
    for (auto at = lowest - bolt.links.begin(); !bolt.is_main[at]; at = bolt.links[at].parent) bolt.is_main[at] = true;
    const Link top = bolt.links[0];
    const Link foot = *lowest;
    const Vec2 down = (foot.at - top.at) / dot(foot.at - top.at, foot.at - top.at);
    for (Link& link : bolt.links) {
        link.at = {-0.78F * dot(link.at - top.at, turned_right(down)), dot(link.at - top.at, down)};
        link.at.x +=
            0.045F * zigzag(6.0F * std::abs(link.at.y), key) * std::min(8.0F * link.at.y * (1.0F - link.at.y), 1.0F);
        link.path /= foot.path;
        link.beyond /= foot.path;
    }
    // Branches are swept toward the ground. Short twigs are hidden, since they would make the bolt look like a root.
    std::vector<float> forks(bolt.links.size());
    for (std::size_t at = 1; at < bolt.links.size(); ++at) {
        Link& link = bolt.links[at];
        forks[at] = bolt.is_main[at] ? link.path : forks[link.parent];
        link.at.y += 0.3F * (link.path - forks[at]);
        const float before = bolt.links[link.parent].beyond;
        if (!bolt.is_main[at] && (before < 0.0F || (link.beyond < 0.028F && before > link.beyond + 0.02F)))
            link.beyond = -1.0F;
    }
    return bolt;
}

Targets letters_of(const Text& text, const Surroundings& round, std::uint32_t key) {
    Targets made;
    made.births.assign(round.cells.size.area(), 1.0F);
    std::vector<float> nearest(made.births.size(), HUGE_VALF);
    const float side = round.height * std::max(1.0F / 88.0F, std::sqrt(round.ink_area / scar_cells));
    for (const TextPart& part : parts_of(text, TextPart::Of::letters)) {
        // A bolt strikes a high, thick part of a stroke, and avoids dots.
        std::vector<StrokePoint> points;
        for (const Stroke& stroke : centre_lines(part)) {
            if (points.empty() || stroke.length() > 0.15F * part.em)
                points.insert(points.end(), stroke.points.begin(), stroke.points.end());
        }
        if (points.empty()) continue;
        const Vec2 up{0.12F * signed_chance(key, part.first_glyph), -1.0F};
        const Vec2 root = std::ranges::max(points, {}, [&](const StrokePoint& point) {
                              return dot(point.at, up) + 1.5F * point.radius;
                          }).at;
        made.struck_at.push_back(root - Vec2{0.0F, 0.8F * round.height * std::max(round.depth_at(root), 0.0F)});
        made.first_glyphs.push_back(part.first_glyph);
        add_scar(part, root, side, round.height, scramble(key + part.first_glyph), made.scars);

        for (const Stroke& outline : outlines(part, 0.0F)) {
            if (outline.length() < 0.5F * round.height) continue;
            made.edges.push_back(outline.redrawn(0.03F * round.height, 0.015F * round.height));
            made.edge_length += made.edges.back().length();
        }
        const Rect ink = part.cells.area;
        const float reach =
            length({std::max(root.x - ink.x, ink.right() - root.x), std::max(root.y - ink.y, ink.bottom() - root.y)});
        each_cell_near(root, root, 1.2F * reach, round.cells, [&](std::size_t at, Vec2 offset, float) {
            const float outside = std::abs(root.x + offset.x - ink.centre().x) - 0.5F * ink.width +
                                  std::max(std::abs(root.y + offset.y - ink.centre().y) - 0.5F * ink.height, 0.0F);
            if (outside >= nearest[at]) return;
            nearest[at] = outside;
            made.births[at] = std::min(length(offset) / reach, 1.0F);
        });
    }
    return made;
}

float current_of(float age) {
    float sum = 0.0F;
    for (const auto& [start, strength] : {std::pair(0.0F, 1.0F), {0.1F, 0.9F}, {0.22F, 0.9F}})
        sum += age >= start ? strength * std::exp(-21.0F * (age - start)) : 0.0F;
    return sum * smoothstep(strike_time, 0.6F * strike_time, age);
}

void add_bolt(const Bolt& bolt, const Strike& strike, Vec2 cloud, float height, std::vector<Line>& lines) {
    const Vec2 down = strike.at - cloud;
    const Vec2 across = turned_right(down) * ((strike.random & 256U) != 0 ? 1.0F : -1.0F);
    const auto place_of = [&](const Link& link) { return cloud + across * link.at.x + down * link.at.y; };
    const float current = current_of(strike.age);
    const float reached = 1.0F + strike.age / leader_time;
    // The branches are faint while the leader comes down. After that they follow the current, and have faded out by 0.5
    // s.
    const float leading =
        strike.age < 0.0F ? 0.45F : std::clamp(current, 0.3F, 1.0F) * smoothstep(0.5F, 0.15F, strike.age);
    for (std::size_t at = 1; at < bolt.links.size(); ++at) {
        const Link& link = bolt.links[at];
        if (link.beyond < 0.0F || (strike.age < 0.0F && link.path > reached)) continue;
        const float share = smoothstep(0.0F, 0.4F, link.beyond + 0.03F);
        const bool is_main = bolt.is_main[at] && strike.age >= 0.0F;
        lines.push_back(
            {place_of(bolt.links[link.parent]), place_of(link),
             height * (is_main ? (0.008F + 0.005F * std::min(current, 1.0F)) *
                                     (1.15F + 0.25F * zigzag(19.0F * link.path, strike.random) - 0.3F * link.path)
                               : 0.004F + 0.0035F * share),
             is_main ? 62.0F * current * (1.0F - 0.45F * smoothstep(0.85F, 1.0F, link.path))
                     : leading * (0.3F + 9.0F * share)});
    }
}

void add_impact(const Strike& strike, float height, std::vector<Line>& lines) {
    const float current = current_of(strike.age);
    lines.push_back({strike.at, strike.at, 0.07F * height, 14.0F * current, 60.0F * current});
    lines.push_back({strike.at, strike.at, 0.17F * height, 0.6F * current, 4.0F * current});
    for (std::uint32_t ray = 0; ray < 22; ++ray) {
        const float angle = 3.1416F * signed_chance(strike.random, 500 + ray);
        const Vec2 reach = Vec2{std::sin(angle), std::cos(angle)} *
                           (height * (0.17F + 0.13F * signed_chance(strike.random, 600 + ray)));
        lines.push_back({strike.at, strike.at + reach, 0.005F * height, 0.0F, 1.5F * current});
        lines.push_back({strike.at, strike.at + reach * 0.6F, 0.007F * height, 0.0F, 7.0F * current});
    }
}

void add_sparks(const Strike& strike, int count, float height, std::vector<Line>& lines) {
    for (int spark = 0; spark < count; ++spark) {
        const auto chance = [&](int part) { return signed_chance(strike.random, 4 * spark + part); };
        const float age = strike.age - 0.003F * static_cast<float>(spark % 90) + 0.13F;
        const float life = 0.55F + 0.4F * chance(0);
        if (age <= 0.0F || age > life || strike.age < 0.0F) continue;
        const float angle = 2.1F * chance(1);
        const Vec2 thrown = Vec2{std::sin(angle), -std::cos(angle)} * (height * (4.0F + 3.4F * chance(2)));
        // A spark's place after this time, with drag and gravity.
        const auto place_at = [&](float time) {
            const float travel = (1.0F - std::exp(-4.0F * time)) / 4.0F;
            return strike.at + thrown * travel + Vec2{0.0F, 4.5F * height * (time - travel)};
        };
        const float left = 1.0F - age / life;
        const float light = left * left * (16.0F + 14.0F * chance(3));
        // Its trail fades behind it, and some are nearer to the lens than others.
        const float radius = height * (0.004F + 0.004F * std::pow(std::abs(chance(3)), 4.0F));
        for (const float back : {0.0F, 1.0F, 2.0F, 3.0F}) {
            const auto end = [&](float steps) { return place_at(std::max(age - 0.014F * steps, 0.0F)); };
            lines.push_back({end(back + 1.0F), end(back), radius, 0.0F, light * std::pow(0.25F, back)});
        }
    }
}

void add_arc(std::span<const Vec2> course, float light, float height, std::uint32_t shape, std::uint32_t jitter,
             std::vector<Line>& lines) {
    const auto last = static_cast<float>(course.size() - 1);
    for (std::uint32_t filament = 0; filament < 3; ++filament) {
        Vec2 tail = course[0];
        for (std::size_t at = 1; at < course.size(); ++at) {
            const auto step = static_cast<float>(at);
            const float freedom = std::sqrt(4.0F * step / last * (1.0F - step / last));
            const auto stray = [&](std::uint32_t axis) {
                const std::uint32_t own = 2 * filament + axis;
                return 0.03F * zigzag(step / 7.0F, shape + axis) +
                       (0.012F + 0.014F * static_cast<float>(filament)) * zigzag(step / 3.7F, scramble(jitter + own)) +
                       0.009F * zigzag(step, scramble(jitter + own + 8));
            };
            const Vec2 head = course[at] + Vec2{stray(0), stray(1)} * (freedom * height);
            lines.push_back({std::exchange(tail, head), head, 0.005F * height, light * (filament == 0 ? 4.5F : 0.7F)});
        }
    }
    for (const Vec2 foot : {course.front(), course.back()})
        lines.push_back({foot, foot, 0.022F * height, 5.0F * light});
}

}  // namespace wm::lightning
