// The camera's view, and the surfaces that are baked for it.
#include "effects/thermal/thermal.hpp"

namespace wm::thermal {
namespace {

constexpr float pitch_to_yaw = 0.65F;
constexpr int most_steps = 24;

View view_about(Vec2 centre, float degrees, Vec2 extent) {
    const float yaw = degrees * std::numbers::pi_v<float> / 180.0F;
    const float pitch = -pitch_to_yaw * std::abs(yaw);
    // The pitch is applied first, so that a line of text stays level however long it is.
    return {.pivot = centre,
            .centre = centre,
            .across = {std::cos(yaw), 0.0F, std::sin(yaw)},
            .down = {-std::sin(yaw) * std::sin(pitch), std::cos(pitch), std::cos(yaw) * std::sin(pitch)},
            .inward = {-std::sin(yaw) * std::cos(pitch), -std::sin(pitch), std::cos(yaw) * std::cos(pitch)},
            // At this distance the plate's horizon is outside the frame at any tilt, wherever the centre is.
            .eye_distance = 0.95F * length(extent)};
}

// The usual width of a stroke, in canvas units: twice the ink's area over the length of its outline.
float stroke_width(const Text& text) {
    const Rect area = text.ink.grown(0.05F * text.em + 1e-3F);
    const Size size = grid_of(60'000.0F, area.extent());
    const Coverage drawn = text.draw({size, area});
    double ink = 0.0;
    double outline = 1.0;
    for (std::size_t cell = size.width; cell < drawn.pixels.size(); ++cell) {
        const int here = drawn.pixels[cell];
        ink += here;
        outline += std::hypot(here - drawn.pixels[cell - 1], here - drawn.pixels[cell - size.width]);
    }
    return static_cast<float>(2.0 * ink / outline) * area.height / size.extent().y;
}

}  // namespace

View Thermal::plate_view(const Context& context) const {
    return view_about(context.extent / 2.0F, tilt, context.extent);
}

View Thermal::letters_view(const Moment& m) const {
    View view = view_about(m.text.ink.centre(), m.keeps_shape ? 0.0F : tilt, m.extent);
    const float half = m.text.ink.width / 2.0F;
    // The near half looks the wider, which moves both ends toward the near side. Most of that is undone, so that the
    // text stays centred and no letter is far from where it was set.
    view.centre.x += 0.75F * half * half * view.across.x * view.across.z / view.eye_distance;
    return view;
}

float Thermal::depth_of(const Text& text) const {
    // Thin strokes stand out less, or their sides would be all that shows of them.
    return depth > 0.0F ? depth * std::min(text.em, 10.0F * stroke_width(text)) : 0.0F;
}

Finish Thermal::finish_of(const Context& context, float pixel) const {
    return {brushing, weathering, context.on_own_backdrop ? plating : 0.0F, pixel, std::min(0.6F / pixel, 560.0F)};
}

Field Thermal::baked_plate(const Context& context, std::optional<Placement> pixels) const {
    const Placement whole = pixels.value_or(context.whole({1, 1}));
    Field made(context.device, {whole.size, 1, Format::unorm8});
    made.cover(whole.area);
    if (pixels) {
        const Finish look = finish_of(context, 1.0F / whole.cells_per_unit().y);
        context.device.shade(made, PlateSurface{plate_view(context), look, context.key(plate_surface_stream)});
    } else {
        context.device.clear(made, {0.5F});
    }
    return made;
}

const Field& Thermal::plate_surface(const Canvas& c) const {
    // An overlay is its letters and their warmth, with no plate to be seen.
    const std::optional<Placement> pixels = c.is_overlay ? std::nullopt : std::optional(c.pixels());
    return plate_surface_.get({pixels, brushing, weathering, plating, tilt, c.on_own_backdrop, c.seed},
                              [&] { return baked_plate(c, pixels); });
}

const Field& Thermal::letter_surface(const Canvas& c) const {
    const CacheKey key(c.text.id, c.pixels(), brushing, weathering, tilt, depth, c.keeps_shape, c.is_overlay, c.seed);
    return letter_surface_.get(key, [&] {
        const View view = letters_view(c);
        const float raised = depth_of(c.text);
        const Rect bounds = c.text.ink.grown(3.0F * c.pixel() + 1.6F * raised);
        const Placement flat = pixels_under(c.pixels(), bounds);
        const Field& coverage = c.text.coverage(c.device, flat, true);
        const Field& distances = raised > 0.0F ? c.text.distance(c.device, flat) : coverage;
        const int steps = std::clamp(static_cast<int>(0.25F * raised / c.pixel()), 2, most_steps);

        // In perspective the near corners pass the ink's bounds.
        const float spread = 0.6F * length({view.across.z, view.down.z}) * bounds.height;
        CellRange under = c.pixels().cells_under(bounds.grown(spread));
        // The range is aligned to 16 pixels, since the cpu device draws whole SIMD vectors faster.
        under.left = under.left / 16 * 16;
        under.right = std::min((under.right + 15) / 16 * 16, c.pixels().size.width);
        const Placement seen = c.pixels().part(under.empty() ? CellRange{0, 0, 1, 1} : under);
        Field made(c.device, {seen.size, 4, Format::unorm8});
        made.cover(seen.area);
        c.device.shade(made, LetterSurface{coverage,
                                           distances,
                                           view,
                                           {to_float4(flat.area), c.text.em, raised, c.is_overlay ? 0.0F : 0.6F, steps},
                                           finish_of(c, c.pixel()),
                                           c.key(letter_surface_stream)});
        return made;
    });
}

}  // namespace wm::thermal
