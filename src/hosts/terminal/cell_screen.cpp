#include "hosts/terminal/cell_screen.hpp"

#include "hosts/terminal/cell_shape.hpp"
#include "hosts/terminal/glyphs.hpp"
#include "hosts/terminal/legibility.hpp"

namespace wm::terminal {
namespace {

// The effect sees each word as a bar (see cell_shape.hpp). A letter begins to show, and shows fully, when its bar
// differs from the picture around it by these numbers of levels.
constexpr float first_contrast = 4.0F;
constexpr float full_contrast = 16.0F;
constexpr float faintest_plain = 0.35F;  // with no colours, fainter text is left out

bool is_in_cells(const Shape& shape) { return dynamic_cast<const CellShape*>(&shape) != nullptr; }

Rgb rgb_of(Colour colour) {
    const auto level = [](float value) { return nearest_level(255.0F * value); };
    return clamped(level(colour.red), level(colour.green), level(colour.blue));
}

// `colour` is premultiplied.
Rgb over(Rgb under, const float* colour) {
    constexpr float faintest = 0.03F;
    if (under.is_ground && colour[3] < faintest) return under;
    const float clear = 1.0F - colour[3];
    const auto part = [&](float top, float bottom) { return nearest_level(255.0F * top + clear * bottom); };
    return clamped(part(colour[0], under.red), part(colour[1], under.green), part(colour[2], under.blue));
}

// Moves the tint toward white or black until it is legible on the cell's background.
Rgb readable(Rgb tint, Rgb paper) {
    constexpr int enough = 150;
    const bool lighter = luma(paper) < 128;
    const int brightest = std::max({tint.red, tint.green, tint.blue, std::uint8_t{1}});
    if (lighter) tint = mix(black, tint, 255.0F / static_cast<float>(brightest));
    const Rgb end = lighter ? white : black;
    const int lacking = enough - (luma(tint) - luma(paper)) * (lighter ? 1 : -1);
    const int room = std::max(std::abs(luma(end) - luma(tint)), 1);
    return mix(tint, end, std::clamp(static_cast<float>(lacking) / static_cast<float>(room), 0.15F, 1.0F));
}

void read(const Field& field, std::vector<float>& values) {
    values.resize(field.spec().value_count());
    field.read(values);
}

// The place, in a field that covers the screen, of this cell.
std::size_t index_in(Size field, Size screen, int column, int row) {
    if (field == screen) return static_cast<std::size_t>(row) * field.width + column;
    return static_cast<std::size_t>(row * field.height / screen.height) * field.width +
           column * field.width / screen.width;
}

}  // namespace

void put(TerminalCells& cells, int column, int row, const TerminalCell& cell) {
    const int end = column + cell.glyph->width;
    if (row < 0 || row >= cells.size.height || column < 0 || end > cells.size.width || end == column) return;
    int first = column;
    int last = end;
    while (cells.at(first, row).kind == TerminalCell::Kind::covered) --first;
    while (last < cells.size.width && cells.at(last, row).kind == TerminalCell::Kind::covered) ++last;
    for (int at = first; at < last; ++at) {
        const bool covered = at > column && at < end;
        cells.at(at, row) = {
            blocks().blank(), {}, cell.paper, covered ? TerminalCell::Kind::covered : TerminalCell::Kind::words};
    }
    cells.at(column, row) = cell;
    if (cell.glyph->width > 1) cells.at(column, row).kind = TerminalCell::Kind::words;
}

void CellScreen::arrange(const Display& display, float aspect) {
    display_ = display;
    cell_ = Vec2{aspect, 1.0F} / display.cells.extent();
}

std::shared_ptr<const Shape> CellScreen::legible(const TextRequest& request, std::shared_ptr<const Shape> shape) {
    if (auto large = readable_as_picture(request, shape, display_, cell_, typesetter_)) return large;
    const auto in_cells = std::make_shared<CellShape>(request, display_.cells, cell_);
    has_cut_text_ = has_cut_text_ || in_cells->is_cut;
    // The two shapes may split the text into letters differently, so each letter takes the colour at the same fraction
    // of the way along.
    const auto is_inked = [](const Cluster& cluster) { return cluster.ink.width > 0.0F; };
    std::vector<std::optional<Colour>> colours;
    for (const Cluster& cluster : shape->clusters) {
        if (is_inked(cluster)) colours.push_back(cluster.colour);
    }
    const auto letters = static_cast<std::size_t>(std::ranges::count_if(in_cells->clusters, is_inked));
    for (std::size_t letter = 0; Cluster & cluster : in_cells->clusters) {
        if (is_inked(cluster) && !colours.empty()) cluster.colour = colours[letter++ * colours.size() / letters];
    }
    return in_cells->lines.empty() ? shape : in_cells;
}

bool CellScreen::prints(const Shape& shape) const {
    return is_in_cells(shape) || std::ranges::any_of(shape.parts, [](const auto& part) { return is_in_cells(*part); });
}

void CellScreen::print(const Frame& frame) {
    grid_ = frame.grid;
    labels_.assign(frame.labels().begin(), frame.labels().end());
    if (std::ranges::equal(words_, frame.words)) return;
    words_.assign(frame.words.begin(), frame.words.end());
    has_cut_text_ = has_cut_text_ || words_collide();
}

bool CellScreen::words_collide() const {
    std::vector<bool> taken(size().area());
    for (const std::shared_ptr<const Shape>& shape : words_) {
        // While one effect turns into another, both show the same shape.
        if (!is_in_cells(*shape) ||
            &shape != &*std::ranges::find(words_, shape->ink, [](const auto& one) { return one->ink; }))
            continue;
        for (const Cluster& cluster : shape->clusters) {
            const std::optional<Spot> spot = spot_of(cluster, {}, letter(cluster.text));
            if (!spot) continue;
            const std::size_t index = index_in(size(), size(), spot->column, spot->row);
            if (taken[index]) return true;
            taken[index] = true;
        }
    }
    return false;
}

void CellScreen::forget() {
    grid_.reset();
    labels_.clear();
    words_.clear();
}

void CellScreen::print_grid(const CellPicture& picture, TerminalCells& cells) {
    const GlyphGrid& grid = *grid_;
    glyph_set_.clear();
    for (const std::string& glyph : grid.set->glyphs) glyph_set_.push_back(&letter(glyph));
    read(*grid.cells, picks_);
    read(*grid.colours, tints_);
    read(*grid.ground, ground_);

    const Blocks& glyphs = blocks();
    const bool is_plain = display_.colours == Colours::none;
    const float faintest = is_plain ? faintest_plain : 0.05F;
    const auto largest = static_cast<float>(grid.set->sizes.size() - 1);
    const Size size = cells.size;
    const Size field = grid.cells->size();
    const Size ground = grid.ground->size();
    for (int row = 0; row < size.height; ++row) {
        for (int column = 0; column < size.width;) {
            const std::size_t index = index_in(field, size, column, row);
            const Rgb behind = grid.ground_is_opaque ? black : picture.mean_of_cell(column, row);
            TerminalCell cell{glyphs.blank(), {}, over(behind, &ground_[4 * index_in(ground, size, column, row)])};
            const TerminalGlyph* const glyph = glyph_set_[static_cast<std::size_t>(picks_[2 * index])];
            const bool shows = tints_[4 * index + 3] > faintest && glyph->width > 0;
            if (shows && column % glyph->width == 0 && column + glyph->width <= size.width) {
                // A terminal's glyphs have only one size, so bold stands for the largest.
                cell.bold = picks_[2 * index + 1] == largest;
                cell.glyph = is_plain && cell.bold ? glyphs.full() : glyph;
                cell.ink = over(cell.paper, &tints_[4 * index]);
                if (cell.glyph->width > 1) cell.kind = TerminalCell::Kind::words;
            }
            cells.at(column++, row) = cell;
            for (int under = 1; under < cell.glyph->width; ++under) {
                cells.at(column++, row) = {glyphs.blank(), {}, cell.paper, TerminalCell::Kind::covered};
            }
        }
    }
    for (const Inscription& inscription : grid.inscriptions) print_inscription(inscription, cells);
}

std::optional<CellScreen::Spot> CellScreen::spot_of(const Cluster& cluster, Vec2 shift,
                                                    const TerminalGlyph& glyph) const {
    // The shift is rounded on its own, so that all the letters move alike.
    const Vec2 centre = cluster.cell.centre() / cell_;
    const Vec2 by = shift / cell_;
    const Spot spot{static_cast<int>(std::round(centre.x - 0.5F * static_cast<float>(glyph.width)) + std::round(by.x)),
                    static_cast<int>(std::floor(centre.y) + std::round(by.y))};
    const bool fits = spot.column >= 0 && spot.column + glyph.width <= size().width && spot.row >= 0 &&
                      spot.row < size().height && glyph.width > 0;
    return fits ? std::optional(spot) : std::nullopt;
}

void CellScreen::print_inscription(const Inscription& inscription, TerminalCells& cells) const {
    const float faintest = display_.colours == Colours::none ? faintest_plain : 0.05F;
    for (std::size_t index = 0; index < inscription.letters.size(); ++index) {
        const auto& [colour, stand_in] = inscription.letters[index];
        const Cluster& cluster = inscription.shape->clusters[index];
        const TerminalGlyph& own = letter(cluster.text);
        const std::optional<Spot> spot = spot_of(cluster, inscription.shift, own);
        if (!spot || colour.alpha <= faintest) continue;
        const TerminalGlyph* const glyph = stand_in ? glyph_set_[*stand_in] : &own;
        const Rgb paper = cells.at(spot->column, spot->row).paper;
        put(cells, spot->column, spot->row,
            {glyph, mix(paper, rgb_of(colour), colour.alpha), paper, TerminalCell::Kind::words, true});
    }
}

void CellScreen::print_words(const Shape& shape, const CellPicture& picture, TerminalCells& cells) {
    const int quarter = picture.per_cell.height / 4;
    traces_.assign(shape.clusters.size(), {});
    for (std::size_t index = 0; index < traces_.size(); ++index) {
        const TerminalGlyph& glyph = letter(shape.clusters[index].text);
        const std::optional<Spot> spot = spot_of(shape.clusters[index], {}, glyph);
        if (!spot) continue;
        const auto [left, top, right, bottom] =
            picture.pixels_of({spot->column, spot->row, spot->column + glyph.width, spot->row + 1});
        const Rgb bar = picture.mean_of({left, top + quarter, right, bottom - quarter});
        const Rgb above = picture.mean_of({left, top, right, top + std::max(quarter / 2, 1)});
        const Rgb below = picture.mean_of({left, bottom - std::max(quarter / 2, 1), right, bottom});
        // The bar may have flowed into the row on one side, as water does, so the side that differs more counts as its
        // surroundings.
        const Rgb around = distance(bar, above) > distance(bar, below) ? above : below;
        traces_[index] = {bar, around, std::sqrt(static_cast<float>(distance(bar, mix(above, below, 0.5F))))};
    }

    for (int index = 0, count = static_cast<int>(traces_.size()); index < count; ++index) {
        const Cluster& cluster = shape.clusters[index];
        // The contrast is averaged with the neighbouring letters', since one letter's few pixels are noisy.
        float contrast = 0.0F;
        float weights = 1e-3F;
        Rgb paper = traces_[index].around;
        for (int other = std::max(index - 2, 0); other < std::min(index + 3, count); ++other) {
            if (shape.clusters[other].line != cluster.line || shape.clusters[other].ink.width == 0.0F) continue;
            const auto weight = static_cast<float>(3 - std::abs(other - index));
            contrast += weight * traces_[other].contrast;
            weights += weight;
            if (!paper.is_ground) paper = mix(paper, traces_[other].around, weight / weights);
        }
        const float presence = smoothstep(first_contrast, full_contrast, contrast / weights);
        const TerminalGlyph& glyph = letter(cluster.text);
        const std::optional<Spot> spot = spot_of(cluster, {}, glyph);
        if (!spot || presence <= (display_.colours == Colours::none ? faintest_plain : 0.0F)) continue;
        const Rgb ink = mix(paper, readable(traces_[index].bar, paper), presence);
        put(cells, spot->column, spot->row, {&glyph, ink, paper, TerminalCell::Kind::words, true});
    }
}

void CellScreen::print_label(const Label& label, const CellPicture& picture, TerminalCells& cells) const {
    if (label.colour.alpha < (display_.colours == Colours::none ? faintest_plain : 0.04F)) return;
    const Size size = cells.size;
    const int measure = label.face == Label::Face::words ? static_cast<int>(label.width / cell_.x) : size.width;
    const auto lines = wrapped(label.text, std::clamp(measure, 2, size.width));
    const Vec2 at = label.at / cell_;
    const auto start = [](float anchor, int length, auto alignment, int limit) {
        const float before = 0.5F * static_cast<float>(alignment) * static_cast<float>(length);
        return std::max(std::min(static_cast<int>(std::lround(anchor - before)), limit - length), 0);
    };
    int row = start(at.y, static_cast<int>(lines.size()), label.valign, size.height);
    for (auto line = lines.begin(); line != lines.end() && row < size.height; ++line, ++row) {
        int column = start(at.x, width_of(*line), label.align, size.width);
        for (const TerminalGlyph* glyph : *line) {
            const Rgb paper = grid_ ? cells.at(column, row).paper : picture.mean_of_cell(column, row);
            put(cells, column, row,
                {glyph, mix(paper, rgb_of(label.colour), label.colour.alpha), paper, TerminalCell::Kind::words});
            column += glyph->width;
        }
    }
}

void CellScreen::print_text(const CellPicture& picture, TerminalCells& cells) {
    for (const std::shared_ptr<const Shape>& shape : words_) {
        if (is_in_cells(*shape)) print_words(*shape, picture, cells);
    }
    for (const Label& label : labels_) print_label(label, picture, cells);
}

}  // namespace wm::terminal
