#include "hosts/wasm/canvas_typesetter.hpp"

#include "hosts/wasm/bridge.hpp"
#include "typeset/placement.hpp"

namespace wm::web {
namespace {

// The records here are those of web/engine/typesetter.ts, as arrays.
float number_at(const Value::Array& record, std::size_t index) {
    return static_cast<float>(*record[index].as<double>());
}

text::Piece piece_from(const Value::Array& record) {
    const auto whole = [&](std::size_t index) { return static_cast<int>(number_at(record, index)); };
    return {.text = *record[0].as<std::string>(),
            .ink = {number_at(record, 1), number_at(record, 2), number_at(record, 3), number_at(record, 4)},
            .advance = number_at(record, 5),
            .paragraph = whole(6),
            .rank = whole(7),
            .right_to_left = whole(8) != 0,
            .in_right_to_left_paragraph = whole(9) != 0,
            .starts_word = whole(10) != 0};
}

class CanvasShape final : public Shape {
  public:
    // A line of text in reading order, which the browser joins and orders again.
    struct Run {
        std::string text;
        float left = 0.0F;
        int first_piece = 0;
    };

    Coverage draw(Rect area, Size pixels, std::optional<int> cluster) const override {
        Coverage coverage{pixels, std::vector<std::uint8_t>(pixels.area())};
        if (!text::has_ink(area) || pixels.area() == 0) return coverage;
        Value::Array job{measured, em, area.x, area.y, area.width, area.height, pixels.width, pixels.height};
        const Cluster* only = cluster ? &clusters[*cluster] : nullptr;
        job.emplace_back(only != nullptr ? Value(Value::Array{only->text, only->cell.x, only->cell.width}) : Value());
        for (std::size_t line = 0; line < lines.size(); ++line) {
            if (only != nullptr && static_cast<int>(line) != only->line) continue;
            const Run& run = runs[line];
            job.emplace_back(
                Value::Array{run.text, run.left, lines[line].baseline, lines[line].right_to_left, run.first_piece});
        }
        give(job);
        host_paint(coverage.pixels.data());
        return coverage;
    }

    Value measured;  // what the painter wants back
    std::vector<Run> runs;
};

}  // namespace

Result<std::shared_ptr<const Shape>> CanvasTypesetter::set(const TextRequest& request) {
    const auto shape = std::make_shared<CanvasShape>();
    const Value style = Value::Array{request.style.font, request.style.weight.value_or(0), request.style.tracking};
    give(Value::Array{style, request.text});
    host_measure();
    const Result<Value> measured = take();
    const Value::Array& records = *measured->as<Value::Array>();
    shape->measured = records[0];

    std::vector<text::Piece> pieces;
    for (const Value& record : std::span(records).subspan(2)) pieces.push_back(piece_from(*record.as<Value::Array>()));
    const std::vector<std::size_t> sources = text::place(*shape, pieces, number_at(records, 1), request);

    std::vector<int> line_of(pieces.size(), -1);
    for (std::size_t cluster = 0; cluster < sources.size(); ++cluster) {
        const Cluster& placed = shape->clusters[cluster];
        line_of[sources[cluster]] = placed.line;
        if (placed.line == std::ssize(shape->runs)) shape->runs.push_back({"", placed.cell.x});
    }
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        if (line_of[piece] < 0) continue;
        CanvasShape::Run& run = shape->runs[line_of[piece]];
        if (run.text.empty()) run.first_piece = static_cast<int>(piece);
        run.text += pieces[piece].text;
    }
    return std::shared_ptr<const Shape>(shape);
}

}  // namespace wm::web
