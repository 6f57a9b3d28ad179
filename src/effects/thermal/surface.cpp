// The camera's view, and the surfaces that are baked for it.
#include "effects/thermal/thermal.hpp"

namespace wm::thermal {
namespace {

constexpr float pitch_to_yaw = 0.75F;
constexpr int most_steps = 24;

View view_about(Vec2 centre, float degrees, Vec2 extent) {
    const float yaw = degrees * std::numbers::pi_v<float> / 180.0F;
    const float pitch = -pitch_to_yaw * std::abs(yaw);
    // The pitch is applied first, so that a line of text stays level however long it is.
    return {.centre = centre,
            .across = {std::cos(yaw), 0.0F, std::sin(yaw)},
            .down = {-std::sin(yaw) * std::sin(pitch), std::cos(pitch), std::cos(yaw) * std::sin(pitch)},
            .inward = {-std::sin(yaw) * std::cos(pitch), -std::sin(pitch), std::cos(yaw) * std::cos(pitch)},
            // From here the horizon is outside the frame at any tilt, wherever the centre is.
            .eye_distance = 0.85F * length(extent),
            .shrink = 1.0F};
}

}  // namespace

View Thermal::plate_view(const Context& context) const { return view_about(context.extent / 2.0F, tilt, context.extent); }

View Thermal::letters_view(const Moment& m) const {
    View view = view_about(m.text.ink.centre(), m.keeps_shape ? 0.0F : tilt, m.extent);
    const Vec2 half = m.text.ink.extent() / 2.0F;
    const float nearer = std::abs(view.across.z) * half.x + std::abs(view.down.z) * half.y;
    view.shrink = std::max(view.across.x / (1.0F - nearer / view.eye_distance), 1.0F);
    return view;
}

Finish Thermal::finish_of(const Context& context, float pixel) const {
    return {brushing, weathering, context.on_own_backdrop ? plating : 0.0F, pixel};
}

void Thermal::bake_plate(const Context& context, Field& pixels) const {
    const Finish look = finish_of(context, 1.0F / placement_of(pixels).cells_per_unit().y);
    context.device.shade(pixels, PlateSurface{plate_view(context), look, context.key(plate_surface_stream)});
}

const Field& Thermal::plate_surface(const Canvas& c) const {
    // An overlay is its letters and their warmth, with no plate to be seen.
    const Placement pixels = c.is_overlay ? c.whole({1, 1}) : c.pixels();
    return plate_surface_.get({pixels, brushing, weathering, plating, tilt, c.on_own_backdrop, c.seed}, [&] {
        Field made(c.device, {pixels.size, 1, Format::unorm8});
        made.cover(pixels.area);
        if (c.is_overlay) {
            c.device.clear(made, {0.5F});
        } else {
            bake_plate(c, made);
        }
        return made;
    });
}

const Field& Thermal::letter_surface(const Canvas& c) const {
    const CacheKey key(c.text.id, c.pixels(), brushing, weathering, tilt, depth, c.keeps_shape, c.seed);
    return letter_surface_.get(key, [&] {
        const View view = letters_view(c);
        const float raised = depth * c.text.em;
        const Rect bounds = c.text.ink.grown(3.0F * c.pixel() + raised);
        const Placement flat = pixels_under(c.pixels(), bounds);
        const Field& coverage = c.text.coverage(c.device, flat, true);
        const Field& distances = raised > 0.0F ? c.text.distance(c.device, flat) : coverage;
        const int steps = std::clamp(static_cast<int>(0.25F * raised / c.pixel()), 2, most_steps);

        // In perspective the near corners pass the ink's bounds.
        const float spread = 0.35F * length({view.across.z, view.down.z}) * bounds.height;
        const Placement seen = pixels_under(c.pixels(), bounds.grown(spread));
        Field made(c.device, {seen.size, 4, Format::unorm8});
        made.cover(seen.area);
        c.device.shade(made, LetterSurface{coverage, distances, view, {to_float4(flat.area), c.text.em, raised, steps},
                                           finish_of(c, c.pixel()), c.key(letter_surface_stream)});
        return made;
    });
}

}  // namespace wm::thermal
