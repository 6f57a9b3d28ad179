#include "effects/vapor/street.hpp"

#include "effects/toolkit/shades.hpp"
#include "effects/vapor/kernels.hpp"

namespace wm::vapor {
namespace {

constexpr Colour usual_sky = rgb(0x244884);
constexpr float horizon = 0.7F;
constexpr float widest_blur = 0.016F;  // the radius of a far lamp's disc at a `defocus` of 1
constexpr float most_blur_cells = 2.9F;  // the city is painted on coarser cells when its blur would be wider

// As lit_street in street.glsl reads it.
struct Lamp {
    Vec2 centre;
    float radius = 0.0F;
    float mirrored_at = 0.0F;  // the height of the middle of its streak on the wet ground
    float3 light{};
    float streak = 0.0F;  // half of that streak's length
};

Colour sky_colour_of(const Params& params) {
    return params.sky_colour.value_or(following(usual_sky, usual_backdrop, params.backdrop));
}

Colour second_colour_of(const Params& params) { return params.second_colour.value_or(shade_of(params.accent, 0.68F)); }

// Lamps line the far bank, and an avenue that runs from the horizon toward the window, with traffic on it.
std::vector<Lamp> place_lamps(const Context& context, const Params& params, float defocus, Vec2 vanishing) {
    // A narrow window shows less of the street.
    const float width = context.extent.x;
    const int count = static_cast<int>(static_cast<float>(params.lamps) * std::clamp(width / 1.3F, 0.3F, 1.0F));
    const float size = std::min(1.0F, std::sqrt(width));
    const Colour cool = cool_colour_of(params);
    const Colour second = second_colour_of(params);

    std::vector<Lamp> lamps;
    for (int number = 0; std::ssize(lamps) < count; ++number) {
        const auto chance = [&](std::uint32_t which) {
            return unit_interval(hash(context.seed, street_stream, number, which));
        };
        // Multiples of the golden ratio spread any number of lamps evenly.
        const float spread = std::fmod(0.618034F * static_cast<float>(number / 6) + 0.15F * chance(0), 1.0F);
        const float near = spread * mix(0.35F, 1.0F, spread);
        const auto add = [&](Vec2 at, float nearness, Colour colour, float power) {
            const float radius = size * (mix(0.0025F, 0.008F, nearness) +
                                         defocus * widest_blur * mix(0.8F, 3.4F, nearness));
            const float foot = std::max(horizon + 0.3F * nearness, at.y);
            const float streak = 0.05F + 0.13F * nearness + radius;
            // A disc that is wider is fainter.
            const float thinning = 1.0F / (1.0F + radius / 0.006F);
            lamps.push_back({at, radius, foot + 0.6F * streak,
                             light_of(colour, params.lamp_power * power * thinning * mix(0.7F, 13.0F, chance(1) * chance(1) * chance(2))),
                             streak});
        };
        // The avenue bends, so that its lamps lie on curves.
        const auto on_avenue = [&](float lane, float height) {
            return vanishing + Vec2{width * near * (0.6F * lane - 0.25F * near), near * (0.28F - height * mix(0.7F, 1.3F, chance(7)))};
        };
        const Colour any = chance(3) < 0.4F ? cool : (chance(3) < 0.65F ? second : params.accent);
        switch (number % 6) {
            case 0: add(on_avenue(-0.55F, 0.13F), near, params.accent, 1.5F); break;
            case 1: add(on_avenue(1.15F, 0.13F), near, params.accent, 1.5F); break;
            case 2: {
                // A car shows its tail lights on one side of the road, and its headlights on the other.
                const float lane = mix(-0.5F, 0.9F, chance(4));
                const Colour colour = lane > 0.15F ? second : mix(cool, params.accent, chance(5));
                for (const float side : {-0.045F, 0.045F}) add(on_avenue(lane + side, 0.0F), 0.8F * near, colour, 1.2F);
                break;
            }
            case 3: add({width * spread, horizon - 0.02F * chance(4)}, 0.15F * chance(5), any, 1.0F); break;
            case 4: add({width * spread, horizon + 0.2F * chance(4) - 0.06F}, 0.6F * chance(5), any, 0.6F); break;
            default: {
                // Signs hang on the towers at the sides.
                const float aside = std::copysign(mix(0.3F, 0.52F, std::max(spread, chance(4))), chance(5) - 0.5F);
                add({width * (0.5F + aside), horizon - 0.36F * spread * params.skyline}, chance(6), any, 0.3F);
            }
        }
    }
    return lamps;
}

}  // namespace

float3 light_of(Colour colour, float power) {
    const auto linear = [&](float level) { return power * std::pow(level, 2.2F); };
    return {linear(colour.red), linear(colour.green), linear(colour.blue)};
}

Colour cool_colour_of(const Params& params) {
    return params.cool_colour.value_or(following(rgb(0xA0D8FF), usual_sky, sky_colour_of(params)));
}

Field& paint_street(const Context& context, const Params& params, float defocus, Size cells) {
    const Town town{.ground = light_of(params.backdrop),
                    .sky = light_of(sky_colour_of(params)),
                    .warm = light_of(params.accent),
                    .second = light_of(second_colour_of(params)),
                    .cool = light_of(cool_colour_of(params)),
                    .centre = Vec2{0.6F * context.extent.x, horizon},
                    .width = context.extent.x,
                    .skyline = params.skyline,
                    .power = params.lamps > 0 ? params.lamp_power * (1.2F - 0.4F * std::min(defocus, 1.0F)) : 0.0F};
    const std::uint32_t key = context.key(street_stream);

    const float blur = 0.7F * defocus * widest_blur;
    const float rows = std::min(cells.extent().y, most_blur_cells / std::max(blur, 1e-4F));
    const Placement coarse = context.whole(grid_of(rows * rows * context.extent.x, context.extent));
    const Field& sharp = context.shade(coarse, City{town, 1.0F / rows, key});
    const float radius = std::max(blur * rows, 0.3F);
    const Field& soft = context.shade(coarse, Defocused{sharp, radius, static_cast<int>(std::ceil(radius))});

    const std::vector<Lamp> lamps = place_lamps(context, params, defocus, {town.centre.x, horizon});
    std::vector<float4> table(2 * lamps.size() + 2);
    for (std::size_t row = 0; const Lamp& lamp : lamps) {
        table[row++] = {lamp.centre.x, lamp.centre.y, lamp.radius, lamp.mirrored_at};
        table[row++] = {lamp.light.x, lamp.light.y, lamp.light.z, lamp.streak};
    }
    const int count = static_cast<int>(lamps.size());
    return context.shade(context.whole(cells),
                         LitStreet{soft, context.upload(table, {2, count + 1}), count, 1.0F / cells.extent().y, key});
}

}  // namespace wm::vapor
