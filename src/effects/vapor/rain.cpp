#include "effects/vapor/rain.hpp"

namespace wm::vapor {
namespace {

constexpr float trails_to_a_unit = 6.0F;  // trails for each unit of the canvas's width, at a `rain` of 1
constexpr float coverage = 0.011F;        // the share of the glass that the drops of each size cover

}  // namespace

std::vector<DripPiece> fallen_rain(const Context& context, float rain) {
    std::uint32_t throws = context.key(rain_stream);
    const auto chance = [&] { return unit_interval(scramble(throws++)); };
    const float usual = rain_radius(context);
    const float width = context.extent.x;

    std::vector<DripPiece> pieces;
    const int trails = static_cast<int>(rain * trails_to_a_unit * width);
    for (int trail = 0; trail < trails; ++trail) {
        const Vec2 from{width * (static_cast<float>(trail) + chance()) / static_cast<float>(trails),
                        0.9F * chance() - 0.2F};
        Drip drip = release_drip({.from = from,
                                  .floor = from.y + 0.6F,
                                  .usual = usual,
                                  .speed = 0.1F,
                                  .run = 0.35F,
                                  .trail_time = 7.0F,
                                  .is_rain = true,
                                  .key = scramble(throws++),
                                  .glass = context.key(drip_stream)});
        while (drip.rested < 0.5F) drip.advance(0.03F);
        trace(drip, 0.0F, pieces);
    }

    const std::size_t running = pieces.size();
    for (float radius = 1.5F * usual; radius > 0.2F * usual; radius *= 0.72F) {
        const float area = std::numbers::pi_v<float> * radius * radius;
        const int count = std::min(static_cast<int>(rain * coverage * width / area), 4000);
        for (int drop = 0; drop < count; ++drop) {
            const Vec2 at{width * chance(), chance()};
            const float size = radius * mix(0.72F, 1.0F, chance());
            if (chance() > 0.55F + 0.6F * shoals(at * 5.5F)) continue;
            const auto has_swept = [&](const DripPiece& piece) {
                return std::abs(piece.tail.x - at.x) < usual + size && at.y > piece.tail.y - size &&
                       at.y < piece.head.y + size;
            };
            if (std::ranges::any_of(std::span(pieces).first(running), has_swept)) continue;
            // A large drop is never quite round: it sags, and is pinned by what it has swallowed.
            const float boldness = std::min(0.55F + 0.42F * size / usual, 1.0F);
            const Vec2 lobe = at + Vec2{0.5F * chance() - 0.25F, -0.2F - 0.55F * chance() * size / usual} * size;
            pieces.push_back({.tail = at, .head = at, .water = size, .boldness = boldness});
            if (size > 0.4F * usual)
                pieces.push_back({.tail = lobe, .head = lobe, .water = 0.65F * size, .boldness = boldness});
        }
    }
    return pieces;
}

}  // namespace wm::vapor
