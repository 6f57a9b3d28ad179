// A clip's words or logo, laid out, in each of the forms that effects need. Lengths are canvas units.
#pragma once

#include <list>
#include <memory>
#include <optional>
#include <vector>

#include "core/shape.hpp"
#include "device/device.hpp"

namespace wm {

using ShapePtr = std::shared_ptr<const Shape>;

// A cluster that has ink: a letter with its marks, a ligature, an emoji, or a whole logo.
struct Glyph {
    const Shape* shape = nullptr;
    int cluster = 0;
    Rect ink;
    float baseline = 0.0F;
    // Indices into the text's lists. In a script whose letters join, all the glyphs of a word are one letter.
    int line = 0;
    int word = 0;
    int letter = 0;

    Colour colour_or(Colour usual) const { return shape->clusters[cluster].colour.value_or(usual); }
    bool is_picture() const { return shape->clusters[cluster].is_picture; }
};

// Draws a shape, or one cluster, on the cells under its ink, and calls visit(cell, coverage) for each of them.
template <typename Visit>
void each_cell(const Shape& shape, std::optional<int> cluster, Placement placement, const Visit& visit) {
    const Rect ink = cluster ? shape.clusters[*cluster].ink : shape.ink;
    const CellRange cells = placement.cells_under(ink.grown(1.0F / placement.cells_per_unit().y));
    if (cells.empty()) return;
    const Coverage piece = shape.draw(placement.part(cells).area, cells.size(), cluster);
    auto level = piece.pixels.begin();
    for (int y = cells.top; y < cells.bottom; ++y) {
        const std::size_t row = static_cast<std::size_t>(y) * placement.size.width;
        for (int x = cells.left; x < cells.right; ++x) visit(row + x, *level++);
    }
}

// The colours that letters have of their own, for tint_at() in clip.glsl.
struct Tints {
    const Field& table;
    float4 area{};  // all zeros if no letter has a colour of its own
};

// A story that lays text out in its own way may derive from Text, to store the details of its layout.
class Text {
  public:
    // Each shape is one block. A text has several blocks when several passages show at once.
    explicit Text(std::vector<ShapePtr> shapes);
    Text(const Text&) = delete;

    const Shape& shape() const { return *blocks.front(); }

    // How much of each cell the text covers.
    Coverage draw(Placement placement) const;
    // In canvas units, from each cell to the nearest edge: positive inside the ink and negative outside.
    std::vector<float> distances(Placement placement) const;

    // The results of draw() and distances() as fields, which are cached for the next call. With `keeps_hairlines`, no
    // stroke is fainter than one that is a cell wide.
    const Field& coverage(Device& device, Placement placement, bool keeps_hairlines = false) const;
    const Field& distance(Device& device, Placement placement) const;
    // A premultiplied picture of the glyphs that have colours of their own, or only of the logos and emoji among them.
    const Field& colour(Device& device, Placement placement, bool only_pictures = false) const;
    Tints tints(Device& device) const;
    // Frees the cached fields.
    void forget() const { fields_.clear(); }

    std::vector<ShapePtr> blocks;
    Rect ink;
    Rect frame;  // the rectangle that a panel is fitted to
    bool has_logo = false;
    bool has_colours = false;   // some glyph has a colour of its own
    bool has_pictures = false;  // some glyph is an emoji or a logo in its own colours
    float em = 0.0F;            // the font size of the smallest block
    std::vector<Glyph> glyphs;  // in reading order
    // The bounds of each line, word and letter, in reading order.
    std::vector<Rect> lines;
    std::vector<Rect> words;
    std::vector<Rect> letters;
    std::uint32_t letters_hash = 0;  // the same wherever and however the same letters are set
    std::uint32_t id = 0;            // no other Text has it

  private:
    enum class Form : std::uint8_t { coverage, hairlines, distance, colour, pictures, tints };
    struct Kept {
        Form form;
        Field field;
    };

    void list_line(const Shape& shape, int first, int end);
    Picture paint(Placement placement, bool only_pictures) const;
    // Finds or makes a cached field, and says whether it is new and so has to be filled.
    std::pair<Field&, bool> field_for(Form form, Device& device, Placement placement) const;

    mutable std::list<Kept> fields_;  // the most recently used first
};

using TextPtr = std::shared_ptr<const Text>;

}  // namespace wm
