#include "effects/sidechain/dots.hpp"

#include "effects/toolkit/hairlines.hpp"

namespace wm::sidechain {
namespace {

constexpr int row_length = 256;
constexpr float least_pixels = 3.5F;  // between particles that can be told apart
constexpr float least_smooth_pixels = 1.3F;
constexpr float smooth_grid = 40.0F;    // an em, below which letters turn ragged
constexpr float coarsest_grid = 20.0F;  // an em, on which any letter is still legible
constexpr float headline_em = 0.3F;     // larger letters get a finer grid
constexpr float tie_centring = 1.1F;    // how much a spring prefers a letter's middle height to its outermost ink

// Columns are fitted to the ink and rows to the baseline, so that stems and feet are clean.
template <typename Visit>
void each_particle(const Rigging& rigging, int link, float pitch, bool smooth, const Visit& visit) {
    const Shape& shape = *rigging.shape;
    const int index = rigging.links[link].cluster;
    const Rect& ink = shape.clusters[index].ink;
    const float baseline = shape.lines[shape.clusters[index].line].baseline;
    const float top = baseline + pitch * std::floor((ink.y - baseline) / pitch);
    const Size size{std::max(1, static_cast<int>(std::lround(ink.width / pitch))),
                    std::max(1, static_cast<int>(std::ceil((ink.bottom() - top) / pitch)))};
    const Rect area{ink.x, top, ink.width, pitch * size.extent().y};
    const Coverage coverage = with_hairlines_kept(shape.draw(area, size, index));
    constexpr int least_ink = 127;
    const auto ink_at = [&](int column, int row) {
        const bool within = column >= 0 && column < size.width && row >= 0 && row < size.height;
        return within ? static_cast<float>(coverage.pixels[row * size.width + column]) / 255.0F : 0.0F;
    };
    for (int row = 0; row < size.height; ++row) {
        for (int column = 0; column < size.width; ++column) {
            if (coverage.pixels[row * size.width + column] <= (smooth ? least_ink / 4 : least_ink)) continue;
            Vec2 cell = Size{column, row}.extent() + Vec2{0.5F, 0.5F};
            // One that straddles the edge moves inside it.
            const Vec2 inward{ink_at(column + 1, row) - ink_at(column - 1, row),
                              ink_at(column, row + 1) - ink_at(column, row - 1)};
            if (smooth) cell = cell + inward * ((1.0F - ink_at(column, row)) / std::max(length(inward), 0.5F));
            const Vec2 part = cell / size.extent();
            const Vec2 at = area.corner() + area.extent() * part - rigging.links[link].home;
            visit(at / shape.em, row);
        }
    }
}

}  // namespace

void Dots::print(const Rigging& rigging, const Params& params, Device& device, float pixel, bool smooth) {
    const float em = rigging.shape->em;
    const float grid = static_cast<float>(params.grid) * std::sqrt(std::max(em / headline_em, 1.0F));
    const float finest = std::clamp(em / smooth_grid, 0.5F * least_pixels * pixel, least_pixels * pixel);
    pitch = std::max(em / grid, std::min(finest, em / coarsest_grid));
    if (smooth) pitch = std::min(pitch, std::max(0.75F * pitch, least_smooth_pixels * pixel));
    const Recipe wanted{rigging.shape, pitch, params.curl, smooth};
    if (wanted == printed_) return;
    printed_ = wanted;

    std::vector<float> places;
    std::vector<float> links;
    for (int link = 0; link < rigging.count(); ++link) {
        ties[link] = {};
        std::array reaches{-1e9F, -1e9F};
        each_particle(rigging, link, pitch, smooth, [&](Vec2 at, int row) {
            // Alternate rows lie on two sheets, one on each side of W, and each is bent into a wave.
            const float side = row % 2 == 0 ? 1.0F : -1.0F;
            const float bend = 4.5F * at.y + 5.0F * at.x + 0.7F * static_cast<float>(link);
            places.insert(places.end(), {at.x, at.y, side * params.curl * std::cos(bend),
                                         side * (1.0F + 0.45F * params.curl * std::sin(bend))});
            links.push_back(static_cast<float>(link));
            for (const int edge : {0, 1}) {
                const float reach = (edge == 0 ? -at.x : at.x) - tie_centring * std::abs(at.y);
                if (reach > reaches[edge]) ties[link][edge] = at;
                reaches[edge] = std::max(reaches[edge], reach);
            }
        });
    }

    count = static_cast<int>(links.size());
    for (int index = 0; index < 4 * count; ++index) places.push_back(places[index]);
    for (int index = 0; index < count; ++index) links.push_back(links[index] + static_cast<float>(rigging.count()));
    const auto fill = [&](Field& field, std::vector<float>& values, int channels) {
        field.fit(device, {{row_length, 2 * count / row_length + 1}, channels});
        values.resize(field.spec().value_count());
        field.write(values);
    };
    fill(homes, places, 4);
    fill(owners, links, 1);
}

}  // namespace wm::sidechain
