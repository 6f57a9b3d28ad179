#include "effects/vortex/words.hpp"

#include <numeric>

#include "core/reading.hpp"
#include "core/wording.hpp"
#include "effects/toolkit/hairlines.hpp"
#include "typeset/writing.hpp"

namespace wm::vortex {
namespace {

constexpr std::size_t most_glyphs = 256;
constexpr std::size_t longest_headline = 20;  // letters
constexpr float least_headline_rows = 10.5F;  // rows to an em; with fewer, the holes in B and R begin to close
constexpr float ample_headline_rows = 13.0F;
constexpr float least_logo_rows = 11.0F;  // a smaller logo is drawn over the cells, and not by them
constexpr float least_solid_em = 0.07F;   // of the frame's shorter side; smaller letters have no room for a bevel
constexpr float most_stretch = 2.0F;
constexpr int heavy_weight = 800;
constexpr int ideograph_weight = 400;        // any heavier, and the cells cannot keep their strokes apart
constexpr float least_heavy_columns = 9.0F;  // columns to a letter; with fewer, heavy strokes run together
constexpr float headline_tracking = 0.04F;
constexpr float overshoot = 0.012F;        // ems by which round letters pass flat ones
constexpr float longest_measure = 32.0F;   // the longest line of a note, in ems
constexpr float comfortable_cells = 2.0F;  // cells each way to a letter, in a passage that is set as a line
constexpr float usable_cells = 0.6F;       // the share of the box's cells; the rest goes to ragged ends and rounding
constexpr std::uint32_t place_stream = 0x504C4143;

// How dense a cluster is: the sum of its coverage.
int density_of(const Shape& shape, int cluster) {
    const Vec2 centre = shape.clusters[cluster].ink.centre();
    const Rect square = Rect{centre.x, centre.y, 0.0F, 0.0F}.grown(0.75F * shape.em);
    const Coverage drawn = shape.draw(square, {24, 24}, cluster);
    return std::accumulate(drawn.pixels.begin(), drawn.pixels.end(), 0);
}

// The mean coverage of the cells, from 0 to 255, weighted by their ink. It is low if strokes are thinner than a cell.
float fullness_of(const Shape& shape, Vec2 cell) {
    const Vec2 cells = shape.ink.extent() / cell;
    float ink = 1.0F;
    float squares = 0.0F;
    for (const float level :
         shape.draw(shape.ink, {static_cast<int>(cells.x) + 1, static_cast<int>(cells.y) + 1}, {}).pixels) {
        ink += level;
        squares += level * level;
    }
    return squares / ink;
}

// Each line is stretched a little, so that its top and its baseline fall between rows. Otherwise its flat strokes would
// be half lit, and its round ones would grow spurs.
std::vector<std::uint8_t> fitted_to_rows(const VortexText& text, float aspect, Size grid) {
    const Shape& shape = text.shape();
    std::vector<std::uint8_t> cells(grid.area());
    const float rows = grid.extent().y;
    const float tall = rows * text.stretch;
    for (const TextLine& line : shape.lines) {
        const float height = line.baseline - line.ink.y - overshoot * shape.em;
        const float per_unit = height * tall > 2.0F ? std::round(height * tall + 0.2F) / height : tall;
        const float baseline = std::round(line.baseline * tall + text.shift.y * rows + 0.1F);
        const auto row_at = [&](float y) { return std::clamp(baseline + (y - line.baseline) * per_unit, 0.0F, rows); };
        const float top = std::round(row_at(line.ink.y + overshoot * shape.em));
        const float count = std::round(row_at(line.ink.bottom() - overshoot * shape.em)) - top;
        if (count < 1.0F) continue;
        const Rect area{0.0F, line.baseline + (top - baseline) / per_unit, aspect, count / per_unit};
        const Coverage strip = with_hairlines_kept(shape.draw(area, {grid.width, static_cast<int>(count)}, {}));
        const auto first = cells.begin() + static_cast<int>(top) * grid.width;
        std::transform(strip.pixels.begin(), strip.pixels.end(), first, first,
                       [](std::uint8_t one, std::uint8_t other) { return std::max(one, other); });
    }
    return cells;
}

// How coarse lit letters are, from 0 to 1, by the number of rows in an em.
float coarseness_of(const Shape& shape, Vec2 cell) { return smoothstep(19.0F, 9.0F, shape.em / cell.y); }

// Sets one passage of words, as a headline or as a line.
struct VortexSetter {
    const Typesetting& setting;
    const Params& params;
    Vec2 cell;
    int passage;
    std::size_t letters;  // a letter with its marks is one, and so is a joined emoji
    const std::string& words = setting.passages[passage].text;
    float intricacy = text::intricacy_of(words);
    bool has_sides = params.depth > 0.0F && !setting.character_cells;
    bool chooses_weight = !params.weight && setting.lettering.font_weight;

