#include "effects/thermal/camera.hpp"

#include "core/random.hpp"
#include "effects/thermal/kernels.hpp"
#include "effects/toolkit/overlay.hpp"
#include "effects/toolkit/shades.hpp"

namespace wm::thermal {
namespace {

constexpr int ramp_cells = 1024;
constexpr std::uint32_t grain_stream = 16;
constexpr double sensor_rate = 30.0;  // new grain this many times a second
// Below this place on the ramp the plate thins out, to show whatever is behind it.
constexpr float opaque_place = 0.4F;

// The premultiplied colour that looks like `colour` over `ground`, with as little alpha as that and `least` allow.
float4 over_ground(Colour colour, Colour ground, float least) {
    const std::array wanted{colour.red, colour.green, colour.blue};
    const std::array behind{ground.red, ground.green, ground.blue};
    float alpha = least;
    for (std::size_t channel = 0; channel < 3; ++channel) {
        const float room = wanted[channel] > behind[channel] ? 1.0F - behind[channel] : behind[channel];
        // A backdrop that is nearly black or white has no room one way, and no need of it.
        alpha = std::max(alpha, std::abs(wanted[channel] - behind[channel]) / std::max(room, 0.25F));
    }
    const auto part = [&](std::size_t channel) {
        return std::clamp(wanted[channel] - (1.0F - alpha) * behind[channel], 0.0F, alpha);
    };
    return {part(0), part(1), part(2), alpha};
}

Colour default_ink(const Context& context) {
    return context.ground ? context.ground->legible_ink(usual_ink) : usual_ink;
}

}  // namespace

Camera::Stops Camera::stops() const {
    const Params& p = params_;
    const bool is_paper = luminance(p.backdrop) > 0.3F;  // where heat darkens
    const Colour usual_peak = is_paper ? shade_of(p.accent, 0.16F) : rgb(0xFFFDF4);
    const bool is_iron = p.accent == usual_accent && !is_paper;
    const Colour peak =
        p.peak_colour.value_or(is_iron && !context_.one_hue ? following(usual_peak, default_ink(context_), p.ink)
                               : is_paper                   ? usual_peak
                                                            : shade_of(p.accent, 0.99F));
    Stops ramp{{{0.0F, p.backdrop},
                {0.13F, rgb(0x1F0C6B)},
                {0.3F, rgb(0x6A1098)},
                {0.47F, rgb(0xC81C62)},
                {0.63F, p.accent},
                {0.79F, rgb(0xFFA812)},
                {0.9F, mix(rgb(0xFFDF4A), peak, 0.15F)},  // amber turns yellow before it pales
                {1.0F, peak}}};
    const bool has_own_stops = p.cool_colour || p.mild_colour || p.warm_colour || p.hot_colour;
    if (!is_iron) {
        // Lightness climbs evenly whatever the accent, so that letters stand out from the plate just as well.
        const float from = is_paper ? to_oklch(p.backdrop).lightness : 0.14F;
        const float to = is_paper ? 0.16F : 0.99F;
        for (RampStop& stop : std::span(ramp).subspan(1, 6))
            stop.colour = shade_of(p.accent, mix(from, to, stop.place));
        // The accent itself takes the place of the stop that is nearest to it, or among given stops the middle one.
        const float place = (to_oklch(p.accent).lightness - from) / (to - from);
        const auto distance = [&](const RampStop& stop) { return std::abs(stop.place - place); };
        RampStop& nearest = *std::ranges::min_element(std::span(ramp).subspan(1, 6), {}, distance);
        if (has_own_stops) {
            ramp[4].colour = p.accent;
        } else if (distance(nearest) < 0.09F) {
            nearest = {place, p.accent};
        }
    }
    for (const auto& [index, given] :
         {std::pair{1, p.cool_colour}, {2, p.mild_colour}, {3, p.warm_colour}, {5, p.hot_colour}}) {
        if (given) ramp[index].colour = *given;
    }
    if (p.hot_colour) ramp[6].colour = mix(*p.hot_colour, peak, 0.5F);
    return ramp;
}

void Camera::prepare_colours(const Palette& wanted) {
    if (colours_ && wanted == palette_) return;
    palette_ = wanted;
    std::vector<float4> table(ramp_cells);
    for (int cell = 1; cell < ramp_cells; ++cell) {
        const float place = static_cast<float>(cell) / (ramp_cells - 1);
        const Colour colour =
            colour_on(wanted.stops, wanted.is_flame ? std::max(place, mix(0.63F, 0.75F, place)) : place);
        const float body = wanted.is_glow ? smoothstep(0.02F, 0.12F, to_oklch(colour).chroma) : 1.0F;
        const float4 full =
            wanted.is_flame ? premultiplied(colour)
                            : over_ground(colour, wanted.stops[0].colour, body * smoothstep(0.0F, opaque_place, place));
        const float share =
            wanted.is_flame ? smoothstep(0.0F, 0.8F, place) : (wanted.is_thin ? smoothstep(0.03F, 0.45F, place) : 1.0F);
        table[cell] = {full.x * share, full.y * share, full.z * share, full.w * share};
    }
    fill_ramp(colours_, context_.device, table);
}

void Camera::paint_cold_plate(Field& backdrop) {
    context_.device.shade(backdrop,
                          ColdPlate{.canvas = context_.canvas(),
                                    .ground = premultiplied(params_.backdrop),
                                    .cool = premultiplied(stops()[1].colour),
                                    .mottle = params_.unevenness,
                                    .grain = params_.grain,
                                    .key = hash(context_.seed, grain_stream, -1)},
                          {.dither = true});
}

void Camera::draw(Frame& frame, const Plate& plate, Headline& headline, float presence, const HiddenLine& hidden) {
    Device& device = context_.device;
    const bool is_glow = is_overlay(frame, context_);
    Stops ramp = stops();
    // A title has no warm plate behind it, so where hot letters would be lost on the background they take the ink.
    const bool is_lost =
        context_.title && context_.ground && context_.ground->contrast_with(colour_on(ramp, 0.8F)) < 3.0F;
    const bool is_inked = is_lost || is_branded(frame, context_, params_.ink, default_ink(context_));
    const float tint = params_.tint.value_or(is_inked ? 1.0F : 0.0F);
    if (is_glow) ramp[0].colour = rgb(luminance(params_.backdrop) < 0.2F ? 0x000000 : 0xFFFFFF);
    const bool suits_heat = contrast(params_.ink, ramp[5].colour) > contrast(params_.ink, ramp[2].colour);
    const std::optional<Title>& title = context_.title;
    const bool is_flame = tint >= 0.5F && (suits_heat || context_.one_hue);
    prepare_colours({ramp, is_glow, is_flame, is_glow && title.has_value()});
    Vec2 ground{mix(1.0F, is_flame ? 1.7F : 0.8F, tint), 0.0F};
    // Over footage the heat of a title's entrance passes, and leaves a rim round each letter until the exit.
    if (title && (is_glow || tint > 0.0F)) {
        const float passed =
            title->in == 0.0 ? 1.0F : smoothstep(0.5F, 1.25F, static_cast<float>(title->age / title->in));
        ground = mix(Vec2{std::min(ground.x, 1.2F), 0.0F}, {is_flame ? 0.36F : 0.5F, 0.8F},
                     passed * smoothstep(0.25F, 0.0F, title->left()));
    }
    const Field& letters = headline.sharp(frame.size(), context_);
    spot_.fit(device, {{1, 1}});
    hidden.shape ? device.reduce(spot_, plate.heat, Reduction::probe, hidden.at / frame.canvas) : device.clear(spot_);

    const float burn_radius = hidden.shape ? 0.85F * length(hidden.shape->ink.extent()) : 1.0F;
    exposure_.fit(device, {plate.grid(), 3, Format::float16});
    device.shade(exposure_, Expose{.heat = plate.heat,
                                   .halo = headline.halo,
                                   .blanket = headline.blanket,
                                   .spot = spot_,
                                   .canvas = frame.canvas,
                                   .burn = {hidden.at.x, hidden.at.y, 1.0F / (burn_radius * burn_radius)},
                                   .hidden_heat = params_.hidden_heat,
                                   .reveal_from = params_.reveal_from,
                                   .reveal_to = std::max(params_.reveal_to, params_.reveal_from + 0.01F),
                                   .boost = params_.letter_boost * presence,
                                   .glow = params_.glow,
                                   .gain = 1.0F + 0.35F * context_.pulse,
                                   .ground = ground});

    const float half_width = std::max(0.0014F, 1.3F * frame.pixel());
    frame.lay(Photograph{.exposure = exposure_,
                         .letters = letters,
                         .colours = colours_,
                         .isotherms = 0.16F * params_.isotherms * 0.0014F / half_width,
                         .line_scale = 1.0F / (half_width * plate.grid().extent().y),
                         .grain = 2.45F * params_.grain,  // the difference of two even chances has a sigma of 1 / 2.45
                         .ink = premultiplied(params_.ink),
                         .tint = tint,
                         .key = hash(context_.seed, grain_stream, context_.lap.beat(frame.time, sensor_rate))});
    if (hidden.shape) draw_hidden(frame, hidden);
}

void Camera::draw_hidden(Frame& frame, const HiddenLine& hidden) {
    const Rect ink = hidden.shape->ink.grown(2.0F * frame.pixel());
    const Size size{static_cast<int>(ink.width / frame.pixel()) + 1, static_cast<int>(ink.height / frame.pixel()) + 1};
    if (hidden_pixels_.fit(context_.device, {size, 1, Format::unorm8}) || hidden_in_pixels_ != hidden.shape) {
        const Vec2 extent = size.extent() * frame.pixel();
        hidden_pixels_.write(hidden.shape->draw({ink.x, ink.y, extent.x, extent.y}, size, {}).pixels);
        hidden_in_pixels_ = hidden.shape;
    }
    const Vec2 corner = hidden.at + ink.corner();
    frame.lay(PrintHidden{.line = hidden_pixels_,
                          .spot = spot_,
                          .shift = {-std::round(corner.x / frame.pixel()), -std::round(corner.y / frame.pixel())},
                          .hidden_heat = params_.hidden_heat,
                          .colour = premultiplied(mix(palette_.stops[2].colour, palette_.stops[3].colour, 0.7F))},
              Rect{corner.x, corner.y, ink.width, ink.height});
}

}  // namespace wm::thermal
