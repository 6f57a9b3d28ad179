// Which bolts and arcs show at a moment, and where.
#include "effects/lightning/lightning.hpp"

namespace wm::lightning {
namespace {

constexpr float struck_by = 0.1F;  // the progress of a letter's entrance when its bolt lands, as in heat.glsl
constexpr std::size_t usual_most_lines = 8192;
constexpr double jitters_a_second = 20.0;

}  // namespace

float Lightning::strength_of(const Canvas& c) const {
    const Surroundings& round = surveyor.of(c);
    return smoothstep(0.1F, 0.45F, round.boldness()) * (1.0F - 0.6F * smallness_of(c)) *
           (c.character_cells ? 0.3F : 1.0F);
}

float Lightning::smallness_of(const Canvas& c) const {
    const Surroundings& round = surveyor.of(c);
    if (c.character_cells) return 1.0F;
    const float stroke = round.stroke * round.height;
    return std::max(smoothstep(0.067F, 0.012F, stroke / std::min(c.extent.x, 1.0F)),
                    smoothstep(9.0F, 2.0F, stroke / c.pixel()));
}

float4 Lightning::list_discharges(const Canvas& c) const {
    const Surroundings& round = surveyor.of(c);
    const Targets& letters = prepared(c).letters;
    const float side = std::min(c.extent.x, 1.0F);

    const float strength = strength_of(c);
    const float size = std::clamp(round.height * mix(0.3F, 1.0F, strength), 0.07F * side, 0.26F * side);
    const std::vector<Bolt>& bolts = bolts_.get({c.seed}, [&] {
        // The list is allocated with room for several bolts, so that no later frame has to allocate.
        lines_.resize(usual_most_lines);
        table_.upload(c.device, lines_);
        std::vector<Bolt> grown;
        for (std::uint32_t shape = 0; shape < 8; ++shape) grown.push_back(grow_bolt(c.key(16 + shape)));
        return grown;
    });
    course_.reserve(128);
    float4 flash{};
    lines_.clear();
    const auto add = [&](const Strike& strike) {
        if (strike.age <= -leader_time) return;
        add_sparks(strike, static_cast<int>(80.0F * sparks * strength), std::min(size, round.height), lines_);
        if (strike.age >= strike_time) return;
        const float fall = std::max(strike.at.y - (c.is_overlay ? round.visible.y : 0.0F) + 0.02F, round.height);
        const Vec2 cloud = strike.at + Vec2{0.7F * (unit_interval(strike.random) - 0.5F), -1.0F} * fall;
        add_bolt(bolts[scramble(strike.random) % bolts.size()], strike, cloud,
                 std::max(size, 0.3F * std::min(fall, side)), lines_);
        add_impact(strike, size, lines_);
        const Vec2 middle = mix(cloud, strike.at, 0.4F);
        if (current_of(strike.age) > flash.z) flash = {middle.x, middle.y, current_of(strike.age)};
    };

    // Only so many bolts fit into an entrance. The other letters light up from their neighbours.
    const auto in = static_cast<float>(c.progress.in);
    const auto stride =
        static_cast<std::size_t>(std::ceil(static_cast<float>(letters.struck_at.size()) / (2.0F + 1.6F * in)));
    for (std::size_t letter = 0; letter < letters.struck_at.size(); letter += stride) {
        const float own = c.progress.of(letters.first_glyphs[letter]).x;
        const float seconds = std::max(in * c.progress.own_share(), 0.95F);
        const float age = own < struck_by ? (own / struck_by - 1.0F) * leader_time : (own - struck_by) * seconds;
        if (own < 1.0F) add({letters.struck_at[letter], age, hash(c.seed, c.text.letters_hash, 0, letter)});
    }
    for (const Strike& strike : storm.strikes)
        add({strike.at, strike.age - c.lag * tick_seconds * (strike.age > 0.0F ? 1.0F : 0.0F), strike.random});
    const float since_last =
        c.progress.left() * std::clamp(static_cast<float>(c.progress.out), 1.1F, 2.0F) - leader_time;
    for (const std::uint32_t place : {0x28000000U, 0x88000000U})
        add({target(c, place), since_last - (place >> 31U == 0 ? 0.0F : 0.06F), c.key(place)});

    list_arcs(c);
    if (c.pointer) list_arcs_to_pointer(c);

    // Rain shows only while a bolt lights it.
    const float fallen = phase(c.time, c.loop.rate(1.9));
    for (std::uint32_t drop = 0; drop < 140 && c.on_own_backdrop && flash.z > 0.02F; ++drop) {
        const float down = std::fmod(unit_interval(scramble(c.key(10) + drop)) + fallen, 1.0F);
        const Vec2 place{unit_interval(scramble(c.key(11) + drop)) * c.extent.x - 0.16F * down + 0.08F, down};
        const float nearness = 0.012F / (0.08F + dot(place - Vec2{flash.x, flash.y}, place - Vec2{flash.x, flash.y}));
        lines_.push_back({place, place + Vec2{-0.007F, 0.044F}, 0.0013F, glow * flash.z * nearness});
    }
    return flash;
}

// Each arc lives for about 0.6 s, in which it crawls along an edge and lifts off it.
void Lightning::list_arcs(const Canvas& c) const {
    constexpr double lives_a_second = 1.7;
    const Targets& letters = prepared(c).letters;
    const float height = surveyor.of(c).height;
    const auto count = static_cast<std::uint32_t>(arcs * std::min(1.0F + 0.42F * letters.edge_length / height, 26.0F));
    const auto jitter = static_cast<std::uint32_t>(c.loop.beat(c.time, jitters_a_second));
    for (std::uint32_t arc = 0; arc < count && !letters.edges.empty(); ++arc) {
        const double time = c.time + unit_interval(arc * 0x9E3779B9U) / lives_a_second;
        const float age = phase(time, c.loop.rate(lives_a_second));
        const std::uint32_t random = hash(c.seed, arc, c.loop.beat(time, lives_a_second));
        float along = unit_interval(random) * letters.edge_length;
        auto edge = letters.edges.begin();
        for (; along > edge->length() && edge + 1 != letters.edges.end(); ++edge) along -= edge->length();
        const Vec2 own = c.progress.of(edge->points[0].glyph);
        const float light = smoothstep(0.0F, 0.08F, age) * smoothstep(1.0F, 0.55F, age) *
                            smoothstep(0.55F, 0.7F, own.x) * smoothstep(0.5F, 0.2F, own.y) * (1.0F + 1.5F * c.pulse) *
                            (c.pointer ? 0.5F : 1.0F) * strength_of(c);
        if (light <= 0.0F) continue;
        const float span = std::min(height * (0.35F + 0.6F * unit_interval(scramble(random))), 0.4F * edge->length());
        along += ((random & 1U) != 0 ? 0.5F : -0.5F) * height * age;
        course_.clear();
        for (int step = 0; step <= 24; ++step) {
            // Averaging three points of the edge makes the arc cut across corners.
            const float share = static_cast<float>(step) / 24.0F;
            const float freedom = std::sqrt(4.0F * share * (1.0F - share));
            const auto place_at = [&](float by) {
                return edge->point_at(along + span * (share + 0.08F * by * freedom)).at;
            };
            const Vec2 outward = turned_right(unit(place_at(-1.0F) - place_at(1.0F)));
            course_.push_back((place_at(-1.0F) + place_at(0.0F) + place_at(1.0F)) / 3.0F +
                              outward * (height * (0.012F + 0.05F * age) * freedom));
        }
        add_arc(course_, light, height, random, scramble(random + jitter), lines_);
    }
}

// Arcs reach the pointer from the nearest of a few places on the edges, which change several times a second.
void Lightning::list_arcs_to_pointer(const Canvas& c) const {
    const Targets& letters = prepared(c).letters;
    const float height = surveyor.of(c).height;
    const Vec2 finger = c.pointer.value_or(Vec2{});
    const auto jitter = static_cast<std::uint32_t>(c.loop.beat(c.time, jitters_a_second));
    for (std::uint32_t arc = 0; arc < 5 && !letters.edges.empty(); ++arc) {
        const std::uint32_t random = hash(c.seed, 64 + arc, c.loop.beat(c.time + 0.05 * arc, 4.0));
        StrokePoint foot{{HUGE_VALF, 0.0F}};
        for (std::uint32_t trial = 0; trial < 4 + letters.edges.size() * (5 - arc) / 3; ++trial) {
            const Stroke& edge = letters.edges[scramble(random + trial) % letters.edges.size()];
            const StrokePoint point = edge.point_at(unit_interval(scramble(random - trial)) * edge.length());
            if (length(point.at - finger) < length(foot.at - finger)) foot = point;
        }
        const Vec2 way = finger - foot.at;
        const Vec2 own = c.progress.of(foot.glyph);
        const float light = smoothstep(3.0F * height, height, length(way)) * smoothstep(0.3F, 0.5F, own.x) *
                            smoothstep(0.5F, 0.2F, own.y);
        if (light <= 0.0F) continue;
        const int steps = 6 + static_cast<int>(22.0F * length(way) / height);
        course_.clear();
        for (int step = 0; step <= steps; ++step) {
            const float share = static_cast<float>(step) / static_cast<float>(steps);
            course_.push_back(foot.at + way * share +
                              turned_right(way) * ((unit_interval(random) - 0.5F) * share * (1.0F - share)));
        }
        add_arc(course_, 1.8F * light, 1.5F * height, random, scramble(random + jitter), lines_);
    }
}

}  // namespace wm::lightning
