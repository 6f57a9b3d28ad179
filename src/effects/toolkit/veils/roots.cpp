#include "effects/toolkit/veils/roots.hpp"

namespace wm {
namespace {

Root root_at(const Text& text, Vec2 place) {
    const auto distance = [&](const Glyph& glyph) {
        const Vec2 off = place - glyph.ink.centre();
        return std::max(std::abs(off.x) - glyph.ink.width / 2.0F, std::abs(off.y) - glyph.ink.height / 2.0F);
    };
    const auto nearest = std::ranges::min_element(text.glyphs, {}, distance);
    const Rect ink = nearest->ink.grown(1e-6F);
    return {static_cast<int>(nearest - text.glyphs.begin()), (place - ink.corner()) / ink.extent()};
}

// Mitchell's best-candidate method: each root is whichever of a few random candidates is furthest from earlier roots.
template <typename Candidate>
std::vector<Root> spread(const Text& text, int count, int tries, const Candidate& candidate) {
    std::vector<Vec2> chosen;
    std::vector<Root> roots;
    for (std::uint32_t number = 0; std::ssize(roots) < count;) {
        Vec2 best;
        float widest = -1.0F;
        for (int attempt = 0; attempt < tries; ++attempt) {
            const Vec2 place = candidate(number++);
            float gap = HUGE_VALF;
            for (const Vec2 other : chosen) gap = std::min(gap, dot(place - other, place - other));
            if (gap > widest) best = place;
            widest = std::max(widest, gap);
        }
        chosen.push_back(best);
        roots.push_back(root_at(text, best));
    }
    return roots;
}

}  // namespace

std::vector<Root> roots_inside(const Text& text, const Surroundings& round, int count, std::uint32_t key) {
    const std::vector<Vec2> places = round.places_between(0.1F * round.stroke, HUGE_VALF);
    if (places.empty() || text.glyphs.empty()) return {};
    return spread(text, count, 12,
                  [&](std::uint32_t number) { return places[scramble(key + number) % places.size()]; });
}

std::vector<Root> roots_on_edges(const Text& text, const Surroundings& round, float way, int count, std::uint32_t key) {
    const std::vector<Vec2> edges = round.places_between(0.0F, std::min(0.5F * round.stroke, 0.05F));
    if (edges.empty() || text.glyphs.empty()) return {};
    // The places on an edge from which matter can leave without meeting a letter.
    std::vector<Vec2> open;
    std::ranges::copy_if(edges, std::back_inserter(open), [&](Vec2 place) {
        for (float ahead = 0.16F; ahead < 1.1F; ahead += 0.06F) {
            if (round.depth_at({place.x, place.y + way * ahead * round.height}) > -0.06F) return false;
        }
        return true;
    });
    return spread(text, count, 3, [&](std::uint32_t number) {
        const std::vector<Vec2>& places = open.empty() || number / 3 % 6 == 5 ? edges : open;
        return places[scramble(key + number) % places.size()];
    });
}

}  // namespace wm
