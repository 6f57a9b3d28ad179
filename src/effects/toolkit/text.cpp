#include "effects/toolkit/text.hpp"

#include <atomic>
#include <bit>
#include <utility>

#include "core/random.hpp"
#include "effects/toolkit/distance.hpp"
#include "effects/toolkit/hairlines.hpp"
#include "effects/toolkit/tints.hpp"
#include "typeset/piece.hpp"
#include "typeset/writing.hpp"

namespace wm {
namespace {

constexpr std::size_t most_fields = 10;
constexpr float tint_cells = 120'000.0F;

// Adds a glyph's bounds to the list's last rectangle, or to a new one, and returns that rectangle's index.
int extend(std::vector<Rect>& list, bool begins, Rect ink) {
    if (begins) list.emplace_back();
    list.back() = text::united(list.back(), ink);
    return static_cast<int>(list.size()) - 1;
}

}  // namespace

Text::Text(std::vector<ShapePtr> shapes) : blocks(std::move(shapes)), ink(shape().ink), em(shape().em) {
    static std::atomic<std::uint32_t> made = 0;
    id = ++made;
    for (const ShapePtr& block : blocks) {
        if (block != blocks.front()) ink = text::united(ink, block->ink);
        frame = text::united(frame, text::has_ink(block->frame) ? block->frame : block->ink);
        has_logo = has_logo || block->is_logo;
        em = std::min(em, block->em);
        const int count = static_cast<int>(block->clusters.size());
        for (int first = 0, end = 0; first < count; first = end) {
            while (end < count && block->clusters[end].line == block->clusters[first].line) ++end;
            list_line(*block, first, end);
        }
    }
}

void Text::list_line(const Shape& shape, int first, int end) {
    const TextLine& line = shape.lines[shape.clusters[first].line];
    bool begins_line = true;
    char32_t before = ' ';
    for (int step = first; step < end; ++step) {
        const int index = line.right_to_left ? first + end - 1 - step : step;
        const Cluster& cluster = shape.clusters[index];
        const char32_t code = text::has_ink(cluster.ink) ? text::first_code(cluster.text) : ' ';
        const char32_t last = std::exchange(before, code);
        if (code == ' ') continue;
        // Chinese and Japanese have no spaces, so each character counts as a word.
        const bool begins_word = last == ' ' || text::is_ideograph(code) || text::is_kana(code);
        const bool begins_letter =
            (!text::is_joined(code) || !text::is_joined(last)) && (begins_line || !cluster.touches_last);
        has_colours = has_colours || cluster.colour;
        has_pictures = has_pictures || cluster.is_picture;
        glyphs.push_back({&shape, index, cluster.ink, line.baseline,
                          extend(lines, std::exchange(begins_line, false), cluster.ink),
                          extend(words, begins_word, cluster.ink), extend(letters, begins_letter, cluster.ink)});
        for (const char byte : cluster.text) letters_hash = scramble(letters_hash + static_cast<unsigned char>(byte));
    }
}

Coverage Text::draw(Placement placement) const {
    Coverage whole{placement.size, std::vector<std::uint8_t>(placement.size.area())};
    for (const ShapePtr& block : blocks) {
        each_cell(*block, {}, placement,
                  [&](std::size_t at, std::uint8_t level) { whole.pixels[at] = std::max(whole.pixels[at], level); });
    }
    return whole;
}

std::vector<float> Text::distances(Placement placement) const {
    std::vector<float> values = signed_distances(draw(placement));
    for (float& value : values) value /= placement.cells_per_unit().y;
    return values;
}

const Field& Text::coverage(Device& device, Placement placement, bool keeps_hairlines) const {
    const auto [field, is_new] = field_for(keeps_hairlines ? Form::hairlines : Form::coverage, device, placement);
    if (is_new) field.write((keeps_hairlines ? with_hairlines_kept(draw(placement)) : draw(placement)).pixels);
    return field;
}

const Field& Text::distance(Device& device, Placement placement) const {
    const auto [field, is_new] = field_for(Form::distance, device, placement);
    if (is_new) field.write(distances(placement));
    return field;
}

const Field& Text::colour(Device& device, Placement placement, bool only_pictures) const {
    const auto [field, is_new] = field_for(only_pictures ? Form::pictures : Form::colour, device, placement);
    if (is_new) field.write(paint(placement, only_pictures).rgba);
    return field;
}

Tints Text::tints(Device& device) const {
    if (!has_colours) return {field_for(Form::tints, device, {{1, 1}, {0.0F, 0.0F, 1.0F, 1.0F}}).first};
    // The area comes from the shapes and not from `ink`, which a derived text may have moved.
    Rect area;
    for (const ShapePtr& block : blocks) area = text::united(area, block->ink.grown(0.3F * em));
    const Placement grid{grid_of(tint_cells, area.extent()), area};
    const auto [field, is_new] = field_for(Form::tints, device, grid);
    if (is_new) field.write(nearest_colours(paint(grid, false), draw(grid)));
    return {field, to_float4(area)};
}

// Glyphs are added up, so that joined ones meet with no seam. Each adds no more opacity than earlier ones have left.
Picture Text::paint(Placement placement, bool only_pictures) const {
    Picture picture = Picture::blank(placement.size);
    const auto add = [&](std::size_t at, std::array<float, 4> colour, float level) {
        const float share = std::min(level, (255.0F - picture.rgba[4 * at + 3]) / std::max(colour[3], 1e-3F));
        for (std::size_t channel = 0; channel < 4; ++channel)
            picture.rgba[4 * at + channel] += static_cast<std::uint8_t>(colour[channel] * share + 0.499F);
    };
    for (const Glyph& glyph : glyphs) {
        if (!glyph.is_picture()) {
            const auto own = std::bit_cast<std::array<float, 4>>(premultiplied(glyph.colour_or({0, 0, 0, 0})));
            if (only_pictures || own[3] == 0.0F) continue;
            each_cell(*glyph.shape, glyph.cluster, placement,
                      [&](std::size_t at, float level) { add(at, own, level); });
            continue;
        }
        const CellRange cells = placement.cells_under(glyph.ink.grown(1.0F / placement.cells_per_unit().y));
        if (cells.empty()) continue;
        const Picture piece = glyph.shape->paint(placement.part(cells).area, cells.size(), glyph.cluster);
        for (int y = cells.top, from = 0; y < cells.bottom; ++y) {
            for (int x = cells.left; x < cells.right; ++x, from += 4) {
                const auto level = [&](int channel) { return static_cast<float>(piece.rgba[from + channel]); };
                add(Size{placement.size.width, y}.area() + x, {level(0), level(1), level(2), level(3)}, 1.0F);
            }
        }
    }
    return picture;
}

std::pair<Field&, bool> Text::field_for(Form form, Device& device, Placement placement) const {
    const auto found = std::ranges::find_if(fields_, [&](const Kept& kept) {
        return kept.form == form && &kept.field.device() == &device &&
               Placement{kept.field.size(), kept.field.area()} == placement;
    });
    if (found != fields_.end()) {
        fields_.splice(fields_.begin(), fields_, found);
        return {found->field, false};
    }
    if (fields_.size() == most_fields) fields_.pop_back();
    const Format format = form == Form::distance ? Format::float16 : Format::unorm8;
    fields_.push_front({form, Field(device, {placement.size, form >= Form::colour ? 4 : 1, format})});
    fields_.front().field.cover(placement.area);
    return {fields_.front().field, true};
}

}  // namespace wm
