#include "hosts/wasm/canvas_typesetter.hpp"

#include <map>

#include "hosts/common/straight.hpp"
#include "hosts/wasm/bridge.hpp"
#include "media/artwork.hpp"
#include "typeset/placement.hpp"
#include "typeset/spans.hpp"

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

// Whether the character may be drawn from a colour font: © and ®, and all from the punctuation block to the dingbats
// or beyond the basic plane. A keycap ends in one of those.
bool may_be_emoji(std::string_view text) {
    return text.find_first_of("\xE2\xF0") != std::string_view::npos || text.ends_with("\uFE0F") || text == "©" ||
           text == "®";
}

// A piece's own colours, where its font has any. Its place is in ems.
std::optional<PlacedArtwork> artwork_of(const text::Piece& piece, int place, const Value& face) {
    constexpr float pixels_per_em = 192.0F;
    if (!text::has_ink(piece.ink) || !may_be_emoji(piece.text)) return {};
    const Rect area = piece.ink.grown(0.05F);
    Picture picture = Picture::blank(grid_of(area.width * area.height * pixels_per_em * pixels_per_em, area.extent()));
    give(Value::Array{face,
                      1,
                      area.x,
                      area.y,
                      area.width,
                      area.height,
                      picture.size.width,
                      picture.size.height,
                      {},
                      Value::Array{piece.text, 0, 0, false, place}});
    host_paint(picture.rgba.data(), true);

    // A plain glyph is painted white.
    bool is_plain = true;
    for (std::size_t at = 0; is_plain && at < picture.rgba.size(); at += 4)
        is_plain = picture.rgba[at + 3] < 128 ||
                   std::min({picture.rgba[at], picture.rgba[at + 1], picture.rgba[at + 2]}) > 240;
    if (is_plain) return {};
    premultiply(picture);
    Result<Artwork> made = Artwork::of_glyph(picture);
    if (!made) return {};
    const Rect cropped = Placement{picture.size, area}.part(made->source).area;
    return PlacedArtwork{std::make_shared<const Artwork>(std::move(*made)), cropped};
}

class CanvasShape final : public Shape {
  public:
    Coverage draw(Rect area, Size pixels, std::optional<int> cluster) const override {
        Coverage coverage{pixels, std::vector<std::uint8_t>(pixels.area())};
        if (!text::has_ink(area) || pixels.area() == 0) return coverage;
        std::map<std::pair<std::size_t, float>, Value::Array> jobs;  // by face and size
        for (const Run& run : runs_) {
            const Cluster& first = clusters[run.begin];
            const TextLine& line = lines[first.line];
            const bool is_wanted = cluster ? *cluster >= run.begin && *cluster < run.end
                                           : line.ink.y < area.bottom() && area.y < line.ink.bottom();
            if (!is_wanted) continue;
            if (run.picture) {
                run.picture->add_to(coverage, area, !first.is_picture);
                continue;
            }
            Value::Array& job = jobs[{run.face, first.size}];
            if (job.empty()) {
                job = {faces[run.face], em * first.size, area.x,        area.y, area.width,
                       area.height,     pixels.width,    pixels.height, {}};
                if (const Cluster* only = cluster ? &clusters[*cluster] : nullptr)
                    job.back() = Value::Array{only->text, only->cell.x, only->ink.x, only->ink.width};
            }
            job.emplace_back(Value::Array{run.text, first.cell.x, line.baseline, run.right_to_left, run.first_piece,
                                          run.is_joined_before, run.is_joined_after});
        }
        for (const auto& [style, job] : jobs) {
            give(job);
            host_paint(coverage.pixels.data(), false);
        }
        return coverage;
    }

    Picture paint(Rect area, Size pixels, int cluster) const override {
        Picture picture = Picture::blank(pixels);
        const auto run = std::ranges::lower_bound(runs_, cluster, {}, &Run::begin);
        if (run != runs_.end() && run->picture) run->picture->add_to(picture, area);
        return picture;
    }

