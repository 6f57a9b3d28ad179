#include "effects/vapor/street.hpp"

#include "effects/toolkit/kernels.hpp"
#include "effects/toolkit/shades.hpp"
#include "effects/vapor/kernels.hpp"

namespace wm::vapor {
namespace {

constexpr Colour usual_sky = rgb(0x244884);
constexpr float horizon = 0.7F;
constexpr float far_blur = 0.016F;       // the radius of a far lamp's disc at a `defocus` of 1
constexpr float most_blur_cells = 2.9F;  // the city is painted on coarser cells when its blur would be wider
constexpr float car_track = 0.09F;       // between a car's two lamps, in lanes

Colour sky_colour_of(const Params& params) {
    return params.sky_colour.value_or(following(usual_sky, usual_backdrop, params.backdrop));
}

Colour second_colour_of(const Params& params) { return params.second_colour.value_or(shade_of(params.accent, 0.68F)); }

// As lamplight() in street.glsl reads it: the centre and the radius of its disc, and the height of the middle of its
// streak on the wet ground; and then its light, and half of that streak's length.
using Lamp = std::array<float4, 2>;

// An avenue runs from the horizon toward the window. A `nearness` is 0 on the horizon, and 1 at the frame's foot.
struct Perspective {
    float width = 0.0F;  // of the canvas
    float defocus = 0.0F;

    Vec2 vanishing_point() const { return {0.6F * width, horizon}; }

    // The place on the canvas of a point on the avenue, which bends so that its lamps lie on curves. The road lies
    // between the lanes -0.5 and 1.
    Vec2 on_avenue(float nearness, float lane, float height) const {
        return vanishing_point() + Vec2{width * (0.6F * lane - 0.25F * nearness), 0.28F - height} * nearness;
    }

