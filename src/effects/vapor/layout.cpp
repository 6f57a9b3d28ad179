#include "effects/vapor/layout.hpp"

#include <numeric>

#include "typeset/writing.hpp"

namespace wm::vapor {
namespace {

constexpr float flattest_cell = 12.0F;  // its width over its height, past which the box gets another column
constexpr float gutter = 0.36F;         // between rows, as a share of a mean row
constexpr float indent = 0.14F;         // of the box's width

// Rows in reading order, each as high as its longest passage needs.
std::vector<Rect> cells_for(const Typesetting& setting, Rect box) {
    const std::span<const Passage> passages = setting.passages;
    const std::size_t count = passages.size();
    const float wanted = std::sqrt(static_cast<float>(count) * box.width / (box.height * flattest_cell));
    auto columns = std::clamp<std::size_t>(static_cast<std::size_t>(wanted + 0.6F), 1, count);
    if (setting.character_cells) {
        // A terminal's letters cannot be made narrower, so long lines cannot stand side by side.
        const auto across =
            static_cast<std::size_t>(setting.character_cells->extent().x * box.width / setting.extent.x);
        for (const Passage& words : passages)
            columns = std::clamp<std::size_t>(across / (text::length_in_letters(words.text) + 1), 1, columns);
    }

    std::vector<float> weights((count + columns - 1) / columns);
    for (std::size_t passage = 0; passage < count; ++passage) {
        const std::string& words = passages[passage].text;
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
void indent_rows(std::span<Rect> cells, Rect box) {
    if (cells.size() < 2 || cells[0].x != cells[1].x || box.width < box.height) return;
    for (std::size_t row = 0; row < cells.size(); ++row) {
        cells[row].width -= indent * box.width;
        if (row % 2 == 1) cells[row].x += indent * box.width;
    }
}

}  // namespace

Result<TextPtr> set_blocks(const Typesetting& setting) {
    const Rect box = setting.params.box.scaled(setting.extent);
    std::vector<Rect> cells = cells_for(setting, box);
    if (setting.params.align == Align::centre) indent_rows(cells, box);

    std::vector<TextRequest> requests;
    for (std::size_t passage = 0; passage < cells.size(); ++passage) {
        TextRequest& request = requests.emplace_back(setting.request(setting.passages[passage]));
        request.box = cells[passage];
        request.em = setting.params.text_size;
    }

    // All passages take the font size of the one that has least room.
    std::optional<float> em = setting.params.text_size;
    if (!em && requests.size() > 1) {
        for (std::size_t passage = 0; passage < requests.size(); ++passage) {
            if (!setting.passages[passage].image.empty()) continue;
            const auto fitted = setting.try_out(requests[passage]);
            if (!fitted) return fitted.error();
            em = std::min(em.value_or((*fitted)->em), 0.995F * (*fitted)->em);
        }
    }

    std::vector<ShapePtr> blocks;
    for (TextRequest& request : requests) {
        request.em = em;
        const auto block = setting.set(static_cast<int>(blocks.size()), request);
        if (!block) return block.error();
        blocks.push_back(*block);
    }
    return TextPtr(std::make_shared<const Text>(std::move(blocks)));
}

float scale_of(const Text& text) {
    float scale = text.em / 0.24F;
    for (const ShapePtr& block : text.blocks)
        scale = std::max(scale, std::sqrt(block->ink.width * block->ink.height) / 0.7F);
    return std::clamp(scale, 0.15F, 1.2F);
}

std::optional<int> block_at(const Text& text, Vec2 place) {
    const auto found = std::ranges::find_if(text.blocks, [&](const ShapePtr& block) {
        const Rect& area = block->ink;
        return place.x >= area.x && place.x <= area.right() && place.y >= area.y && place.y <= area.bottom();
    });
    return found == text.blocks.end() ? std::nullopt : std::optional(static_cast<int>(found - text.blocks.begin()));
}

}  // namespace wm::vapor
