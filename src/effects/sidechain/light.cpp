#include "effects/sidechain/light.hpp"

#include "core/random.hpp"
#include "effects/sidechain/kernels.hpp"
#include "effects/sidechain/performance.hpp"
#include "effects/toolkit/shades.hpp"
#include "effects/toolkit/timing.hpp"

namespace wm::sidechain {
namespace {

constexpr std::uint32_t cloud_stream = 3;
constexpr std::uint32_t grain_stream = 4;
constexpr double film_rate = 24.0;  // new grain this many times a second
constexpr float cloud_cells = 480.0F * 270.0F;
constexpr float smoke_cells = 96.0F * 54.0F;
constexpr std::size_t most_meters = 24;

}  // namespace

Colour Light::cool() const {
    if (params_.cool_colour) return *params_.cool_colour;
    if (context_.one_hue) return mix(params_.ink, rgb(0xFFFFFF), 0.45F);
    // The usual red has blue for its opposite. A brand's colour has a shade of itself, well apart in lightness.
    const Oklch accent = to_oklch(params_.accent);
    const bool is_usual_hue = std::abs(accent.hue - to_oklch(usual_accent).hue) < 1.0F;
    const Colour cool = is_usual_hue
                            ? rgb(0x2F7BFF)
                            : shade_of(params_.accent, accent.lightness + (accent.lightness < 0.7F ? 0.22F : -0.25F));
    return context_.ground ? context_.ground->legible_accent(cool, params_.ink) : cool;
}

void Light::paint_room(Field& backdrop) {
    Device& device = context_.device;
    Field clouds(device, {grid_of(cloud_cells, context_.canvas()), 2, Format::float16});
    device.shade(clouds, BankClouds{.canvas = context_.canvas(), .key = hash(context_.seed, cloud_stream)});
    device.shade(backdrop,
                 PaintRoom{.clouds = clouds,
                           .ground = to_float3(params_.backdrop),
                           .warm = to_float3(params_.accent),
                           .cool = to_float3(cool()),
                           .haze = 0.17F * params_.haze,
                           .vignette = params_.vignette,
                           .grain = params_.grain,
                           .key = hash(context_.seed, grain_stream, -1)},
                 {.dither = true});
}

void Light::cloud(const Frame& frame, const Field& glow) {
    Device& device = context_.device;
    smoke_.fit(device, {grid_of(smoke_cells, frame.canvas), 1, Format::float16});
    device.shade(smoke_, DriftSmoke{.scale = frame.canvas * 3.0F,
                                    .scroll = context_.lap.scrolled(frame.time, {-0.16F, 0.1F}),
                                    .key = hash(context_.seed, cloud_stream, 1)});
    glow_.fit(device, glow.spec());
    device.shade(glow_, CloudGlow{.glow = glow, .smoke = smoke_, .amount = 0.7F * std::min(params_.haze, 1.5F)});
}

void Light::draw(Frame& frame, const Figure& showing, const Bearing& bearing, const Figure* leaving) {
    Device& device = context_.device;
    const ShapePtr& shape = showing.rigging().shape;
    const bool has_title = std::max(bearing.wipe_at(shape->ink.x), bearing.wipe_at(shape->ink.right())) > 0.0F;
    if (has_title && (title_shape_ != shape || title_.size() != frame.size())) {
        fill_with_text(title_, device, *shape, frame.canvas, frame.size());
        title_shape_ = shape;
    }

    // By the frame and the box and not by the passage, so that it does not jump when the passage changes.
    const Rect box = params_.box.scaled(frame.canvas);
    Field& shed =
        bloom_.open(device, frame.size(), 2, std::clamp(0.008F * std::sqrt(box.width * box.height), 0.003F, 0.02F));
    if (leaving != nullptr) leaving->draw_glow(frame, shed);
    showing.draw_glow(frame, shed);
    // Dark letters would only smudge the footage round them.
    const float glow = params_.glow * (bearing.is_title ? smoothstep(0.0F, 0.5F, luminance(params_.ink)) : 1.0F);
    cloud(frame, bloom_.spread(0.26F * glow, 0.17F * glow));

    sharp_.fit(device, {frame.size(), 2, Format::float16, Lifetime::transient});
    device.clear(sharp_);
    if (has_title) {
        device.shade(
            sharp_,
            PrintTitle{
                .letters = title_, .width = frame.canvas.x, .wipe = bearing.wipe, .opacity = 1.0F - bearing.burst},
            {.region = cells_under(shape->ink.grown(frame.pixel()), frame.canvas, frame.size())});
    }
    if (leaving != nullptr) leaving->draw(frame, sharp_);
    showing.draw(frame, sharp_);
    frame.lay(Develop{.sharp = sharp_,
                      .glow = glow_,
                      .ink = to_float3(params_.ink),
                      .warm = to_float3(params_.accent),
                      .cool = to_float3(cool()),
                      .both = to_float3(mix(params_.ink, cool(), 0.22F)),
                      .glare = params_.glare,
                      .grain = 8.0F * params_.grain,
                      .key = hash(context_.seed, grain_stream, context_.lap.beat(frame.time, film_rate))});
}

void Light::draw_hud(Frame& frame, std::span<const Node> nodes, std::int64_t kicks) {
    const float em = 0.85F * small_print(frame);
    const std::size_t meters = std::min(nodes.size(), most_meters);
    for (std::size_t meter = 0; meter < meters; ++meter) {
        const Node& node = nodes[meter * nodes.size() / meters];
        const Rect slot{(1.7F + 0.65F * static_cast<float>(meter)) * em, 1.0F - 5.2F * em, 0.4F * em, 2.0F * em};
        frame.lay_panel(slot, 0.08F * em, faded(params_.ink, 0.16F));
        // From the top, as a compressor shows the gain that it takes away.
        const float height = mix(0.2F * em, slot.height, mix(node.pulse, node.last_pulse, frame.lag));
        frame.lay_panel({slot.x, slot.y, slot.width, height}, 0.08F * em, params_.accent);
    }
    readout_.clear().add(60.0 * tempo_of(params_, context_)).add(" BPM  KICKS ").add(static_cast<double>(kicks));
    show_figures(frame, readout_.text(), faded(params_.ink, 0.8F));
}

}  // namespace wm::sidechain
