// The camera's read-out: a crosshair at the probe, and a panel with its reading and the scale.
#include "effects/thermal/camera.hpp"
#include "effects/thermal/kernels.hpp"

namespace wm::thermal {
namespace {

// WCAG asks 4.5; the rest allows for what shows through the panel.
constexpr float least_contrast = 7.0F;

Colour ground_for(Colour ink, Colour backdrop) {
    if (contrast(ink, backdrop) >= least_contrast) return backdrop;
    return contrast(ink, rgb(0x000000)) > contrast(ink, rgb(0xFFFFFF)) ? rgb(0x000000) : rgb(0xFFFFFF);
}

void draw_crosshair(Frame& frame, Vec2 at, float em, Colour ink, Colour ground) {
    const float thick = std::max(0.07F * em, frame.pixel());
    for (const auto& [colour, rim] : {std::pair{faded(ground, 0.55F), thick}, std::pair{ink, 0.0F}}) {
        for (const float start : {-0.95F * em, 0.3F * em}) {
            frame.lay_panel(Rect{at.x + start, at.y - thick / 2.0F, 0.65F * em, thick}.grown(rim), 0.0F, colour);
            frame.lay_panel(Rect{at.x - thick / 2.0F, at.y + start, thick, 0.65F * em}.grown(rim), 0.0F, colour);
        }
    }
}

}  // namespace

void Camera::draw_hud(Frame& frame, const Gauges& gauges, std::optional<Vec2> pointer) {
    const float em = 0.8F * small_print(frame);
    const Colour ink{params_.ink.red, params_.ink.green, params_.ink.blue};
    const Colour ground = ground_for(ink, params_.backdrop);
    if (pointer) draw_crosshair(frame, *pointer, em, ink, ground);

    // With no pointer it follows the hottest place, as a camera does.
    const float heat = gauges.probe.value_or(gauges.peak);
    const float top = std::max(params_.heat_limit, 1.0F);
    // Block characters can draw no fine frame, so there it is one line.
    if (context_.screen() != nullptr && frame.text_row < 9.0F * frame.pixel()) {
        const Vec2 cell = frame.canvas / context_.screen()->size().extent();
        const Rect bar{20.0F * cell.x, 1.0F - 0.99F * cell.y, 16.0F * cell.x, 0.99F * cell.y};
        frame.lay_panel({0.0F, bar.y, 43.0F * cell.x, cell.y}, 0.0F, ground);
        frame.lay(ScaleBar{colours_, Vec2{bar.x, bar.right()} / frame.pixel(), top, premultiplied(params_.backdrop)},
                  bar);
        readouts_[0].clear().add(params_.celsius(heat), 1, 6).add(gauges.probe ? "°C SPOT" : "°C MAX ");
        readouts_[0].add(params_.ambient_celsius, 0, 5).add("°");
        readouts_[1].clear().add(params_.celsius(top)).add("°");
        for (const int index : {0, 1}) {
            frame.label({readouts_[index].text(),
                         Label::Face::figures,
                         {index == 0 ? 0.0F : bar.right() + cell.x, 1.0F},
                         em,
                         ink,
                         Align::left,
                         VerticalAlign::bottom});
        }
        return;
    }

    const Rect panel{1.5F * em, 1.0F - 8.5F * em, 17.0F * em, 7.0F * em};
    const Rect inner = panel.grown(-em);
    frame.lay_panel(panel.grown(frame.pixel()), 0.45F * em, faded(ink, 0.22F));
    frame.lay_panel(panel, 0.4F * em, faded(ground, 0.94F));

    const Rect bar{inner.x, inner.y + 2.9F * em, inner.width, 0.6F * em};
    frame.lay(ScaleBar{.colours = colours_,
                       .ends = Vec2{bar.x, bar.right()} / frame.pixel(),
                       .top = top,
                       .ground = premultiplied(params_.backdrop)},
              bar);
    const float x = bar.x + bar.width * std::min(heat / top, 1.0F);
    frame.lay_panel({x - 0.12F * em, bar.y - 0.5F * em, 0.24F * em, 0.42F * em}, 0.1F * em, params_.accent);

    const auto figures = [&](std::string_view text, Vec2 at, float size, Align align, VerticalAlign valign) {
        frame.label({text, Label::Face::figures, at, size * em, ink, align, valign, 1.0F, true});
    };
    const float baseline = inner.y + 1.7F * em;
    figures(readouts_[0].clear().add(params_.celsius(heat), 1).add("°C").text(), {inner.x, baseline}, 2.1F, Align::left,
            VerticalAlign::bottom);
    figures(gauges.probe ? "SPOT" : "MAX", {inner.right(), baseline}, 1.0F, Align::right, VerticalAlign::bottom);
    figures(readouts_[1].clear().add(params_.ambient_celsius).add("°").text(), {inner.x, inner.bottom()}, 1.0F,
            Align::left, VerticalAlign::bottom);
    figures(readouts_[2].clear().add(params_.celsius(top)).add("°").text(), {inner.right(), inner.bottom()}, 1.0F,
            Align::right, VerticalAlign::bottom);
}

}  // namespace wm::thermal
