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
    // Places in the text's lists. In a script whose letters join, all the glyphs of a word are one letter.
    int line = 0;
    int word = 0;
    int letter = 0;

    Colour colour_or(Colour usual) const { return shape->clusters[cluster].colour.value_or(usual); }
    std::optional<Vec2> spoken() const { return shape->clusters[cluster].spoken; }
};

// A story that lays text out in its own way may derive from it, to keep what it has decided.
class Text {
  public:
    // Several blocks are several passages that show at once.
    explicit Text(std::vector<ShapePtr> shapes);
    Text(const Text&) = delete;

    const Shape& shape() const { return *blocks.front(); }

    // How much of each cell the text covers.
    Coverage draw(Placement placement) const;
    // In canvas units, from each cell to the nearest edge: positive inside the ink and negative outside.
    std::vector<float> distances(Placement placement) const;

    // The same as fields, which are kept for the next call. With `keeps_hairlines`, no stroke is fainter than one that
    // is a cell wide.
    const Field& coverage(Device& device, Placement placement, bool keeps_hairlines = false) const;
    const Field& distance(Device& device, Placement placement) const;
    // A premultiplied picture. Glyphs that have no colour of their own are `usual`.
    const Field& colour(Device& device, Placement placement, Colour usual) const;
    // Frees those fields.
    void forget() const { fields_.clear(); }

    std::vector<ShapePtr> blocks;
    Rect ink;
    float em = 0.0F;            // the smallest block's
    std::vector<Glyph> glyphs;  // in reading order
    // The ink of each, in reading order.
    std::vector<Rect> lines;
    std::vector<Rect> words;
    std::vector<Rect> letters;
    std::uint32_t letters_hash = 0;  // the same wherever and however the same letters are set
    std::uint32_t id = 0;            // no other Text has it

  private:
    enum class Form : std::uint8_t { coverage, hairlines, distance, colour };
    struct Kept {
        Form form;
        Colour usual;
        Field field;
    };

    void list_line(const Shape& shape, int first, int end);
    // Says whether the field is new, and so has to be filled.
    std::pair<Field&, bool> field_for(Form form, Device& device, Placement placement, Colour usual = {}) const;

    mutable std::list<Kept> fields_;  // the latest first
};

using TextPtr = std::shared_ptr<const Text>;

}  // namespace wm
