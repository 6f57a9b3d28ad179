// One picture being put together: the background, the clips over it, and labels over all. Effects use a Canvas.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "effects/toolkit/glyph_grid.hpp"
#include "effects/toolkit/ground.hpp"
#include "effects/toolkit/text.hpp"

namespace wm {

// Small real text, which the compositor draws.
struct Label {
    enum class Face : std::uint8_t {
        words,    // wrapped to `width`, and aligned by its ink
        figures,  // one monospace line, drawn a character at a time so that it is cheap to change in every frame
    };

    std::string_view text;
    Face face = Face::words;
    Vec2 at;  // the point that `align` and `valign` refer to
    float em = 0.02F;
    Colour colour;
    Align align = Align::centre;
    VerticalAlign valign = VerticalAlign::middle;
    float width = 1.0F;
    bool is_on_panel = false;  // the effect has put a panel under it; otherwise one is added if the ground needs it
};

// The width of one character of a label's `figures` face, in ems.
inline constexpr float figure_advance = 0.6F;

// What lies behind the clips.
struct Backdrop {
    Field pixels;                 // premultiplied unorm8: the size of the frame, or one cell where it is plain
    std::optional<float4> plain;  // its colour, where it is one colour or clear
    std::uint32_t edition = 0;    // changes whenever the backdrop's pixels do
};

// A picture of the whole canvas that is drawn apart from the frame. It is clear outside `used`.
struct Offscreen {
    Field pixels;
    CellRange used;
};

class Frame {
  public:
    // Starts a frame. Give `rows` if the labels will be printed on a screen of characters with that many rows.
    void begin(Field& target, Vec2 extent, std::optional<int> rows);

    Placement pixels() const { return {target_->size(), target_->area()}; }
    // The size of one pixel, in canvas units.
    float pixel() const { return 1.0F / target_->size().extent().y; }
    // The size of small print: it follows the frame's shorter side, but stays legible in a small frame.
    float small_print() const;

    // Returns the field to draw over, within `region` or anywhere. The backdrop is drawn only at the first such call,
    // so that the cpu device can fuse it with the pass that follows.
    Field& target(CellRange region);
    Field& target() { return target(all_of(target_->size())); }
    // Returns the field for a pass that replaces every pixel, and so skips drawing the backdrop.
    Field& target_to_cover();
    // Sends the passes of `draw` to another picture instead.
    template <typename Draw>
    void divert(Offscreen& offscreen, const Draw& draw) {
        const std::tuple own(std::exchange(target_, &offscreen.pixels), std::exchange(used_, &offscreen.used),
                             std::exchange(has_backdrop_, true));
        draw();
        std::tie(target_, used_, has_backdrop_) = own;
    }
    // Whether the frame is still empty, without even its backdrop. An effect may then draw both in one pass.
    bool is_untouched() const { return !has_backdrop_; }

    void panel(Rect area, float corner_radius, Colour colour);
    // Adds a label, and copies its text.
    void label(const Label& label);
    std::span<const Label> labels() const { return std::span(labels_).first(label_count_); }
    std::span<Label> labels() { return std::span(labels_).first(label_count_); }

    // Adds the text's shapes to `words`.
    void show_words(const Text& text);

    Backdrop backdrop;
    // What labels must be legible on. An effect that covers the user's background updates it to match.
    std::optional<Ground> label_ground;
    std::optional<GlyphGrid> grid;
    std::vector<ShapePtr> words;  // the shapes in the picture, so that a screen of characters can print small ones

  private:
    static constexpr std::size_t most_labels = 32;

    Field* target_ = nullptr;
    CellRange* used_ = nullptr;  // while diverted, the cells of the offscreen picture that have been drawn on
    std::optional<int> rows_;
    bool has_backdrop_ = false;
    std::array<Label, most_labels> labels_;
    std::array<std::string, most_labels> label_texts_;
    std::size_t label_count_ = 0;
};

}  // namespace wm
