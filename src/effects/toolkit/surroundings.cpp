#include "effects/toolkit/surroundings.hpp"

#include <bit>

#include "effects/toolkit/distance.hpp"
#include "effects/toolkit/hairlines.hpp"
#include "effects/toolkit/kernels.hpp"

namespace wm {
namespace {

constexpr float block = 16.0F;          // cells
constexpr float longest_side = 768.0F;  // cells, since a GPU limits each side of the map
constexpr std::uint32_t chance_stream = 0x43484E43;

Rect overlap(Rect a, Rect b) {
    const Vec2 corner{std::max(a.x, b.x), std::max(a.y, b.y)};
    return {corner.x, corner.y, std::max(std::min(a.right(), b.right()) - corner.x, 1e-4F),
            std::max(std::min(a.bottom(), b.bottom()) - corner.y, 1e-4F)};
}

// The area to simulate. Only a title or an overlay is confined near its text, since elsewhere the pointer may go
// anywhere on the canvas.
Rect window_for(const Moment& moment, const SurroundingsOptions& options, float height) {
    if (!moment.is_timed && !moment.is_overlay) return moment.area;
    const Rect ink = moment.text.ink;
    Rect window{ink.x - options.side * height, ink.y - options.above * height, ink.width + 2.0F * options.side * height,
                ink.height + (options.above + options.below) * height};
    if (moment.per_margin > 0.0F)
        window = overlap(window, std::bit_cast<Rect>(moment.text_box).grown(1.0F / moment.per_margin));
    return overlap(window, moment.area);
}

// Cells come in eight sizes to an octave and are counted from the canvas's corner. So when the text moves, the new
// cells are mostly old ones, and the picture is kept without blurring.
Placement cells_over(Rect window, float least_side) {
    const float side = std::exp2(std::ceil(8.0F * std::log2(least_side)) / 8.0F);
    const Vec2 first{std::floor(window.x / side), std::floor(window.y / side)};
    const auto count = [&](float from, float to) { return block * std::ceil((to / side - from) / block); };
    const Vec2 size{count(first.x, window.right()), count(first.y, window.bottom())};
    return {{static_cast<int>(size.x), static_cast<int>(size.y)},
            Rect{first.x, first.y, size.x, size.y}.scaled({side, side})};
}

// Each glyph's box, widened to meet its neighbours', and lengthened to meet the next line's.
std::vector<float> boxes_of(const Text& text, Placement cells, float height) {
    std::vector<float> boxes(cells.size.area());
    for (const Glyph& glyph : text.glyphs) {
        Rect box = glyph.ink.grown(Vec2{0.2F * height, 0.0F});
        if (glyph.line + 1 < std::ssize(text.lines)) box.height += 0.4F * text.em;
        const CellRange under = cells.cells_under(box);
        for (int y = under.top; y < under.bottom; ++y)
            std::fill_n(boxes.begin() + y * std::ptrdiff_t{cells.size.width} + under.left, under.size().width, 1.0F);
    }
    return boxes;
}

Surroundings survey(const Moment& moment, const SurroundingsOptions& options) {
    const float canvas_side = std::min(moment.extent.x, 1.0F);
    const float own_height = std::clamp(capital_height * moment.text.em, 0.02F * canvas_side, canvas_side / 3.0F);
    const Rect window = window_for(moment, options, own_height);
    // However small the letters, cells are no smaller than if twice `most_cells` covered a whole 16:9 canvas.
    const float finest = canvas_side * std::sqrt(0.9F / options.most_cells);
    const float cell = std::max({own_height / options.cells_to_height, finest,
                                 std::sqrt(window.width * window.height / options.most_cells),
                                 std::max(window.width, window.height) / longest_side});
    Surroundings made{cells_over(window, cell / moment.fineness), window, std::max(own_height, 6.0F * cell)};

    const Vec2 sides = made.cells.size.extent() * options.map_fineness;
    const Placement fine{{static_cast<int>(sides.x), static_cast<int>(sides.y)}, made.cells.area};
    const float map_cell = 1.0F / (fine.cells_per_unit().y * made.height);
    std::vector<float>& depths = made.depths;
    depths = signed_distances(with_hairlines_kept(moment.text.draw(fine)));
    double inside = 0.0;
    double summed = 0.0;
    for (float& depth : depths) {
        depth = std::clamp(depth * map_cell, -100.0F, 100.0F);
        inside += depth > 0.0F ? 1.0 : 0.0;
        summed += std::max(depth, 0.0F);
    }
    made.stroke = std::max(static_cast<float>(4.0 * summed / std::max(inside, 1.0)), map_cell);
    made.ink_area = static_cast<float>(inside) * map_cell * map_cell;

    Field& depth = moment.scratch(fine, 1, Format::float32);
    depth.write(depths);
    Field& boxes = moment.scratch(made.cells, 1, Format::float32);
    boxes.write(boxes_of(moment.text, made.cells, made.height));
    // Matter may run off the canvas, so the room does not end at its edges.
    const auto beyond = [&](bool is_at_edge) { return is_at_edge ? made.height : 0.0F; };
    const float4 ends{window.x - beyond(window.x <= 0.0F), window.y - beyond(window.y <= 0.0F),
                      window.right() + beyond(window.right() >= moment.extent.x - 1e-4F),
                      window.bottom() + beyond(window.bottom() >= 1.0F - 1e-4F)};
    const float softness = std::min(0.09F * made.height * made.cells.cells_per_unit().y, 5.0F);
    made.map = Field(moment.device, {fine.size, 4});
    made.map.cover(fine.area);
    moment.device.shade(made.map,
                        toolkit::SurroundingsMap{depth, moment.blurred(boxes, softness), ends, moment.text_box,
                                                 moment.per_margin, 1.0F / made.height, moment.key(chance_stream)});
    return made;
}

}  // namespace

float Surroundings::depth_at(Vec2 place) const {
    const Size size = map.size();
    const Vec2 at = (place - cells.area.corner()) / cells.area.extent() * size.extent() - Vec2{0.5F, 0.5F};
    const Vec2 within{std::clamp(at.x, 0.0F, size.extent().x - 1.001F),
                      std::clamp(at.y, 0.0F, size.extent().y - 1.001F)};
    const Vec2 corner{std::floor(within.x), std::floor(within.y)};
    const float* upper = &depths[Size{size.width, static_cast<int>(corner.y)}.area() + static_cast<int>(corner.x)];
    const float* lower = upper + size.width;
    const Vec2 part = within - corner;
    return mix(mix(upper[0], upper[1], part.x), mix(lower[0], lower[1], part.x), part.y);
}

std::vector<Vec2> Surroundings::places_between(float least, float most) const {
    const Placement fine = placement_of(map);
    std::vector<Vec2> places;
    auto depth = depths.begin();
    for (int y = 0; y < fine.size.height; ++y) {
        for (int x = 0; x < fine.size.width; ++x, ++depth) {
            if (*depth >= least && *depth <= most) places.push_back(fine.part({x, y, x + 1, y + 1}).area.centre());
        }
    }
    return places;
}

void Surroundings::fit(const Workspace& work, Buffer& buffer, Placement placement, int channels) {
    if (!buffer) {
        buffer.fit(work.device, {placement.size, channels});
        buffer.cover(placement.area);
    } else if (placement != placement_of(buffer)) {
        std::swap<Field>(buffer, work.resampled(buffer, placement, Format::float32));
    }
}

Placement pixels_under(Placement pixels, Rect area, float most_to_unit) {
    const CellRange cells = pixels.cells_under(area);
    const Placement under = pixels.part(cells.empty() ? CellRange{0, 0, 1, 1} : cells);
    const float share = most_to_unit / pixels.cells_per_unit().y;
    if (share > 0.85F) return under;
    return {grid_of(static_cast<float>(under.size.area()) * share * share, under.area.extent()), under.area};
}

float plain_share(const Context& context, const Surroundings& round, Colour ink, Colour usual_ink,
                  float ample_contrast) {
    if (context.keeps_shape || (context.has_given_ink && context.is_branded(ink, usual_ink))) return 1.0F;
    const float least = context.character_cells ? 0.8F : 0.9F * smoothstep(0.35F, 0.15F, round.boldness());
    if (!context.ground) return std::max(least, context.is_overlay ? 0.35F : 0.0F);
    // On a middle grey even black and white have little to spare.
    const float best =
        std::max(context.ground->contrast_with(rgb(0x000000)), context.ground->contrast_with(rgb(0xFFFFFF)));
    return context.ground->contrast_with(ink) < ample_contrast || best < 7.0F
               ? std::max(least, mix(0.65F, 0.95F, smoothstep(10.0F, 5.0F, best)))
               : least;
}

float haste_of(const Progress& progress, float usual_exit) {
    return progress.left() > 0.0F ? std::clamp(usual_exit / static_cast<float>(progress.out + 0.01), 0.5F, 5.0F) : 1.0F;
}

void RecentInput::update(const Step& step) {
    const auto later = [](float seconds) { return std::min(seconds + tick_seconds, 1e3F); };
    click = step.click().value_or(click);
    since_click = step.click() ? 0.0F : later(since_click);
    idle = step.pointer || step.click() || step.progress.left() > 0.0F ? 0.0F : later(idle);
    begins = step.is_first || step.progress.age < age;
    age = step.progress.age;
}

float presence_of(const Progress& progress) {
    return smoothstep(1.0F, 0.85F, progress.left()) * smoothstep(0.0F, 0.04F, progress.arrived());
}

const Surroundings& Surveyor::of(const Moment& moment) const {
    const CacheKey key(moment.text.id, moment.area, moment.extent, moment.fineness, moment.text_box, moment.per_margin,
                       moment.is_overlay, moment.seed);
    return kept_.get(key, [&] { return survey(moment, options_); });
}

}  // namespace wm
