#include "effects/chrome/body.hpp"

#include <numbers>

#include "effects/toolkit/distance.hpp"
#include "effects/toolkit/hairlines.hpp"
#include "effects/toolkit/inflation/inflation.hpp"
#include "effects/toolkit/stipple.hpp"

namespace wm::chrome {
namespace {

constexpr float liquid_radius = 0.088F;  // letter heights
constexpr float most_swell = 0.028F;
constexpr float most_cells = 330'000.0F;
constexpr int most_drops = 220;

float volume_of_ball(float radius) { return 4.0F / 3.0F * std::numbers::pi_v<float> * radius * radius * radius; }

}  // namespace

Liquid liquid_of(const Moment& moment, const Surroundings& round, float plumpness) {
    const Text& text = moment.text;
    const float swell =
        round.height * std::clamp(plumpness * liquid_radius - 0.5F * round.stroke, 0.0F, plumpness * most_swell);
    const float unit = std::min(0.5F * round.stroke * round.height + swell, 0.11F * round.height);
    const Rect area = text.ink.grown(swell + unit);
    const float wanted = area.width * area.height * std::pow(14.0F / unit, 2.0F);
    const float finest = std::pow(4000.0F / std::max(area.width, area.height), 2.0F) * area.width * area.height;
    const Placement cells{
        grid_of(std::min({wanted, finest, most_cells * moment.fineness * moment.fineness}), area.extent()), area};
    const float per_unit = cells.cells_per_unit().y;

    // Surface tension rounds every corner. The smoothing also thins each stroke a little, which is added back.
    const int rounding = std::max(static_cast<int>(0.26F * std::min(plumpness, 1.0F) * unit * per_unit), 1);
    std::vector<float> depths = signed_distances(with_hairlines_kept(text.draw(cells)));
    for (float& depth : depths) depth += swell * per_unit + 0.12F * static_cast<float>(rounding);
    depths = softened(std::move(depths), cells.size, rounding);
    std::vector<float> u = softened(inflated(depths, cells.size), cells.size, unit * per_unit > 7.0F ? 1 : 0);

    Liquid body{unit, Field(moment.device, {cells.size, 1})};
    double summed = 0.0;
    for (float& value : u) {
        value /= unit * per_unit * unit * per_unit;
        body.peak = std::max(body.peak, value);
        summed += std::sqrt(std::max(value, 0.0F));
    }
    body.volume = 4.0F * unit * static_cast<float>(summed) / (per_unit * per_unit);
    body.inflation.cover(area);
    body.inflation.write(u);
    if (text.glyphs.empty()) return body;

    const int count = std::clamp(static_cast<int>(body.volume / volume_of_ball(1.25F * unit)), 3, most_drops);
    float volume = 0.0F;
    for (const Vec2 home : stipple(text.shape(), count).points) {
        const auto glyph = std::ranges::min_element(text.glyphs, {},
                                                    [&](const Glyph& one) { return length(one.ink.centre() - home); });
        const std::uint32_t random =
            hash(moment.seed, text.letters_hash, 0, static_cast<std::uint32_t>(body.drops.size()));
        Vec2 lip = home;
        while (lip.y < text.ink.bottom() && round.depth_at(lip + Vec2{0.0F, 0.3F * unit}) * round.height > -swell)
            lip.y += 0.3F * unit;
        body.drops.push_back({home, lip, 0.4F + std::pow(unit_interval(random), 1.6F),
                              static_cast<int>(glyph - text.glyphs.begin()), scramble(random)});
        volume += volume_of_ball(body.drops.back().radius);
    }
    for (Drop& drop : body.drops) drop.radius *= std::cbrt(body.volume / volume);
    return body;
}

}  // namespace wm::chrome
