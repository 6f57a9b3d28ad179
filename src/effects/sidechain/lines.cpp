// Fills the tables that lines.glsl describes, and draws a figure's slices, springs and sparks from them.
#include "effects/sidechain/figure.hpp"

namespace wm::sidechain {
namespace {

// These radii are in ems.
constexpr float line_radius = 0.0046F;
constexpr float wire_radius = 0.0068F;
constexpr float coil_radius = 0.046F;
constexpr float spark_radius = 0.0042F;

constexpr float widest_angle = 1.7F;  // radians, to which letters fold as they come and go
constexpr float cool_length = 1.35F;  // the length of a prism's cool half, as a multiple of its warm half
constexpr float echo_seconds = 0.26F;
constexpr float least_cells = 1.4F;      // the radius of the finest mark
constexpr float vivid_stretch = 0.012F;  // a spring that is stretched by this many spacings shows most of its colour
constexpr int coil_pieces = 72;
constexpr int most_lamps = 10;
constexpr float sparks_a_wave = 1400.0F;
constexpr float most_sparks = 260.0F;  // from one letter
constexpr float ripples_a_second = 0.9F;
constexpr std::uint32_t tumble_stream = 2;
constexpr std::uint32_t spark_stream = 5;

// A line that is finer than the layer's cells is widened, and dimmed to match.
float drawn_radius(const Field& layer, float radius) {
    return std::max(radius, least_cells / placement_of(layer).cells_per_unit().y);
}

}  // namespace

const Field& ChainFigure::upload_rows(int width) const {
    cache_.rows.resize(cache_.rows.size() + width);  // add a blank row, since a passage may have no glyphs
    const Field& table = c_.upload(cache_.rows, {width, static_cast<int>(cache_.rows.size()) / width});
    cache_.rows.clear();
    return table;
}

// The warm end of a prism goes up and to the right, and the cool end the other way. Over a floor, both bend upward.
Fold ChainFigure::fold_of(int index, float angle) const {
    // Letters sway one after another, and lean in from the ends of the text. A logo moves as one.
    const float sway = c_.loop.angle(c_.time, params_.tumble) + 6.0F * unit_interval(c_.key(tumble_stream)) -
                       (text_.has_logo ? 0.0F : 0.55F * static_cast<float>(index));
    // Text that runs from right to left folds as a mirror image.
    const float ahead = chain_.lines.front().direction;
    const float outward =
        text_.has_logo ? 0.0F
                       : ahead * (home_of(text_, index).x - camera_.centre.x) / std::max(text_.ink.width, text_.em);
    // Large letters fan out less, to stay in the frame. So do stacked lines, which would merge, and the letters of an
    // overlay, which must keep near its box.
    const float most_room = c_.is_overlay ? 0.55F : (chain_.lines.size() > 1 ? 0.6F : 1.0F);
    const float room = std::clamp(std::max(text_.ink.y, 0.2F) / (0.88F * text_.em), 0.3F, most_room);
    const float twist = params_.curl * std::min(angle, widest_angle);
    const Turn lean = has_floor_ ? Turn{-0.55F, 0.0F} : Turn{-0.3F, 0.55F};
    return {.reach = 1.4F * params_.thickness * room * std::min(angle, widest_angle),
            .lean = {ahead * (lean.xw + 0.33F * outward + 0.16F * std::sin(sway)), lean.yw + 0.1F * std::cos(sway)},
            .bend = {ahead * twist * (0.25F - 0.3F * outward), (has_floor_ ? 0.55F : 0.0F) + 0.15F * twist},
            .twist = {0.9F * ahead * twist, (0.25F + 0.15F * std::sin(2.0F * sway)) * twist, 0.7F * ahead * twist}};
}

void ChainFigure::list_slices(int index) {
    const PosedLink& link = cache_.links[index];
    const float angle = mix(fold_angle(index) * link.fold, widest_angle, link.away * (2.0F - link.away));
    const Fold fold = fold_of(index, angle);
    // A letter folds about its middle, or its foot if it stands on a floor. A logo folds as a whole.
    const Rect piece = letters_.pieces[letters_.links[index].piece].area;
    const Vec2 pivot = Vec2{text_.has_logo ? piece.centre().x - home_of(text_, index).x : 0.0F,
                            has_floor_ ? 0.4F * text_.lines[text_.glyphs[index].line].height : 0.0F} /
                       text_.em;
    const float perspective =
        params_.perspective / (text_.has_logo ? std::max(0.5F * piece.width / text_.em, 1.0F) : 1.0F);
    // The two perspective divisions, in W and then in Z, combine into one division by 1 - perspective (w + z).
    const auto nearer = [&](float4 point) { return perspective * (point.w + point.z); };

    const float em = em_of(index);
    const Vec2 place = place_of(index) + pivot * em;
    // Slices fade as they close up, since they would only leave a fringe round the face.
    const float shown = smoothstep(0.0F, 0.4F, angle) * smoothstep(0.1F, 0.4F, link.fold + 3.0F * link.away) *
                        smoothstep(1.0F, 0.45F, link.away) * (1.0F + 0.7F * thump_);
    const float ripple =
        c_.loop.angle(c_.time, ripples_a_second) - (text_.has_logo ? 0.0F : 0.8F * static_cast<float>(index));
    for (int number = 0; number < slices_; ++number) {
        const float along = 2.0F * (static_cast<float>(number) + 0.5F) / static_cast<float>(slices_) - 1.0F;
        // The cool half is further from the eye, and would hide behind the face if it were no longer than the warm.
        const Slice slice = fold.slice(along * (along > 0.0F ? 1.0F : cool_length));
        const float4 origin = slice.at(pivot * -1.0F);
        const float light = shown * (1.0F + 0.3F * std::sin(ripple - 6.0F * std::abs(along))) *
                            mix(0.7F, 1.3F, smoothstep(0.0F, 0.6F, std::abs(along)));
        cache_.rows.insert(cache_.rows.end(),
                           {{slice.across.x * em, slice.down.x * em, origin.x * em, place.x},
                            {slice.across.y * em, slice.down.y * em, origin.y * em, place.y},
                            {-nearer(slice.across), -nearer(slice.down), 1.0F - nearer(origin), floor_under(index)},
                            joined(scaled(light_of(index, colour_along(hues_, along)), light),
                                   std::clamp(nearer(origin), 0.0F, 0.6F))});
    }
}

// A struck letter sends copies of its outline outward, one after another, as a shock wave. Metal letters do not,
// since those would clutter their sides.
void ChainFigure::list_echoes(int index) {
    const PosedLink& link = cache_.links[index];
    const float em = em_of(index);
    const Vec2 place = place_of(index);
    const Rect piece = letters_.pieces[letters_.links[index].piece].area;
    const Vec2 from_middle = (home_of(text_, index) - piece.centre()) / text_.em;
    for (int echo = 0; echo < echoes; ++echo) {
        const float spent = std::min(link.strike_age / echo_seconds, 1.0F);
        const float spread = 0.34F * link.strike * (1.0F - std::exp(-3.0F * spent)) *
                             (1.0F - 0.4F * static_cast<float>(echo)) * (is_graphic_ ? 0.4F : 1.0F);
        const Vec2 growth = Vec2{0.7F, 2.0F} * (spread * text_.em) /
                            Vec2{std::max(piece.width, 0.4F * text_.em), std::max(piece.height, 0.7F * text_.em)};
        const float3 colour =
            blended(hues_.warm, hues_.hot, (1.0F - spent) * (1.0F - spent) * (1.0F - 0.35F * static_cast<float>(echo)));
        const float light =
            5.0F * params_.glare * (1.0F - relief_) * std::min(link.strike, 1.0F) * (1.0F - spent) * (1.0F - spent);
        cache_.rows.insert(cache_.rows.end(), {{(1.0F + growth.x) * em, 0.0F, growth.x * from_middle.x * em, place.x},
                                               {0.0F, (1.0F + growth.y) * em, growth.y * from_middle.y * em, place.y},
                                               {0.0F, 0.0F, 1.0F, floor_under(index)},
                                               joined(scaled(light_of(index, colour), light), 0.0F)});
    }
}

void ChainFigure::list_springs(const Chain::Line& line) {
    const int ahead = line.direction < 0.0F ? 0 : 1;
    const auto tie = [&](int link, int edge) { return place_of(link) + letters_.links[link].ties[edge] * em_of(link); };
    for (int link = line.first; link < line.last; ++link) {
        if (are_joined(text_, link, link + 1)) continue;
        const Vec2 from = tie(link, ahead);
        const Vec2 to = tie(link + 1, 1 - ahead);
        const float stretch = chain_.stretch(motion_, link);
        const float strain = std::abs(stretch) / std::hypot(stretch, vivid_stretch);
        const float3 colour =
            blended(blended(hues_.ink, hues_.middle, 0.35F), stretch > 0.0F ? hues_.cool : hues_.warm, strain);
        // A spring shows only where the gap between its letters is wide enough for it to be recognised.
        const float gap = std::abs(text_.glyphs[link + 1].ink.centre().x - text_.glyphs[link].ink.centre().x) -
                          0.5F * (text_.glyphs[link].ink.width + text_.glyphs[link + 1].ink.width);
        const float shown = params_.springs * smoothstep(0.1F, 0.17F, gap / text_.em) *
                            (is_graphic_ ? look_.struck : 1.0F) * cache_.links[link].presence() *
                            cache_.links[link + 1].presence() * smoothstep(0.6F, wipe_end, look_.wipe_at(from.x));
        cache_.rows.push_back({from.x, from.y, to.x, to.y});
        cache_.rows.push_back(joined(scaled(light_of(link, colour), shown * (0.7F + 3.3F * strain * strain)),
                                     coil_radius * text_.em * (1.0F + 0.5F * cache_.links[link + 1].flash)));
    }
}

void ChainFigure::list_strike(int index) {
    const PosedLink& link = cache_.links[index];
    const ChainLetters::Link& letter = letters_.links[index];
    const Vec2 place = camera_.view(home_of(text_, index) + link.shift * 0.5F);
    const float strength = letter.dot_count > 0 ? std::min(link.strike, 1.5F) : 0.0F;
    cache_.rows.insert(cache_.rows.end(),
                       {{place.x, place.y, text_.em, floor_under(index)},
                        {link.strike_age, strength, motion_.nodes[index].chance},
                        {static_cast<float>(letter.first_dot), static_cast<float>(letter.dot_count)},
                        joined(light_of(index, blended(hues_.hot, hues_.ink, is_printed_ ? 0.0F : 0.35F)), 0.0F),
                        joined(light_of(index, hues_.warm), 0.0F)});
}

// Fills the table of lamps that light the floor. A few evenly spread letters of the last line stand in for them all.
void ChainFigure::list_lamps() {
    const int first = chain_.lines.empty() ? 0 : chain_.lines.back().first;
    const int count = std::min(chain_.count - first, most_lamps);
    cache_.rows.resize(std::size_t{2} * std::max(count, 1));
    for (int lamp = 0; lamp < count; ++lamp) {
        const int index = first + (2 * lamp + 1) * (chain_.count - first) / (2 * count);
        const PosedLink& link = cache_.links[index];
        const float ring = link.strike * smoothstep(0.45F, 0.0F, link.strike_age);
        cache_.rows[lamp] = {place_of(index).x - camera_.view(camera_.centre).x, link.strike_age, ring};
        const float3 colour = blended(blended(hues_.cool, hues_.middle, 0.6F), hues_.warm, std::min(link.flash, 1.0F));
        cache_.rows[count + lamp] =
            joined(scaled(light_of(index, colour), (0.09F + 0.4F * link.flash) * link.presence()), 0.0F);
    }
    lamp_table_ = &c_.upload(cache_.rows, {std::max(count, 1), 2});
    cache_.rows.clear();
}

Pen ChainFigure::pen_for(const Field& layer, const OutlineList& list, float radius, float gain) const {
    const float drawn = drawn_radius(layer, radius * text_.em);
    const Vec2 corner = camera_.view(text_.ink.corner());
    const Vec2 opposite = camera_.view(text_.ink.corner() + text_.ink.extent());
    // Thin letters need a darker ground than heavy ones.
    const float dimming = mix(0.85F, 0.72F, smoothstep(0.04F, 0.12F, letters_.weight));
    return {.count = static_cast<float>(list.count),
            .rows = static_cast<float>(list.rows()),
            .stride = 1.0F,
            .radius = drawn,
            .gain = gain * radius * text_.em / drawn,
            .dimming = dimming * (c_.is_timed ? c_.progress.settled() : 1.0F - look_.burst),
            .text_box = to_float4({corner.x, corner.y, opposite.x - corner.x, opposite.y - corner.y}),
            .per_margin = 8.0F / text_.em};
}

// Draws every `stride`th slice as an unbroken line.
void ChainFigure::draw_slices(Field& layer, int stride, float gain, bool is_mirrored) const {
    const OutlineList& list = letters_.segments;
    // Lines keep a radius of about a pixel, or those of small letters would fade away.
    Pen pen = pen_for(layer, list, std::max(line_radius, 0.9F * c_.pixel() / text_.em), gain);
    pen.first = std::floor(0.5F * static_cast<float>(stride));
    pen.stride = static_cast<float>(stride);
    pen.mirror = is_mirrored ? 1.0F : 0.0F;
    if (is_mirrored) pen.dimming = 0.0F;
    c_.device.scatter(layer, SliceLine{list.items[0], list.items[1], *slice_table_, pen},
                      {.grid = {Instances::row_length, list.rows() * (slices_ / stride)}});
}

void ChainFigure::draw_springs(Field& layer, float gain) const {
    const float radius = drawn_radius(layer, wire_radius * text_.em);
    c_.device.scatter(layer, SpringCoil{*spring_table_, coil_pieces, radius, gain * wire_radius * text_.em / radius},
                      {.grid = {coil_pieces, spring_table_->size().height}});
}

void ChainFigure::draw_lines(Field& lines) const {
    draw_slices(lines, 2, 1.0F, false);

    const OutlineList& segments = letters_.segments;
    Pen echo_pen = pen_for(lines, segments, 1.4F * line_radius, 1.0F);
    echo_pen.first = static_cast<float>(slices_);
    c_.device.scatter(lines, SliceLine{segments.items[0], segments.items[1], *slice_table_, echo_pen},
                      {.grid = {Instances::row_length, segments.rows() * (c_.fineness < 1.0F ? 1 : echoes)}});

    // Every other slice is a row of particles.
    const OutlineList& dots = letters_.dots;
    Pen pen = pen_for(lines, dots, 0.3F * params_.particle_size * pitch_, 2.4F);
    pen.stride = 2.0F;
    c_.device.scatter(lines, SliceDot{dots.items[0], dots.items[1], *slice_table_, pen},
                      {.grid = {Instances::row_length, dots.rows() * slices_ / 2}});
    const OutlineList& corners = letters_.corners;
    c_.device.scatter(
        lines, SliceEdge{corners.items[0], corners.items[1], *slice_table_, pen_for(lines, corners, line_radius, 1.2F)},
        {.grid = {Instances::row_length, corners.rows() * (slices_ - 1)}});
    draw_springs(lines, 1.0F);

    if (chain_.count == 0) return;
    const float each = std::min(sparks_a_wave / static_cast<float>(chain_.count), most_sparks);
    const int count = static_cast<int>(params_.sparks * c_.fineness * each);
    if (count == 0) return;
    const float reach = is_graphic_ ? 0.6F : 1.2F;
    c_.device.scatter(lines, Spark{*strike_table_, dots.items[0], reach, spark_radius * text_.em, c_.key(spark_stream)},
                      {.grid = {count, chain_.count}});
}

}  // namespace wm::sidechain
