// Laid-out text, and the interface of whoever lays it out. All lengths are canvas units.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/colour.hpp"
#include "core/error.hpp"
#include "core/geometry.hpp"
#include "core/picture.hpp"
#include "core/span.hpp"

namespace wm {

enum class Align { left, centre, right };
enum class VerticalAlign { top, middle, bottom };

// How much of each pixel the text covers, 0 to 255, top row first.
struct Coverage {
    Size size;
    std::vector<std::uint8_t> pixels;
};

struct TextLine {
    Rect ink;
    float baseline = 0.0F;
    bool right_to_left = false;
};

// The smallest piece that can move on its own: a letter with its marks, a ligature or a joined emoji.
struct Cluster {
    std::string text;
    Rect ink;   // empty for a space
    Rect cell;  // a box as wide as its advance and as high as the line
    int line = 0;
    std::optional<Colour> colour{};  // its own colour, in place of the `ink` parameter
    std::size_t byte = 0;            // the offset at which it begins in the text
    bool starts_word = false;        // a line may break before it
    float size = 1.0F;               // as a multiple of the shape's em
    bool is_picture = false;         // an emoji or a part of a logo in its own colours; `colour` is their mean
    bool touches_last = false;       // it is a slice of the same part of a logo as the one before
};

class Shape {
  public:
    virtual ~Shape() = default;

    // Draws `area` of the canvas, stretched over `pixels`, unhinted. With a cluster's index, draws that one alone.
    virtual Coverage draw(Rect area, Size pixels, std::optional<int> cluster) const = 0;

    // The same for a cluster that is a picture, in its colours.
    virtual Picture paint(Rect /*area*/, Size pixels, int /*cluster*/) const { return Picture::blank(pixels); }

    Rect ink;    // the bounding box of everything drawn
    Rect frame;  // the rectangle that a panel is fitted to; empty if that is `ink`
    bool is_logo = false;
    std::vector<std::shared_ptr<const Shape>> parts;  // the shapes that it was composed of, if whole and unmoved
    float em = 0.0F;                                  // the font size that was used
    bool shrunk = false;                              // the size asked for would not fit the box
    std::vector<TextLine> lines;                      // from the top; blank ones are left out
    std::vector<Cluster> clusters;                    // line by line, left to right
    std::string missing;                              // the characters that no font has, each once
    bool in_other_fonts = false;                      // it has letters, and all of them come from fallback fonts
};

struct TextStyle {
    // A family, with a style if wanted ("Manrope Bold Italic"), or a font file. The families that come with the product
    // are listed in platform/text/bundled_fonts.hpp.
    std::string font;
    std::optional<int> weight{};  // 100 to 1000; none takes the style's or the file's own
    float tracking = 0.0F;        // ems between letters
    float line_height = 1.1F;     // ems between baselines
    Align align = Align::centre;
    std::optional<bool> italic{};  // none takes the font's own
};

// The text ends up inside the box, and is aligned by its ink.
struct TextRequest {
    std::string text;  // plain UTF-8; "\n" breaks a line
    TextStyle style;
    Rect box;
    VerticalAlign valign = VerticalAlign::middle;
    // The font size. With none, the largest that fits is used. Lines are balanced and break between words, and a word
    // is broken only where it would otherwise be tiny.
    std::optional<float> em{};
    std::vector<Span> spans{};  // empty, or spans that cover all the text
    // Lines count as high as the font's usual letters, whatever their own ink, so that any text has the same baseline.
    bool by_metrics = false;
    Vec2 padding{};            // the margin to leave on each side within the box, in ems
    bool own_colours = false;  // emoji keep their colours; otherwise they are in one ink, with their details as holes
};

class Typesetter {
  public:
    virtual ~Typesetter() = default;

    // The shape must not outlive the typesetter. Fails only where the font cannot be used.
    virtual Result<std::shared_ptr<const Shape>> set(const TextRequest& request) = 0;

    virtual std::string in_capitals(const std::string& text) = 0;

    // Warnings for the user, such as a bundled font that is not installed. Each is returned only once.
    virtual std::vector<std::string> take_warnings() = 0;
};

}  // namespace wm
