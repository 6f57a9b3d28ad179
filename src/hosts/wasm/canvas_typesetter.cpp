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
    Coverage draw(Rect area, Size pixels, std::optional<int> cluster) const override {
        Coverage coverage{pixels, std::vector<std::uint8_t>(pixels.area())};
        if (!text::has_ink(area) || pixels.area() == 0) return coverage;
        Value::Array job{measured, em, area.x, area.y, area.width, area.height, pixels.width, pixels.height, {}};
        if (cluster) {
            const Cluster& only = clusters[*cluster];
            job.back() = Value::Array{only.text, only.cell.x, only.ink.x, only.ink.width};
        }
        for (const Run& run : runs_) {
            const Cluster& first = clusters[run.begin];
            const TextLine& line = lines[first.line];
            const bool is_wanted = cluster ? *cluster >= run.begin && *cluster < run.end
                                           : line.ink.y < area.bottom() && area.y < line.ink.bottom();
            if (!is_wanted) continue;
            job.emplace_back(Value::Array{run.text, first.cell.x, line.baseline, run.right_to_left, run.first_piece});
        }
        give(job);
        host_paint(coverage.pixels.data());
        return coverage;
    }

    // `sources` are the pieces that the clusters came from.
    void gather_runs(std::span<const text::Piece> pieces, std::span<const std::size_t> sources) {
        for (int cluster = 0, before = 0; cluster < std::ssize(sources); ++cluster) {
            const int source = static_cast<int>(sources[cluster]);
            const text::Piece& piece = pieces[source];
            const bool backwards = piece.right_to_left;
            const bool goes_on = cluster > 0 && clusters[cluster - 1].line == clusters[cluster].line &&
                                 runs_.back().right_to_left == backwards && source - before == (backwards ? -1 : 1) &&
                                 !pieces[std::max(source, before)].starts_word;
            if (!goes_on) runs_.push_back({"", cluster, cluster, source, backwards});
            Run& run = runs_.back();
            run.text = backwards ? piece.text + run.text : std::move(run.text) + piece.text;
            run.first_piece = std::min(run.first_piece, source);
            ++run.end;
            before = source;
        }
    }

    Value measured;  // what the painter wants back

  private:
    // A word, or as much of it as goes one way. The browser would order a whole line afresh, and not always as it did
    // within its paragraph.
    struct Run {
        std::string text;  // in reading order
        int begin = 0;     // its clusters
        int end = 0;
        int first_piece = 0;
        bool right_to_left = false;
    };

    std::vector<Run> runs_;
};

}  // namespace

Result<std::shared_ptr<const Shape>> CanvasTypesetter::set(const TextRequest& request) {
    const auto shape = std::make_shared<CanvasShape>();
    const Value style = Value::Array{request.style.font, request.style.weight.value_or(0), request.style.tracking};
    give(Value::Array{style, request.text});
    host_measure();
    const Result<Value> measured = take();
    const std::span<const Value> answer = *measured->as<Value::Array>();
    const Value::Array& records = *answer[0].as<Value::Array>();
    shape->in_other_fonts = answer[1] == Value(1);
    shape->measured = records[0];
    shape->missing = *records[2].as<std::string>();

    std::vector<text::Piece> pieces;
    for (const Value& record : std::span(records).subspan(3)) pieces.push_back(piece_from(*record.as<Value::Array>()));
    shape->gather_runs(pieces, text::place(*shape, pieces, number_at(records, 1), request));
    return std::shared_ptr<const Shape>(shape);
}

}  // namespace wm::web
