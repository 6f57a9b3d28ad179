#include "player/grid_painter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "effects/toolkit/hairlines.hpp"

namespace wm {
namespace {

constexpr float cap_middle = 0.35F;          // ems above the baseline
constexpr float widest_glyph = 0.66F;        // ems of ink
constexpr float least_stroke = 0.6F;         // pixels
constexpr int room_for_inscriptions = 1024;  // rows of the atlas; past them it is emptied

// A blurred glyph loses nothing by being enlarged, and the cost of blurring it grows as the cube of its size.
float em_of(const GlyphSize& size, float usual) {
    constexpr float largest_blurred = 48.0F;  // pixels
    return size.blur > 0.0F ? std::min(usual * size.scale, largest_blurred) : usual * size.scale;
}

Vec2 rounded(Vec2 at) { return {std::round(at.x), std::round(at.y)}; }

void put(float* values, float4 four) { std::ranges::copy(std::array{four.x, four.y, four.z, four.w}, values); }

// The mean over a disc round each pixel. The disc is summed row by row, from running totals along the rows.
Coverage defocused(const Coverage& sharp, float radius) {
    const int width = sharp.size.width;
    const int height = sharp.size.height;
    const int reach = static_cast<int>(radius);
    std::vector<float> sums(sharp.pixels.size());
    std::vector<float> totals(width + 1);
    const auto total_at = [&](float x) {
        const float within = std::clamp(x, 0.0F, static_cast<float>(width) - 1e-3F);
        const auto whole = static_cast<std::size_t>(within);
        return mix(totals[whole], totals[whole + 1], within - static_cast<float>(whole));
    };
    const auto half_chord = [&](int down) { return std::sqrt(radius * radius - static_cast<float>(down * down)); };
    for (int y = 0; y < height; ++y) {
        const auto row = std::span(sharp.pixels).subspan(Size{width, y}.area(), width);
        std::inclusive_scan(row.begin(), row.end(), totals.begin() + 1, std::plus(), 0.0F);
        for (int to = std::max(y - reach, 0); to <= std::min(y + reach, height - 1); ++to) {
            const float half = half_chord(to - y);
            for (int x = 0; x < width; ++x) {
                const float middle = static_cast<float>(x) + 0.5F;
                sums[to * width + x] += total_at(middle + half) - total_at(middle - half);
            }
        }
    }
    float area = 0.0F;
    for (int down = -reach; down <= reach; ++down) area += 2.0F * half_chord(down);
    Coverage soft{sharp.size, std::vector<std::uint8_t>(sums.size())};
    std::ranges::transform(sums, soft.pixels.begin(),
                           [&](float sum) { return static_cast<std::uint8_t>(std::lround(sum / area)); });
    return soft;
}

}  // namespace

void GridPainter::draw(const GlyphGrid& grid, const Canvas& canvas, Typesetter& typesetter) {
    Device& device = canvas.device;
    const bool new_set = *grid.set != set_;
    if (new_set) set_glyphs(*grid.set, typesetter);
    const bool crowded = atlas_.size().height > 2 * bare_atlas_height_ + room_for_inscriptions &&
                         shapes_.size() > grid.inscriptions.size();
    if (new_set || crowded || canvas.pixels().size != pixels_ || grid.cells->size() != grid_) {
        pixels_ = canvas.pixels().size;
        grid_ = grid.cells->size();
        fill_atlas(device);
    }

    list_letters(grid.inscriptions, device);
    grid.paint(canvas, {atlas_.field(device), pieces_, em_, letters_});
}

void GridPainter::set_glyphs(const GlyphSet& set, Typesetter& typesetter) {
    set_ = set;
    glyphs_.clear();
    for (std::size_t size = 0; size < set.sizes.size(); ++size) {
        const std::optional<int> weight = set.sizes[size].weight;
        for (const std::string& glyph : set.glyphs) {
            if (size > 0 && weight == set.sizes[size - 1].weight) {
                glyphs_.push_back(glyphs_[glyphs_.size() - set.glyphs.size()]);
                continue;
            }
            const auto shape = typesetter.set({glyph, {set.font, weight}, {0, 0, 1, 1}, {}, 0.1F});
            glyphs_.push_back(shape && !(*shape)->lines.empty() ? *shape : nullptr);
        }
    }
}

void GridPainter::fill_atlas(Device& device) {
    atlas_.clear();
    shapes_.clear();
    const Vec2 cell = pixels_.extent() / grid_.extent();
    em_ = std::min(cell.x / figure_advance, cell.y);
    const std::size_t count = set_.glyphs.size();
    std::vector<float> values(8 * glyphs_.size());
    stand_ins_.resize(count);
    for (std::size_t index = 0; index < glyphs_.size(); ++index) {
        const Piece piece = add_glyph(glyphs_[index], set_.sizes[index / count]);
        stand_ins_[index % count] = piece;
        float* column = &values[4 * (index / count * 2 * count + index % count)];
        put(column, to_float4(rect_of(piece.place)));
        put(column + 4 * count, {piece.corner.x, piece.corner.y, em_of(set_.sizes[index / count], em_)});
    }
    pieces_.fit(device, {{static_cast<int>(count), 2 * static_cast<int>(set_.sizes.size())}, 4});
    pieces_.write(values);
    bare_atlas_height_ = atlas_.size().height;
}

GridPainter::Piece GridPainter::add_piece(const Shape& shape, Rect area, Vec2 origin, float pixels_per_unit,
                                          std::optional<int> cluster, float blur) {
    if (area.width <= 0.0F) return {};
    area = area.grown(blur / pixels_per_unit);
    const Vec2 low = (area.corner() - origin) * pixels_per_unit;
    const Vec2 corner{std::floor(low.x), std::floor(low.y)};
    const Vec2 high = low + area.extent() * pixels_per_unit - corner;
    const Size size{static_cast<int>(high.x) + 1, static_cast<int>(high.y) + 1};
    const Vec2 from = origin + corner / pixels_per_unit;
    const Vec2 extent = size.extent() / pixels_per_unit;
    const Coverage drawn = shape.draw({from.x, from.y, extent.x, extent.y}, size, cluster);
    return {atlas_.add(blur > 0.5F ? defocused(drawn, blur) : with_hairlines_kept(drawn, least_stroke)), corner};
}

GridPainter::Piece GridPainter::add_glyph(const ShapePtr& glyph, const GlyphSize& size) {
    if (!glyph) return {};
    const float em_pixels = em_of(size, em_);
    const Vec2 cell = pixels_.extent() / grid_.extent();
    // Square cells have room for wide glyphs.
    const float room = std::max(widest_glyph, std::min(1.1F * cell.x / cell.y, 1.0F)) * glyph->em;
    const float pixels_per_unit = em_pixels / glyph->em * std::min(1.0F, room / glyph->ink.width);
    const float rise = std::round(cap_middle * glyph->em * pixels_per_unit) / pixels_per_unit;
    return add_piece(*glyph, glyph->ink, {glyph->ink.centre().x, glyph->lines[0].baseline - rise}, pixels_per_unit, {},
                     size.blur * em_pixels);
}

const GridPainter::CutShape& GridPainter::pieces_of(const ShapePtr& shape) {
    const auto found = std::ranges::find(shapes_, shape, &CutShape::shape);
    if (found != shapes_.end()) return *found;

    CutShape& made = shapes_.emplace_back();
    made.shape = shape;
    const float pixels_per_unit = pixels_.extent().y;
    for (int index = 0; const Cluster& cluster : shape->clusters) {
        made.clusters.push_back(add_piece(*shape, cluster.ink, {}, pixels_per_unit, index++));
    }
    return made;
}

void GridPainter::list_letters(std::span<const Inscription> inscriptions, Device& device) {
    const float pixels_per_unit = pixels_.extent().y;
    sprites_.clear();
    for (const auto& [shape, shift, letters] : inscriptions) {
        const CutShape& cut = pieces_of(shape);
        sprites_.reserve(sprites_.size() + letters.size());
        for (std::size_t index = 0; index < letters.size(); ++index) {
            const auto& [colour, stand_in] = letters[index];
            const Cluster& cluster = shape->clusters[index];
            if (colour.alpha <= 0.0F) continue;
            const Piece& piece = stand_in ? stand_ins_[*stand_in] : cut.clusters[index];
            const Vec2 middle{cluster.cell.centre().x, shape->lines[cluster.line].baseline - cap_middle * shape->em};
            const Vec2 corner = piece.corner + rounded((stand_in ? shift + middle : shift) * pixels_per_unit);
            const Rect source = rect_of(piece.place);
            sprites_.push_back(
                {corner, {source.width, 0.0F}, {0.0F, source.height}, {}, source, premultiplied(colour)});
        }
    }
    letters_.upload(device, sprites_);
}

}  // namespace wm