    Result<ShapePtr> set(VortexLayout& layout) const {
        const bool is_screen = setting.character_cells.has_value();
        // A line is set as a note, in small letters at a stray place, if the user chose the mode, in a terminal, or
        // after an opening headline. A title is never a note. Any other line fills the box as a headline would.
        const bool is_note = !setting.is_timed && (params.text_mode || is_screen ||
                                                   (passage > 0 && !vortex_text(*setting.earlier[0]).is_line));
        const bool is_headline = params.text_mode ? params.text_mode == TextMode::shape : suits_a_headline(is_note);
        auto shape = setting.set(passage, is_headline ? headline_request() : line_request(is_note));
        if (!shape) return shape;
        // A screen of characters may have set the passage with one letter to a cell, and then it is not a headline.
        if (is_headline && !(is_screen && (*shape)->em < 1.5F * cell.y)) {
            layout = headline_layout(**shape);
        } else if (is_note) {
            layout.shift = shift_of(**shape);
        }
        return shape;
    }

    TextRequest headline_request() const {
        TextRequest request = setting.request(setting.passages[passage]);
        const bool has_room =
            has_sides || request.box.width > least_heavy_columns * cell.x * static_cast<float>(letters);
        if (chooses_weight && has_room) request.style.weight = heavy_weight;
        if (chooses_weight && intricacy > 1.0F && letters > 1 && !has_sides) request.style.weight = ideograph_weight;
        if (setting.lettering.font_weight && !setting.character_cells && params.typeface != Typeface::mono)
            request.style.font = params.typeface == Typeface::sans ? "Manrope" : "Anton";
        request.style.tracking += headline_tracking;
        return request;
    }

    // A narrow frame runs out of rows to a letter long before it runs out of columns, so there the letters grow tall.
    float stretch_of(const Shape& shape) const {
        const float room = params.box.height / std::max(shape.ink.height, cell.y);
        const float most =
            setting.keeps_shape || has_sides || text::has_any(words, text::is_emoji) ? 1.0F : most_stretch;
        return std::clamp(std::min(intricacy * ample_headline_rows * cell.y / shape.em, room), 1.0F, most);
    }

    bool suits_a_headline(bool is_note) const {
        if (letters > longest_headline && (is_note || !has_sides)) return false;
        const auto tried = setting.given ? setting.given : setting.try_out(headline_request());
        if (has_sides) return tried && (*tried)->em >= least_solid_em * std::min(setting.extent.x, 1.0F);
        return tried && (*tried)->em * stretch_of(**tried) >= intricacy * least_headline_rows * cell.y;
    }

    VortexLayout headline_layout(const Shape& shape) const {
        if (setting.character_cells && shape.em < intricacy * least_headline_rows / most_stretch * cell.y) {
            setting.warn(
                formatted("{} has too few cells to be read as a shape; shorten it, or use more cells or text_mode=line",
                          in_quotes(words)));
        }
        const float stretch = stretch_of(shape);
        const float anchor = shape.ink.y + 0.5F * static_cast<float>(params.valign) * shape.ink.height;
        const float fullness = fullness_of(shape, {cell.x, cell.y / stretch});
        return {.is_line = false,
                .shift = {0.0F, anchor * (1.0F - stretch)},
                .stretch = stretch,
                .coarseness = std::max(coarseness_of(shape, cell), smoothstep(205.0F, 170.0F, fullness)),
                .thinness = smoothstep(130.0F, 70.0F, fullness)};
    }

    // A note's letter is a whole number of cells each way: two if they fit. A short passage would be lost at that size,
    // and gets three or four.
    TextRequest line_request(bool is_note) const {
        TextRequest request = setting.request(setting.passages[passage]);
        if (request.em) return request;
        if (chooses_weight) request.style.weight = heavy_weight;
        const float em = std::min(cell.x / figure_advance, cell.y);
        if (!is_note) {
            // With no size given, the typesetter avoids line breaks. Given a size, it breaks lines wherever that helps.
            const auto tried = setting.try_out(request);
            if (tried && (*tried)->em < comfortable_cells * em) request.em = comfortable_cells * em;
            return request;
        }

        const Rect box = request.box;
        request.style.line_height *= cell.y / (TextStyle{}.line_height * em);
        const int short_cells = params.text_mode ? 3 : 4;
        for (int cells = letters <= longest_headline ? short_cells : 2; cells > 0; --cells) {
            request.em = static_cast<float>(cells) * em;
            request.box.width = cells > 1 ? std::min(box.width, longest_measure * *request.em) : box.width;
            request.box.x = box.x + (box.width - request.box.width) * 0.5F * static_cast<float>(params.align);
            const auto tried = setting.try_out(request);
            if (!tried || !(*tried)->shrunk) return request;
        }
        request.em = {};
        return request;
    }

