#include "effects/vortex/words.hpp"

#include "core/random.hpp"
#include "core/wording.hpp"
#include "effects/toolkit/hairlines.hpp"
#include "effects/toolkit/hand.hpp"
#include "effects/toolkit/notices.hpp"
#include "typeset/writing.hpp"

namespace wm::vortex {
namespace {

constexpr std::size_t longest_headline = 20;  // letters
constexpr float least_headline_rows = 10.5F;  // to an em; under that, the counters of B and R begin to close
constexpr float ample_headline_rows = 13.0F;
constexpr float least_logo_rows = 11.0F;  // a smaller logo is drawn over the cells, and not by them
constexpr float most_stretch = 2.0F;
constexpr float most_emoji_stretch = 1.2F;
constexpr int heavy_weight = 800;
constexpr int ideograph_weight = 400;        // any heavier, and the cells cannot keep their strokes apart
constexpr float least_heavy_columns = 9.0F;  // to a letter; with fewer, heavy strokes run together
constexpr float headline_tracking = 0.04F;
constexpr float overshoot = 0.012F;       // ems by which round letters pass flat ones
constexpr float longest_measure = 32.0F;  // ems
constexpr float usable_cells = 0.6F;      // of those in the box; the rest goes to ragged ends and rounding
constexpr double scrambles_per_second = 14.0;
constexpr std::uint32_t place_stream = 0x504C4143;

// A passage before it is set.
struct Wording {
    std::string text;
    std::size_t letters;  // a letter with its marks is one, and so is a joined emoji
    float intricacy;
};

Result<Wording> wording_of(const std::string& text, Context& context) {
    constexpr Rect endless{0.0F, 0.0F, 1e6F, 1e6F};
    const auto unwrapped = context.typesetter.set({text, {context.font, context.font_weight}, endless, {}, 1.0F});
    if (!unwrapped) return unwrapped.error();
    const auto breaks = static_cast<std::size_t>(std::ranges::count(text, '\n'));
    return Wording{text, (*unwrapped)->clusters.size() + breaks, text::intricacy_of(text)};
}

TextRequest headline_request(const Wording& words, Vec2 cell, const Context& context, const Params& params) {
    TextRequest request = context.request(words.text, params);
    const bool has_room = request.box.width > least_heavy_columns * cell.x * static_cast<float>(words.letters);
    if (!params.weight && context.font_weight) {
        if (has_room) request.style.weight = heavy_weight;
        if (words.intricacy > 1.0F && words.letters > 1) request.style.weight = ideograph_weight;
    }
    request.style.tracking += headline_tracking;
    return request;
}

// A letter is a whole number of cells each way: two if they fit. A word or two would be lost at that, and get more.
TextRequest line_request(const Wording& words, Vec2 cell, bool fills_box, Context& context, const Params& params) {
    TextRequest request = context.request(words.text, params);
    if (request.em) return request;

    if (!params.weight && context.font_weight) request.style.weight = heavy_weight;
    if (fills_box) return request;
    const Rect box = request.box;
    const float em = std::min(cell.x / figure_advance, cell.y);
    request.style.line_height *= cell.y / (TextStyle{}.line_height * em);
    const int short_cells = params.text_mode ? 3 : 4;
    for (int cells = words.letters <= longest_headline ? short_cells : 2; cells > 0; --cells) {
        request.em = static_cast<float>(cells) * em;
        request.box.width = cells > 1 ? std::min(box.width, longest_measure * *request.em) : box.width;
        request.box.x = box.x + (box.width - request.box.width) * 0.5F * static_cast<float>(params.align);
        const auto tried = context.typesetter.set(request);
        if (!tried || !(*tried)->shrunk) return request;
    }
    request.em = {};
    return request;
}

// Successive lines go above and below the centre in turn. A line that is aligned to an edge stays on it.
Vec2 shift_of(const Shape& shape, int passage, Vec2 cell, const Context& context, const Params& params) {
    const auto whim = [&](std::uint32_t index) {
        return unit_interval(hash(context.seed, place_stream, passage, index));
    };
    const Vec2 room = (params.box.scaled(context.canvas()).extent() - shape.ink.extent()) * (0.5F * params.stray);
    const float side = (passage + passage / 2) % 2 == 0 ? 1.0F : -1.0F;
    const Vec2 wanted{params.align == Align::centre ? room.x * (2.0F * whim(0) - 1.0F) : 0.0F,
                      params.valign == VerticalAlign::middle ? room.y * side * (0.6F + 0.4F * whim(1)) : 0.0F};
    // Its letters start on a column, and stand on a row.
    const auto on_grid = [](float from, float by, float step) {
        return std::abs(by) < step ? 0.0F : std::round((from + by) / step - std::copysign(0.5F, by)) * step - from;
    };
    if (shape.lines.empty()) return {};
    return {on_grid(shape.clusters[0].cell.x, wanted.x, cell.x),
            on_grid(shape.lines[0].baseline + 0.22F * cell.y, wanted.y, cell.y)};
}

// By how full the cell is in which the average speck of ink lies.
float thinness_of(const Shape& shape, Vec2 cell) {
    const Vec2 cells = shape.ink.extent() / cell;
    float ink = 1.0F;
    float squares = 0.0F;
    for (const float level :
         shape.draw(shape.ink, {static_cast<int>(cells.x) + 1, static_cast<int>(cells.y) + 1}, {}).pixels) {
        ink += level;
        squares += level * level;
    }
    return smoothstep(205.0F, 170.0F, squares / ink);
}

// A narrow frame runs out of rows to a letter long before it runs out of columns, so there the letters grow tall.
Passage headline_of(const ShapePtr& shape, const Wording& words, Vec2 cell, const Context& context,
                    const Params& params) {
    const Rect ink = shape->ink;
    const float room = params.box.scaled(context.canvas()).height / std::max(ink.height, cell.y);
    const float most = text::has_any(words.text, text::is_emoji) ? most_emoji_stretch : most_stretch;
    const float stretch =
        std::clamp(std::min(words.intricacy * ample_headline_rows * cell.y / shape->em, room), 1.0F, most);
    const float anchor = ink.y + 0.5F * static_cast<float>(params.valign) * ink.height;
    return {shape,
            TextMode::shape,
            {0.0F, anchor * (1.0F - stretch)},
            stretch,
            thinness_of(*shape, {cell.x, cell.y / stretch})};
}

bool suits_a_headline(const Wording& words, Vec2 cell, Context& context, const Params& params) {
    if (words.letters > longest_headline) return false;
    const auto tried = context.typesetter.set(headline_request(words, cell, context, params));
    return tried && (*tried)->em * headline_of(*tried, words, cell, context, params).stretch >=
                        words.intricacy * least_headline_rows * cell.y;
}

// Each line is stretched a little, so that its top and its baseline fall between rows. Otherwise its flat strokes would
// be half lit, and its round ones would grow spurs.
std::vector<std::uint8_t> fitted_to_rows(const Passage& passage, float aspect, Size grid) {
    const Shape& shape = *passage.shape;
    std::vector<std::uint8_t> cells(grid.area());
    const float rows = grid.extent().y;
    const float tall = rows * passage.stretch;
    for (const TextLine& line : shape.lines) {
        const float height = line.baseline - line.ink.y - overshoot * shape.em;
        const float per_unit = height * tall > 2.0F ? std::round(height * tall + 0.2F) / height : tall;
        const float baseline = std::round(line.baseline * tall + passage.shift.y * rows + 0.1F);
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

}  // namespace

Result<std::vector<Passage>> set_passages(Context& context, const Params& params) {
    const Vec2 cell = context.canvas() / grid_size(params, context).extent();
    if (context.image) {
        const ShapePtr logo = context.set_passages(params)->front();
        const bool has_cells = logo->ink.height >= least_logo_rows * cell.y || context.screen() != nullptr;
        return std::vector{Passage{logo, params.text_mode.value_or(has_cells ? TextMode::shape : TextMode::line)}};
    }
    // By `cells` and not by the grid, so that no change of screen can make a scene fail.
    const float room =
        std::round(usable_cells * static_cast<float>(params.cells) * params.box.width * params.box.height);

    std::vector<Passage> passages;
    for (const std::string& text : context.passages) {
        const int index = static_cast<int>(passages.size());
        const Result<Wording> wording = wording_of(text, context);
        if (!wording) return wording.error();
        const Wording& words = *wording;
        const auto length = static_cast<float>(words.letters);
        if (length > std::max(room, static_cast<float>(longest_headline))) {
            return bad_input(
                worded("vortex: passage {} has {} characters, and {} fit; split it into passages, or use more cells or "
                       "a larger box",
                       index + 1, length, room));
        }
        bool headline =
            params.text_mode ? params.text_mode == TextMode::shape : suits_a_headline(words, cell, context, params);
        // A line is a note in the margin if that was asked for, or under an opening headline. Else it stands for one.
        const bool is_note =
            params.text_mode || context.screen() != nullptr || (index > 0 && passages[0].mode == TextMode::shape);
        const bool fills_box = context.titles || !is_note;
        const auto shape = context.set(headline ? headline_request(words, cell, context, params)
                                                : line_request(words, cell, fills_box, context, params));
        if (!shape) return shape.error();
        // A screen of characters may have set it a letter to a cell.
        if (context.screen() != nullptr && (*shape)->em < 1.5F * cell.y) headline = false;
        if (headline && (*shape)->em < words.intricacy * least_headline_rows / most_stretch * cell.y) {
            context.warnings.push_back(
                worded("{} has too few cells to be read as a shape; shorten it, or use more cells or text_mode=line",
                       in_quotes(text)));
        }
        passages.push_back(headline ? headline_of(*shape, words, cell, context, params)
                                    : Passage{*shape, TextMode::line,
                                              fills_box ? Vec2{} : shift_of(**shape, index, cell, context, params)});
    }
    return passages;
}

Schedule::Schedule(const Passage& passage, const Params& params, const Context& context)
    : formed(params.scramble_time),
      leaving(formed + params.legible_time.value_or(0.8F + static_cast<float>(reading_time(*passage.shape)))),
      gone(leaving + params.scramble_time),
      next(gone + params.rest_time * (context.brief ? 0.3F : 1.0F)) {}

Fronts fronts_of(const Utterance& utterance, const Passage& passage, const Params& params, const Context& context,
                 double time) {
    // A title's words come a little after its field, and go before it.
    if (const std::optional<Title>& title = context.title) {
        if (utterance.cut_short || utterance.began == long_ago) return {1.0F, 1.0F};
        return {std::clamp(1.1F * title->arrived() - 0.09F, 0.0F, 1.0F), std::min(title->left() / 0.75F, 1.0F)};
    }
    const float age = seconds_since(utterance.began, time) / static_cast<float>(context.pace);
    float dissolving = age - Schedule(passage, params, context).leaving;
    // Twice as fast, to be out of the next one's way.
    if (utterance.cut_short) dissolving = std::max(dissolving, 2.0F * seconds_since(*utterance.cut_short, time));
    return {std::clamp(age / params.scramble_time, 0.0F, 1.0F),
            std::clamp(dissolving / params.scramble_time, 0.0F, 1.0F)};
}

void Imprint::print(const Passage& passage, Size grid, Context& context) {
    if (passage.shape == shape_) return;
    shape_ = passage.shape;
    letters.fit(context.cpu, {grid, 1, Format::unorm8});
    letters.write(passage.mode == TextMode::shape && !context.image
                      ? fitted_to_rows(passage, context.aspect, grid)
                      : shape_->draw({-passage.shift.x, -passage.shift.y, context.aspect, 1.0F}, grid, {}).pixels);
    blur_.apply(halo, letters, std::clamp(0.1F * shape_->em * grid.extent().y, 1.0F, 4.0F));
}

Inscription inscribe(const Passage& line, Fronts fronts, Colour ink, Colour accent, int glyph_count, std::uint32_t key,
                     double time, bool is_title, std::vector<Inscription::Letter>& letters) {
    const Shape& shape = *line.shape;
    letters.resize(shape.clusters.size());
    for (std::uint32_t index = 0; index < letters.size(); ++index) {
        const Cluster& cluster = shape.clusters[index];
        const TextLine& row = shape.lines[cluster.line];
        const float across =
            std::clamp((cluster.cell.centre().x - row.ink.x) / std::max(row.ink.width, 1e-6F), 0.0F, 1.0F);
        const float read = (static_cast<float>(cluster.line) + (row.right_to_left ? 1.0F - across : across)) /
                           static_cast<float>(shape.lines.size());
        const float luck = unit_interval(hash(key, 0, 0, index));

        // Each letter's own part of the forming and of the dissolving: under 0 before it, and past 1 after.
        const float outward =
            std::abs(2.0F * (cluster.cell.centre().x - shape.ink.x) / std::max(shape.ink.width, 1e-6F) - 1.0F);
        const auto own = [&](float front, float turn) {
            return (front - 0.4F * std::min(turn, 1.0F) - 0.15F * luck) / 0.44F;
        };
        const float forming = own(fronts.forming, is_title ? outward : read);
        const float dissolving = own(fronts.dissolving, is_title ? 1.0F - std::min(outward, 1.0F) : read);
        Inscription::Letter& letter = letters[index];
        // A title's letters are far larger than glyphs, so lit cells stand in for them.
        const bool is_settled =
            is_title ? forming >= 0.9F && dissolving <= 0.25F : forming >= 1.0F && dissolving <= 0.0F;
        if (is_settled || is_title) {
            letter = {faded(ink, is_settled ? 1.0F : 0.0F)};
            continue;
        }
        const auto draw = static_cast<TickIndex>(time * scrambles_per_second + luck);
        const float opacity = smoothstep(0.0F, 0.4F, forming) * smoothstep(1.0F, 0.3F, dissolving);
        // From the denser glyphs, which weigh about what letters do.
        const float lot = 0.4F + 0.6F * unit_interval(hash(key, 1, draw, index));
        letter = {faded(accent, cluster.ink.width > 0.0F ? opacity : 0.0F),
                  std::min(static_cast<int>(lot * static_cast<float>(glyph_count)), glyph_count - 1)};
    }
    return {line.shape, line.shift, letters};
}

}  // namespace wm::vortex
