// One picture being drawn: the background, the effect's layers over it, then a glyph grid, and labels over all.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "core/shape.hpp"
#include "device/device.hpp"
#include "effects/toolkit/glyph_grid.hpp"
#include "effects/toolkit/ground.hpp"

namespace wm {

// Small real text, which the stage draws.
struct Label {
    enum class Face : std::uint8_t {
        words,    // wrapped to `width`, and aligned by its ink
        figures,  // one line of monospace, a character at a time, so that it can change every frame for free
    };

    std::string_view text;  // must last until the effect next draws
    Face face = Face::words;
    Vec2 at;  // the point that `align` and `valign` refer to
    float em = 0.02F;
    Colour colour;
    Align align = Align::centre;
    VerticalAlign valign = VerticalAlign::middle;
    float width = 1.0F;
    bool is_on_panel = false;  // of the effect's own; otherwise the stage lays one where the background needs it
};

// Of a figure, in ems.
inline constexpr float figure_advance = 0.6F;

// What lies behind the effect.
struct Backdrop {
    Field pixels;                 // premultiplied unorm8: the size of the frame, or one cell where it is plain
    std::optional<float4> plain;  // its colour, where it is one colour or clear
    bool is_effects_own = false;
    std::uint64_t edition = 0;  // changes when it does
};

class Frame {
  public:
    Frame(Field& target, const Backdrop& behind, Vec2 extent, double seconds, float ticks_behind)
        : backdrop(behind), canvas(extent), time(seconds), lag(ticks_behind), target_(target) {}

    const Backdrop& backdrop;
    const Vec2 canvas;
    const double time;
    const float lag;        // how far `time` is behind the state, in ticks, 0 to 1: draw moving things that far back
    float text_row = 0.0F;  // the height of a row, where the labels go to a screen of characters
    // The effect says here which text its picture shows, so that such a screen can print what is too small for pixels.
    std::span<const std::shared_ptr<const Shape>> words{};
    std::optional<Ground> label_ground{};  // an effect that covers the user's background says what it leaves

    Size size() const { return target_.size(); }
    // In canvas units.
    float pixel() const { return 1.0F / size().extent().y; }

    // Lays a kernel's premultiplied colour over the picture so far. Record passes of other sizes first, so that the
    // cpu device can finish each band of the frame at one visit.
    template <typename Call>
    void lay(const Call& call, std::optional<Rect> area = {}) {
        lay_backdrop();
        ShadeOptions options{.blend = Blend::over, .dither = true};
        if (area) options.region = cells_under(*area, canvas, size());
        target_.device().shade(target_, call, options);
    }

    // The same for a kernel that is opaque everywhere, which spares laying the backdrop and blending.
    template <typename Call>
    void cover(const Call& call) {
        has_backdrop_ = true;
        target_.device().shade(target_, call, {.dither = true});
    }

    // Begins the picture with the effect's own treatment of the backdrop: unorm8, and the size of the frame.
    void replace_backdrop(const Field& pixels);
    void lay_panel(Rect area, float corner_radius, Colour colour);
    void label(const Label& label);
    // A frame has at most one.
    void show_grid(const GlyphGrid& grid) { grid_ = grid; }

    // For the stage.
    void lay_backdrop();
    const std::optional<GlyphGrid>& grid() const { return grid_; }
    std::span<const Label> labels() const { return std::span(labels_).first(label_count_); }

  private:
    Field& target_;
    bool has_backdrop_ = false;
    std::optional<GlyphGrid> grid_;
    std::array<Label, 32> labels_;
    std::size_t label_count_ = 0;
};

}  // namespace wm