    Lamp lamp(Vec2 at, float nearness, Colour colour, float power) const {
        const float radius = std::min(1.0F, std::sqrt(width)) *
                             (mix(0.0025F, 0.008F, nearness) + defocus * far_blur * mix(0.8F, 3.4F, nearness));
        const float foot = std::max(horizon + 0.3F * nearness, at.y);
        const float streak = 0.05F + 0.13F * nearness + radius;
        // A disc that is wider is fainter.
        const float3 light = light_of(colour, power / (1.0F + radius / 0.006F));
        return {{{at.x, at.y, radius, foot + 0.6F * streak}, {light.x, light.y, light.z, streak}}};
    }
};

// A car shows its tail lights on one side of the road, and its headlights on the other.
bool drives_away(float lane) { return lane > 0.15F; }
Colour car_colour(const Params& params, float lane, float warmth) {
    return drives_away(lane) ? second_colour_of(params)
                             : mix(cool_colour_of(params), params.accent, warmth < 0.5F ? 0.0F : 0.9F);
}

// Lamps line the avenue and the far bank, cars stand in the road, and signs hang on the towers.
std::vector<Lamp> place_lamps(const Context& context, const Params& params, Perspective view) {
    // A narrow window shows less of the street.
    const int count = static_cast<int>(static_cast<float>(params.lamps) * std::clamp(view.width / 1.3F, 0.3F, 1.0F));
    const std::array colours{cool_colour_of(params), second_colour_of(params), params.accent};

    std::vector<Lamp> lamps;
    for (int number = 0; std::ssize(lamps) < count; ++number) {
        const auto chance = [&](std::uint32_t which) {
            return unit_interval(hash(context.seed, street_stream, number, which));
        };
        // Multiples of the golden ratio spread any number of lamps evenly.
        const int round = number / 6;
        const float spread =
            std::fmod(std::numbers::phi_v<float> * static_cast<float>(round) + 0.15F * chance(0), 1.0F);
        const float near = spread * mix(0.35F, 1.0F, spread);
        // There are many faint lamps to each that is bright.
        const float power = params.lamp_power * mix(0.7F, 13.0F, chance(1) * chance(1) * chance(2));
        const Colour any = colours.at(static_cast<std::size_t>(3.0F * chance(3)));
        const int kind = number % 6;
        if (kind < 2) {
            const Vec2 at = view.on_avenue(near, kind == 0 ? -0.55F : 1.15F, mix(0.09F, 0.17F, chance(7)));
            lamps.push_back(view.lamp(at, near, params.accent, 1.5F * power));
        } else if (kind == 2) {
            const float lane = mix(-0.5F, 0.9F, chance(4));
            for (const float side : {lane, lane + car_track})
                lamps.push_back(view.lamp(view.on_avenue(near, side, 0.0F), 0.8F * near,
                                          car_colour(params, lane, chance(5)), power));
        } else if (kind == 3) {
            lamps.push_back(
                view.lamp({view.width * spread, horizon - 0.02F * chance(4)}, 0.15F * chance(5), any, power));
        } else if (kind == 4) {
            const Vec2 at{view.width * spread, horizon + mix(-0.06F, 0.14F, chance(4))};
            lamps.push_back(view.lamp(at, 0.6F * chance(5), any, 0.6F * power));
        } else {
            const float aside = std::copysign(mix(0.3F, 0.52F, std::max(spread, chance(4))), chance(5) - 0.5F);
            const Vec2 at{view.width * (0.5F + aside), horizon - 0.36F * spread * params.skyline};
            lamps.push_back(view.lamp(at, chance(6), any, 0.3F * power));
        }
    }
    return lamps;
}

// Uploads the lamps, sorted as lamplight() needs. The table has a row even if there is no lamp.
const Field& table_of(const Context& context, std::span<Lamp> lamps) {
    std::ranges::sort(lamps, {}, [](const Lamp& lamp) { return std::pair(lamp[0].y - 4.0F * lamp[0].z, lamp[0].x); });
    if (lamps.empty()) return context.zeros(context.whole({2, 1}), 4);
    return context.upload({lamps.front().data(), 2 * lamps.size()}, {2, static_cast<int>(lamps.size())});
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
    const Perspective view{context.extent.x, defocus};
    const Town town{.ground = light_of(params.backdrop),
                    .sky = light_of(sky_colour_of(params)),
                    .warm = light_of(params.accent),
                    .second = light_of(second_colour_of(params)),
                    .cool = light_of(cool_colour_of(params)),
                    .centre = view.vanishing_point(),
                    .width = view.width,
                    .skyline = params.skyline,
                    .power = params.lamps > 0 ? params.lamp_power * (1.2F - 0.6F * std::min(defocus, 1.0F)) : 0.0F};
    const std::uint32_t key = context.key(street_stream);

    const float blur = 0.7F * defocus * far_blur;
    const float rows = std::min(cells.extent().y, most_blur_cells / std::max(blur, 1e-4F));
    const Placement coarse = context.whole(grid_of(rows * rows * view.width, context.extent));
    const Field& sharp = context.shade(coarse, City{town, 1.0F / rows, key});
    const float radius = std::max(blur * rows, 0.3F);
    const Field& soft = context.shade(coarse, Defocused{sharp, radius, static_cast<int>(std::ceil(radius))});

    std::vector<Lamp> lamps = place_lamps(context, params, view);
    return context.shade(context.whole(cells), LitStreet{soft, table_of(context, lamps), static_cast<int>(lamps.size()),
                                                         1.0F / cells.extent().y, key});
}

void draw_traffic(const Canvas& c, const Params& params) {
    // Only as much light comes straight through the frost as frost_layer() in pane.glsl lets through.
    const float shown = smoothstep(0.0F, 0.5F, c.progress.arrived()) * smoothstep(1.0F, 0.5F, c.progress.left());
    const float power = 5.0F * params.lamp_power * std::exp(-4.2F * params.frost) * shown;
    if (params.traffic == 0 || power == 0.0F) return;

    const Perspective view{c.extent.x, params.defocus};
    std::array<Lamp, std::size_t{2} * most_cars> lamps{};
    std::size_t count = 0;
    for (int car = 0; car < params.traffic; ++car) {
        const auto chance = [&](std::uint32_t which) {
            return unit_interval(hash(c.seed, traffic_stream, car, which));
        };
        const float lane = (car % 2 == 0 ? 0.35F : -0.4F) + 0.4F * chance(0);
        const float turns = c.loop.angle(c.time, mix(0.1F, 0.14F, chance(1))) / (2.0F * std::numbers::pi_v<float>);
        const float gone = std::fmod(turns + std::numbers::phi_v<float> * static_cast<float>(car), 1.0F);
        const float along = drives_away(lane) ? 1.0F - gone : gone;
        // A car seems to speed up as it nears the window. It comes out of the haze, and leaves below the frame.
        const float near = 0.3F * along / (1.0F - 0.78F * along);
        const float faded = power * smoothstep(0.0F, 0.3F, along) * smoothstep(1.0F, 0.95F, along);
        for (const float side : {lane, lane + car_track})
            lamps.at(count++) =
                view.lamp(view.on_avenue(near, side, 0.0F), 0.8F * near, car_colour(params, lane, chance(2)), faded);
    }

    const Placement whole = c.whole(c.grid(640.0F * 360.0F));
    const float top = horizon - 0.02F - 5.0F * far_blur * params.defocus;
    const Placement road = whole.part(whole.cells_under({0.0F, top, view.width, 1.0F - top}));
    const Field& light = c.shade(road, PassingCars{table_of(c, std::span(lamps).first(count)), static_cast<int>(count),
                                                   1.0F / whole.size.extent().y, c.key(street_stream)});
    c.over(toolkit::Laid{light}, road.area);
}

}  // namespace wm::vapor
