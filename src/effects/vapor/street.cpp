// Vapor's own view from the window.
#include "effects/vapor/kernels.hpp"
#include "effects/vapor/pane.hpp"

namespace wm::vapor {

Field& paint_street(const Context& context, const Params& params, Size cells) {
    constexpr Colour usual_sky = rgb(0x3E516C);
    constexpr int lamps_in_a_cluster = 7;
    const Colour sky = params.sky_colour.value_or(following(usual_sky, usual_backdrop, params.backdrop));
    const Colour cool = params.cool_colour.value_or(following(rgb(0xB4D8F4), usual_sky, sky));
    // A narrow window shows less of the street.
    const float width = context.extent.x;
    const int count = static_cast<int>(static_cast<float>(params.lamps) * std::clamp(width / 1.3F, 0.3F, 1.0F));
    const float size = std::min(1.0F, std::sqrt(width));

    // Lamps stand in loose clusters along the street, with many faint ones to each that is bright.
    const int clusters = (count + lamps_in_a_cluster - 1) / lamps_in_a_cluster;
    const auto chance = [&](int of, std::uint32_t which) {
        return unit_interval(hash(context.seed, street_stream, of, which));
    };
    const Size table{2, std::max(count, 1)};
    std::vector<float4> lamps(table.area());
    for (int lamp = 0; lamp < count; ++lamp) {
        const int cluster = lamp % clusters;
        const float across = (static_cast<float>(cluster) + chance(cluster, 0)) / static_cast<float>(clusters);
        const Vec2 at = Vec2{across * width, mix(0.66F, 0.95F, chance(cluster, 1))} +
                        Vec2{chance(lamp, 2) - chance(lamp, 3), chance(lamp, 4) - chance(lamp, 5)} * 0.24F;
        const Colour colour = chance(lamp, 8) < 0.35F ? cool : params.accent;
        const float power = params.lamp_power * (1.3F + 3.0F * std::pow(chance(lamp, 9), 3.0F));
        lamps[2 * lamp] = {at.x, at.y, size * mix(0.009F, 0.04F, chance(lamp, 6) * chance(lamp, 7)), 0.25F};
        lamps[2 * lamp + 1] = {colour.red, colour.green, colour.blue, power};
    }
    return context.shade(context.whole(cells), Street{context.upload(lamps, table), count, to_float3(params.backdrop),
                                                      to_float3(sky), context.key(street_stream)});
}

}  // namespace wm::vapor