    // `sources` are the pieces that the clusters came from.
    void gather_runs(std::span<const text::Piece> pieces, std::span<const std::size_t> sources,
                     const TextRequest& request) {
        std::map<std::pair<std::size_t, std::string>, std::optional<PlacedArtwork>> pictures;
        const auto is_in_word = [&](int source) {
            return source > 0 && source < std::ssize(pieces) && !pieces[source].starts_word;
        };
        for (int cluster = 0, before = 0; cluster < std::ssize(sources); ++cluster) {
            const int source = static_cast<int>(sources[cluster]);
            const text::Piece& piece = pieces[source];
            const int place = static_cast<int>(piece.place_in_face);
            const auto [picture, is_new] = pictures.try_emplace({piece.face, piece.text});
            if (is_new) picture->second = artwork_of(piece, place, faces[piece.face]);

            const bool backwards = piece.right_to_left;
            const bool goes_on = cluster > 0 && clusters[cluster - 1].line == clusters[cluster].line &&
                                 runs_.back().right_to_left == backwards && source - before == (backwards ? -1 : 1) &&
                                 is_in_word(std::max(source, before)) && pieces[before].face == piece.face &&
                                 pieces[before].size == piece.size && !runs_.back().picture && !picture->second;
            if (!goes_on) runs_.push_back({"", cluster, cluster, place, piece.face, backwards});
            Run& run = runs_.back();
            run.text = backwards ? piece.text + run.text : std::move(run.text) + piece.text;
            run.first_piece = std::min(run.first_piece, place);
            if (backwards || !goes_on) run.is_joined_before = is_in_word(source);
            if (!backwards || !goes_on) run.is_joined_after = is_in_word(source + 1);
            ++run.end;
            before = source;
            if (picture->second) set_picture(run, *picture->second, request);
        }
    }

    Value::Array faces;  // what the painter wants back for each

  private:
    // A run is painted in one call. It is an emoji, a word, or the part of a word that has one direction and one style.
    // Whole lines are not painted, since the browser would reorder them, and not always as it did within their
    // paragraph.
    struct Run {
        std::string text;  // in reading order
        int begin = 0;     // its clusters
        int end = 0;
        int first_piece = 0;  // among those of its face
        std::size_t face = 0;
        bool right_to_left = false;
        bool is_joined_before = false;  // its word goes on in another run
        bool is_joined_after = false;
        std::optional<PlacedArtwork> picture{};
    };

    void set_picture(Run& run, PlacedArtwork picture, const TextRequest& request) {
        Cluster& cluster = clusters[run.begin];
        const float size = em * cluster.size;
        picture.place = text::moved(picture.place.scaled({size, size}), {cluster.cell.x, lines[cluster.line].baseline});
        show_artwork(*picture.artwork, request, cluster);
        run.picture = std::move(picture);
    }

    std::vector<Run> runs_;
};

}  // namespace

std::string CanvasTypesetter::in_capitals(const std::string& text) {
    give(text);
    host_capitals();
    return *take()->as<std::string>();
}

Result<std::shared_ptr<const Shape>> CanvasTypesetter::set(const TextRequest& request) {
    const auto shape = std::make_shared<CanvasShape>();
    const PageLayout::Passage* const laid_out = layout.find(request.text);
    std::vector<TextStyle> faces = text::faces_of(request);
    for (TextStyle& face : faces) face.tracking = laid_out != nullptr ? layout.tracking : face.tracking;
    std::vector<std::vector<text::Piece>> measured;
    float middle = 0.0F;
    for (const TextStyle& face : faces) {
        const Value italic = face.italic ? Value(*face.italic) : Value();
        give(Value::Array{Value::Array{face.font, face.weight.value_or(0), face.tracking, italic}, request.text});
        host_measure();
        const Result<Value> taken = take();
        const std::span<const Value> answer = *taken->as<Value::Array>();
        const Value::Array& records = *answer[0].as<Value::Array>();
        if (measured.empty()) {
            shape->in_other_fonts = faces.size() == 1 && answer[1] == Value(1);
            shape->missing = *records[2].as<std::string>();
            middle = number_at(records, 1);
        }
        shape->faces.push_back(records[0]);
        std::vector<text::Piece>& pieces = measured.emplace_back();
        for (const Value& record : std::span(records).subspan(3))
            pieces.push_back(piece_from(*record.as<Value::Array>()));
    }
    const std::vector<text::Piece> pieces = text::styled(measured, request);
    const std::vector<std::size_t> sources = laid_out != nullptr ? layout.place(*shape, pieces, middle, *laid_out)
                                                                 : text::place(*shape, pieces, middle, request);
    shape->gather_runs(pieces, sources, request);
    return std::shared_ptr<const Shape>(shape);
}

}  // namespace wm::web
