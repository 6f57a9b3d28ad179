#include "effects/dissolution/letters.hpp"

#include "effects/dissolution/kernels.hpp"
#include "effects/toolkit/distance.hpp"
#include "effects/toolkit/hairlines.hpp"

namespace wm::dissolution {
namespace {

constexpr float cells_to_an_em = 44.0F;
constexpr int whole_run = 16;  // pixels: the cpu device is quickest on rows that start and end at multiples of this

// From 0 at the top of the nearest line of text to 1 at its foot.
float place_down_line(const Text& text, float y) {
    if (text.lines.empty()) return 0.0F;
    const Rect line = std::ranges::min(text.lines, {}, [y](Rect ink) { return std::max(ink.y - y, y - ink.bottom()); });
    return std::clamp((y - line.y) / std::max(line.height, 1e-6F), 0.0F, 1.0F);
}

BurnMap make_map(const Context& context, const Text& text) {
    const float em = std::max(text.em, 1e-3F);
    const Rect area = text.ink.grown(0.05F * em + 0.002F);
    const float wanted = area.width * area.height * (cells_to_an_em / em) * (cells_to_an_em / em);
    const Placement grid{grid_of(std::clamp(wanted, 4000.0F, 40'000.0F), area.extent()), area};
    const std::vector<float> depths = signed_distances(with_hairlines_kept(text.draw(grid)));  // in cells

    // The mean depth in a stroke is a quarter of its width.
    double inside = 0.0;
    double summed = 0.0;
    for (const float depth : depths) {
        inside += depth > 0.0F ? 1.0 : 0.0;
        summed += std::max(depth, 0.0F);
    }
    const float stroke = std::max(static_cast<float>(4.0 * summed / std::max(inside, 1.0)), 1.0F);

    std::vector<float> shape;
    shape.reserve(2 * depths.size());
    auto depth = depths.begin();
    for (int y = 0; y < grid.size.height; ++y) {
        const float down = place_down_line(text, grid.part({0, y, 1, y + 1}).area.centre().y);
        for (int x = 0; x < grid.size.width; ++x)
            shape.insert(shape.end(), {std::clamp(2.0F * *depth++ / stroke, -9.0F, 9.0F), down});
    }
    Field& uploaded = context.scratch(grid, 2, Format::float32);
    uploaded.write(shape);
    BurnMap made{Field(context.device, {grid.size, 3}), -7.0F / stroke, stroke / grid.cells_per_unit().y};
    made.cells.cover(area);
    context.device.shade(made.cells, LetterMap{uploaded, text.ink.corner(), 1.0F / em, context.key(patches_stream)});
    return made;
}

// The distance to the outline in pixels, smoothed so that a bevel shows no steps. Only metal needs it far from the
// outline, so other letters use a cheaper estimate.
const Field& depths_of(const Workspace& work, const Coverage& drawn, const Field& coverage, const Finish& finish) {
    if (finish.metal == 0.0F) {
        const float sigma = 0.6F * finish.bevel + 0.5F;
        return work.shade(placement_of(coverage), RoughDepth{work.blurred(coverage, sigma), sigma});
    }
    Field depths(work.device, {drawn.size, 1});
    depths.write(signed_distances(drawn));
    return work.blurred(depths, 0.6F + 0.1F * finish.bevel);
}

}  // namespace

const BurnMap& Letters::map(const Context& context, const Text& text) const {
    return map_.get({text.id, context.seed}, [&] { return make_map(context, text); });
}

const Surface& Letters::surface(const Canvas& c, const Text& text, float grain, float metal) const {
    CellRange cells = c.pixels().cells_under(text.ink.grown(2.0F * c.pixel()));
    if (cells.empty()) cells = {0, 0, 1, 1};
    cells.left = cells.left / whole_run * whole_run;
    cells.right = std::min((cells.right + whole_run - 1) / whole_run * whole_run, c.pixels().size.width);
    const Placement pixels = c.pixels().part(cells);
    const float stroke = map(c, text).stroke;
    return surface_.get({text.id, pixels, grain, metal, c.seed}, [&] {
        const Coverage drawn = text.draw(pixels);
        const FieldSpec bytes{pixels.size, 4, Format::unorm8};
        Surface made{cells, Field(c.device, bytes), Field(c.device, bytes)};
        made.face.cover(pixels.area);
        Field coverage(c.device, {pixels.size, 1, Format::unorm8});
        coverage.write(drawn.pixels);

        const float em = std::max(text.em, 1e-3F);
        const Finish finish{.corner = text.ink.corner(),
                            .per_em = 1.0F / em,
                            .pixel = c.pixel(),
                            .bevel = std::min(stroke, 0.16F * em) * mix(0.035F, 0.14F, metal) / c.pixel(),
                            .grain = grain,
                            .metal = metal,
                            .key = c.key(texture_stream)};
        c.device.shade({&made.face, &made.bevel},
                       LetterSurface{coverage, depths_of(c, drawn, coverage, finish), finish});
        return made;
    });
}

}  // namespace wm::dissolution
