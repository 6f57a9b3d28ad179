// Fills each glyph with a grid of particles.
#include "effects/sidechain/figure.hpp"
#include "effects/toolkit/hairlines.hpp"

namespace wm::sidechain {
namespace {

constexpr float least_pixels = 3.5F;  // between particles that can be told apart
constexpr float least_smooth_pixels = 1.3F;
constexpr float smooth_grid = 40.0F;    // an em, below which letters turn ragged
constexpr float coarsest_grid = 20.0F;  // an em, on which any letter is still legible
constexpr float headline_em = 0.3F;     // larger letters get a finer grid
constexpr float tie_centring = 1.1F;    // how much a spring prefers a letter's middle height to its outermost ink

// Calls visit(place, row). Columns are fitted to the ink and rows to the baseline, so that stems and feet are clean.
template <typename Visit>
void each_particle(const Glyph& glyph, float pitch, bool smooth, const Visit& visit) {
    const float top = glyph.baseline + pitch * std::floor((glyph.ink.y - glyph.baseline) / pitch);
    const Size size{std::max(1, static_cast<int>(std::lround(glyph.ink.width / pitch))),
                    std::max(1, static_cast<int>(std::ceil((glyph.ink.bottom() - top) / pitch)))};
    const Rect area{glyph.ink.x, top, glyph.ink.width, pitch * size.extent().y};
    const Coverage coverage = with_hairlines_kept(glyph.shape->draw(area, size, glyph.cluster));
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
            visit(area.corner() + area.extent() * (cell / size.extent()), row);
        }
    }
}

ChainDots fill_glyphs(const Text& text, float pitch, float curl, const Context& context) {
    ChainDots dots;
    std::vector<std::array<float4, 2>> items;
    for (int link = 0; link < std::ssize(text.glyphs); ++link) {
        std::array<Vec2, 2>& ties = dots.ties.emplace_back();
        std::array reaches{-1e9F, -1e9F};
        each_particle(text.glyphs[link], pitch, context.is_timed, [&](Vec2 place, int row) {
            const Vec2 at = (place - home_of(text, link)) / text.em;
            // Alternate rows lie on two sheets, one on each side of W, and each is bent into a wave.
            const float side = row % 2 == 0 ? 1.0F : -1.0F;
            const float bend = 4.5F * at.y + 5.0F * at.x + 0.7F * static_cast<float>(link);
            const float4 home{at.x, at.y, side * curl * std::cos(bend), side * (1.0F + 0.45F * curl * std::sin(bend))};
            items.push_back({home, {2.0F * static_cast<float>(link), place.x, place.y}});
            for (const int edge : {0, 1}) {
                const float reach = (edge == 0 ? -at.x : at.x) - tie_centring * std::abs(at.y);
                if (reach > reaches[edge]) ties[edge] = at;
                reaches[edge] = std::max(reaches[edge], reach);
            }
        });
    }
    dots.pitch = pitch;
    dots.count = static_cast<int>(items.size());
    for (int dot = 0; dot < dots.count && !context.is_timed; ++dot)
        items.push_back({items[dot][0], {items[dot][1].x + 1.0F, items[dot][1].y, items[dot][1].z}});
    dots.instances.upload(context.device, items);
    return dots;
}

}  // namespace

// A title's particles are finer, and follow the outline.
const ChainDots& ChainCache::dots_of(const Text& text, const Params& params, const Canvas& canvas) const {
    const float pixel = canvas.pixel();
    // A terminal's few pixels limit the grid already, so only a `detail` that the user gave counts.
    const float fineness = params.detail ? canvas.fineness : 1.0F;
    const float grid = static_cast<float>(params.grid) * fineness * std::sqrt(std::max(text.em / headline_em, 1.0F));
    const float finest = std::clamp(text.em / smooth_grid, 0.5F * least_pixels * pixel, least_pixels * pixel);
    float pitch = std::max(text.em / grid, std::min(finest, text.em / coarsest_grid));
    if (canvas.is_timed) pitch = std::min(pitch, std::max(0.75F * pitch, least_smooth_pixels * pixel));
    return dots.get({text.id, pitch, params.curl}, [&] { return fill_glyphs(text, pitch, params.curl, canvas); });
}

}  // namespace wm::sidechain
