// The camera's read-out: a crosshair at the probe, and a panel with its reading and the scale.
#include "effects/thermal/story.hpp"
#include "effects/toolkit/readout.hpp"

namespace wm::thermal {
namespace {

// WCAG asks for a contrast ratio of 4.5. The excess allows for what shows through the panel.
constexpr float least_contrast = 7.0F;

Colour ground_for(Colour ink, Colour backdrop) {
    if (contrast(ink, backdrop) >= least_contrast) return backdrop;
    return contrast(ink, rgb(0x000000)) > contrast(ink, rgb(0xFFFFFF)) ? rgb(0x000000) : rgb(0xFFFFFF);
}

void draw_crosshair(Frame& frame, Vec2 at, float em, Colour ink, Colour ground) {
    const float thick = std::max(0.07F * em, frame.pixel());
    for (const auto& [colour, rim] : {std::pair{faded(ground, 0.55F), thick}, std::pair{ink, 0.0F}}) {
        for (const float start : {-0.95F * em, 0.3F * em}) {
            frame.panel(Rect{at.x + start, at.y - thick / 2.0F, 0.65F * em, thick}.grown(rim), 0.0F, colour);
            frame.panel(Rect{at.x - thick / 2.0F, at.y + start, thick, 0.65F * em}.grown(rim), 0.0F, colour);
        }
    }
}

}  // namespace

void draw_hud(const Canvas& c, const Params& params, const Field& ramp, ThermalGauge gauge,
              std::optional<Vec2> crosshair) {
    const float em = 0.8F * c.frame.small_print();
    // The HUD fades in and out with a title, whose first and last frames are empty.
    const float opacity = smoothstep(0.0F, 0.25F, c.progress.arrived()) * smoothstep(1.0F, 0.75F, c.progress.left());
    const Colour ink{params.ink.red, params.ink.green, params.ink.blue, opacity};
    const Colour ground = faded(ground_for(ink, params.backdrop), opacity);
    if (crosshair) draw_crosshair(c.frame, *crosshair, em, ink, ground);

    // If either end of the scale is not a whole number, both show tenths. Otherwise a reading could seem to pass an
    // end.
    const auto decimals_of = [](float celsius) { return celsius == std::round(celsius) ? 0 : 1; };
    const int decimals = std::max(decimals_of(params.ambient_celsius), decimals_of(params.peak_celsius));
    const auto scale = [&](Rect bar) {
        c.over(ScaleBar{ramp, to_float4(bar), premultiplied(params.backdrop), opacity}, bar);
    };
    const auto figures = [&](std::string_view text, Vec2 at, Align align = Align::left, float size = 1.0F) {
        c.frame.label({text, Label::Face::figures, at, size * em, ink, align, VerticalAlign::bottom, 1.0F, true});
    };
    // A terminal's block characters cannot draw a fine frame, so there the HUD is a single line.
    if (c.character_cells && c.frame.small_print() < 9.0F * c.pixel()) {
        const Vec2 cell = c.extent / c.character_cells->extent();
        const Rect bar{20.0F * cell.x, 1.0F - 0.99F * cell.y, 16.0F * cell.x, 0.99F * cell.y};
        c.frame.panel({0.0F, bar.y, 43.0F * cell.x, cell.y}, 0.0F, ground);
        scale(bar);
        Readout line;
        line.add(params.celsius(gauge.heat), 1, 6).add(gauge.is_probe ? "°C SPOT" : "°C MAX ");
        figures(line.add(params.ambient_celsius, decimals, 5).add("°"), {0.0F, 1.0F});
        figures(Readout().add(params.peak_celsius, decimals).add("°"), {bar.right() + cell.x, 1.0F});
        return;
    }

    const Rect panel{1.5F * em, 1.0F - 8.5F * em, 17.0F * em, 7.0F * em};
    const Rect inner = panel.grown(-em);
    const Rect bar{inner.x, inner.y + 2.9F * em, inner.width, 0.6F * em};
    c.frame.panel(panel.grown(c.pixel()), 0.45F * em, faded(ink, 0.22F));
    c.frame.panel(panel, 0.4F * em, faded(ground, 0.94F));
    scale(bar);
    const float x = bar.x + bar.width * std::min(gauge.heat, 1.0F);
    c.frame.panel({x - 0.12F * em, bar.y - 0.5F * em, 0.24F * em, 0.42F * em}, 0.1F * em,
                  faded(params.accent, opacity));

    const float baseline = inner.y + 1.7F * em;
    figures(Readout().add(params.celsius(gauge.heat), 1).add("°C"), {inner.x, baseline}, Align::left, 2.1F);
    figures(gauge.is_probe ? "SPOT" : "MAX", {inner.right(), baseline}, Align::right);
    figures(Readout().add(params.ambient_celsius, decimals).add("°"), {inner.x, inner.bottom()});
    figures(Readout().add(params.peak_celsius, decimals).add("°"), {inner.right(), inner.bottom()}, Align::right);
}

}  // namespace wm::thermal
