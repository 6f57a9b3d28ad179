#include "effects/vapor/layout.hpp"

#include <numeric>

#include "typeset/writing.hpp"

namespace wm::vapor {
namespace {

constexpr float flattest_cell = 12.0F;  // its width over its height, past which the box gets another column
constexpr float gutter = 0.36F;         // between rows, as a share of a mean row
constexpr float stagger = 0.14F;        // of the box's width

// Rows in reading order, each as high as its longest passage needs.
std::vector<Rect> cells_for(std::span<const std::string> passages, Rect box, const Context& context) {
    const std::size_t count = passages.size();
    const float wanted = std::sqrt(static_cast<float>(count) * box.width / (box.height * flattest_cell));
    auto columns = std::clamp<std::size_t>(static_cast<std::size_t>(wanted + 0.6F), 1, count);
    if (context.screen() != nullptr) {
        // Its letters cannot be made narrower, so long lines cannot stand side by side.
        const auto across = static_cast<std::size_t>(context.screen()->size().extent().x * box.width / context.aspect);
        for (const std::string& words : passages)
            columns = std::clamp<std::size_t>(across / (text::length_in_letters(words) + 1), 1, columns);
    }

    std::vector<float> weights((count + columns - 1) / columns);
    for (std::size_t passage = 0; passage < count; ++passage) {
        const std::string& words = passages[passage];
        const auto lines = static_cast<float>(std::ranges::count(words, '\n') + 1);
        float& weight = weights[passage / columns];
        weight = std::max({weight, lines, std::sqrt(static_cast<float>(text::length_in_letters(words)) / 24.0F)});
    }
    const auto rows = static_cast<float>(weights.size());
    const float total = std::accumulate(weights.begin(), weights.end(), 0.0F);
    const float gap = gutter * box.height / (rows + gutter * (rows - 1.0F));
    const float per_weight = (box.height - gap * (rows - 1.0F)) / total;
    const float pitch = box.width / (static_cast<float>(columns) - 0.1F);

    std::vector<Rect> cells;
    float top = box.y;
    for (std::size_t passage = 0; passage < count; ++passage) {
        const std::size_t column = passage % columns;
        const float height = weights[passage / columns] * per_weight;
        cells.push_back({box.x + pitch * static_cast<float>(column), top, 0.9F * pitch, height});
        if (column + 1 == columns) top += height + gap;
    }
    return cells;
}

// One wide column of centred blocks would read as a single passage, so they step from side to side.
void stagger_column(std::span<Rect> cells, Rect box) {
    if (cells.size() < 2 || cells[0].x != cells[1].x || box.width < box.height) return;
    for (std::size_t row = 0; row < cells.size(); ++row) {
        cells[row].width -= stagger * box.width;
        if (row % 2 == 1) cells[row].x += stagger * box.width;
    }
}

LayoutPtr layout_of(std::vector<ShapePtr> blocks, const Context& context) {
    Layout layout{.blocks = std::move(blocks), .canvas = context.canvas(), .em = std::numeric_limits<float>::max()};
    layout.is_crisp = context.titles || context.image;
    float largest_block = 0.0F;
    for (const ShapePtr& block : layout.blocks) {
        layout.em = std::min(layout.em, block->em);
        largest_block = std::max(largest_block, std::sqrt(block->ink.width * block->ink.height));
    }
    layout.scale = std::clamp(std::max(layout.em / 0.24F, largest_block / 0.7F), 0.15F, 1.2F);
    return std::make_shared<const Layout>(std::move(layout));
}

}  // namespace

Coverage Layout::draw(Size size) const {
    Coverage whole{size, std::vector<std::uint8_t>(size.area())};
    const Vec2 cell = canvas / size.extent();
    for (const ShapePtr& block : blocks) {
        const CellRange cells = cells_under(block->ink, canvas, size);
        if (cells.empty()) continue;
        const Vec2 corner = Size{cells.left, cells.top}.extent() * cell;
        const Vec2 extent = cells.size().extent() * cell;
        const Coverage piece = block->draw({corner.x, corner.y, extent.x, extent.y}, cells.size(), {});
        auto from = piece.pixels.begin();
        for (int y = cells.top; y < cells.bottom; ++y) {
            std::uint8_t* row = &whole.pixels[static_cast<std::size_t>(y) * size.width];
            for (int x = cells.left; x < cells.right; ++x) row[x] = std::max(row[x], *from++);
        }
    }
    return whole;
}

std::optional<int> Layout::block_at(Vec2 place) const {
    const auto found = std::ranges::find_if(blocks, [&](const ShapePtr& block) {
        const Rect& area = block->ink;
        return place.x >= area.x && place.x <= area.right() && place.y >= area.y && place.y <= area.bottom();
    });
    return found == blocks.end() ? std::nullopt : std::optional(static_cast<int>(found - blocks.begin()));
}

Result<std::vector<LayoutPtr>> lay_out_blocks(Context& context, const Params& params) {
    std::vector<LayoutPtr> layouts;
    if (context.titles || context.image) {
        const auto shapes = context.set_passages(params);
        if (!shapes) return shapes.error();
        for (const ShapePtr& shape : *shapes) layouts.push_back(layout_of({shape}, context));
        return layouts;
    }

    const Rect box = params.box.scaled(context.canvas());
    std::vector<Rect> cells = cells_for(context.passages, box, context);
    if (params.align == Align::centre) stagger_column(cells, box);

    std::vector<TextRequest> requests;
    for (std::size_t passage = 0; passage < cells.size(); ++passage) {
        requests.push_back(context.request(context.passages[passage], params));
        requests.back().box = cells[passage];
    }

    // All take the size of the one that has least room.
    std::optional<float> em = params.text_size;
    if (!em && requests.size() > 1) {
        for (const TextRequest& request : requests) {
            const auto fitted = context.typesetter.set(request);
            if (!fitted) return fitted.error();
            em = std::min(em.value_or((*fitted)->em), 0.995F * (*fitted)->em);
        }
    }

    std::vector<ShapePtr> blocks;
    for (TextRequest& request : requests) {
        request.em = em;
        const auto block = context.set(request);
        if (!block) return block.error();
        blocks.push_back(*block);
    }
    layouts.push_back(layout_of(std::move(blocks), context));
    return layouts;
}

}  // namespace wm::vapor