    // Successive lines go above and below the centre in turn. A line that is aligned to an edge stays on it.
    Vec2 shift_of(const Shape& shape) const {
        const auto jitter = [&](std::uint32_t index) {
            return unit_interval(hash(setting.seed, place_stream, passage, index));
        };
        const Vec2 room = (params.box.scaled(setting.extent).extent() - shape.ink.extent()) * (0.5F * params.stray);
        const float side = (passage + passage / 2) % 2 == 0 ? 1.0F : -1.0F;
        const Vec2 wanted{params.align == Align::centre ? room.x * (2.0F * jitter(0) - 1.0F) : 0.0F,
                          params.valign == VerticalAlign::middle ? room.y * side * (0.6F + 0.4F * jitter(1)) : 0.0F};
        // The shift is rounded so that the letters start on a column, and stand on a row.
        const auto on_grid = [](float from, float by, float step) {
            return std::abs(by) < step ? 0.0F : std::round((from + by) / step - std::copysign(0.5F, by)) * step - from;
        };
        if (shape.lines.empty()) return {};
        return {on_grid(shape.clusters[0].cell.x, wanted.x, cell.x),
                on_grid(shape.lines[0].baseline + 0.22F * cell.y, wanted.y, cell.y)};
    }
};

}  // namespace

VortexText::VortexText(ShapePtr shape, const VortexLayout& layout, GlyphSetPtr set)
    : Text(std::vector{std::move(shape)}), VortexLayout(layout), glyph_set(std::move(set)) {
    ink = placed(ink);
    frame = placed(frame);
}

std::vector<std::uint8_t> VortexText::on_cells(const Context& context, Size grid) const {
    // In a terminal the cells alone make a letter. Elsewhere they must agree with its outline.
    if (context.character_cells && !is_line && !has_logo && !context.keeps_shape)
        return fitted_to_rows(*this, context.extent.x, grid);
    return shape().draw(unplaced({0.0F, 0.0F, context.extent.x, 1.0F}), grid, {}).pixels;
}

Result<GlyphSetPtr> choose_glyphs(const Shape& glyphs, const Lettering& lettering) {
    GlyphSet set{.font = lettering.font, .glyphs = {}, .sizes = {}};
    std::vector<int> densities;
    for (int index = -1; const Cluster& cluster : glyphs.clusters) {
        ++index;
        if (cluster.ink.width <= 0.0F || std::ranges::count(set.glyphs, cluster.text) > 0) continue;
        if (set.glyphs.size() == most_glyphs) return bad_input("vortex.glyphs: there are too many; use up to 256");
        const int density = density_of(glyphs, index);
        const auto place = std::ranges::upper_bound(densities, density);
        set.glyphs.insert(set.glyphs.begin() + (place - densities.begin()), cluster.text);
        densities.insert(place, density);
    }
    if (set.glyphs.empty())
        return bad_input("vortex.glyphs: there is nothing to draw; give some characters, like .:+#");

    set.sizes.assign(glyph_sizes.begin(), glyph_sizes.end());
    // A font of the user's own keeps its weight.
    for (GlyphSize& size : set.sizes) size.weight = lettering.font_weight ? size.weight : std::nullopt;
    return std::make_shared<const GlyphSet>(std::move(set));
}

Result<TextPtr> set_in_grid(const Typesetting& setting, const Params& params, int passage, const GlyphSetPtr& glyphs) {
    const Vec2 cell = setting.extent / params.grid_size(setting).extent();
    if (!setting.passages[passage].image.empty()) {
        const Result<ShapePtr> set = setting.set(passage);
        if (!set) return set.error();
        const ShapePtr& logo = *set;
        const bool has_cells = logo->ink.height >= least_logo_rows * cell.y || setting.character_cells;
        const bool is_line = params.text_mode ? params.text_mode == TextMode::line : !has_cells;
        const VortexLayout layout{.is_line = is_line, .coarseness = is_line ? 0.0F : coarseness_of(*logo, cell)};
        return TextPtr(std::make_shared<const VortexText>(logo, layout, glyphs));
    }

    const std::string& words = setting.passages[passage].text;
    constexpr Rect endless{0.0F, 0.0F, 1e6F, 1e6F};
    const auto unwrapped =
        setting.try_out({words, {setting.lettering.font, setting.lettering.font_weight}, endless, {}, 1.0F});
    if (!unwrapped) return unwrapped.error();
    const std::size_t letters = (*unwrapped)->clusters.size() + std::ranges::count(words, '\n');
    // The limit follows the `cells` parameter and not the grid, so that no change of screen can make a scene fail.
    const float room =
        std::round(usable_cells * static_cast<float>(params.cells) * params.box.width * params.box.height);
    if (letters > std::max(static_cast<std::size_t>(room), longest_headline)) {
        return error_at(
            "vortex",
            "passage {} has {} characters, and {} fit; split it into passages, or use more cells or a larger box",
            passage + 1, letters, room);
    }

    VortexLayout layout;
    const auto shape = VortexSetter{setting, params, cell, passage, letters}.set(layout);
    if (!shape) return shape.error();
    return TextPtr(std::make_shared<const VortexText>(*shape, layout, glyphs));
}

}  // namespace wm::vortex
