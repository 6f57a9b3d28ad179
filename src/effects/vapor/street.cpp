#include "effects/vapor/street.hpp"

#include "core/random.hpp"
#include "effects/vapor/kernels.hpp"

namespace wm::vapor {
namespace {

constexpr Colour usual_sky = rgb(0x3E516C);
constexpr int lamps_in_a_cluster = 7;

// Lamps stand in loose clusters along the street, with many faint ones to each that is bright.
Field place_lamps(Context& context, const Params& params, int count) {
    const Colour cool = params.cool_colour.value_or(following(rgb(0xB4D8F4), usual_sky, sky_colour(params)));
    const int clusters = (count + lamps_in_a_cluster - 1) / lamps_in_a_cluster;
    const float size = std::min(1.0F, std::sqrt(context.aspect));

    std::vector<float> discs;
    std::vector<float> lights;
    for (int lamp = 0; lamp < count; ++lamp) {
        const auto chance = [&](int of, std::uint32_t which) {
            return unit_interval(hash(context.seed, street_stream, of, which));
        };
        const int cluster = lamp % clusters;
        const float across = (static_cast<float>(cluster) + chance(cluster, 0)) / static_cast<float>(clusters);
        const Vec2 at = Vec2{across * context.aspect, mix(0.66F, 0.95F, chance(cluster, 1))} +
                        Vec2{chance(lamp, 2) - chance(lamp, 3), chance(lamp, 4) - chance(lamp, 5)} * 0.24F;
        discs.insert(discs.end(), {at.x, at.y, size * mix(0.009F, 0.04F, chance(lamp, 6) * chance(lamp, 7)), 0.25F});

        const Colour colour = chance(lamp, 8) < 0.35F ? cool : params.accent;
        const float power = params.lamp_power * (1.3F + 3.0F * std::pow(chance(lamp, 9), 3.0F));
        for (const float part : {colour.red, colour.green, colour.blue, 0.0F}) lights.push_back(power * part * part);
    }
    discs.insert(discs.end(), lights.begin(), lights.end());
    Field table(context.device, {{count, 2}, 4});
    table.write(discs);
    return table;
}

}  // namespace

Colour sky_colour(const Params& params) {
    return params.sky_colour.value_or(following(usual_sky, usual_backdrop, params.backdrop));
}

Field paint_street(Context& context, const Params& params) {
    // A narrow window shows less of the street.
    const int count =
        static_cast<int>(static_cast<float>(params.lamps) * std::clamp(context.aspect / 1.3F, 0.3F, 1.0F));
    const Field lamps = place_lamps(context, params, std::max(count, 1));
    Field view(context.device, {grid_of(512.0F * 288.0F * context.fineness() * context.fineness(), context.canvas()), 4,
                                Format::float16});
    context.device.shade(view, Street{.lamps = lamps,
                                      .count = count,
                                      .canvas = context.canvas(),
                                      .ground = to_float3(params.backdrop),
                                      .sky = to_float3(sky_colour(params)),
                                      .key = hash(context.seed, street_stream)});
    return view;
}

}  // namespace wm::vapor
