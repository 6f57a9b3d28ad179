#include "effects/shatter/shatter.hpp"

#include "effects/toolkit/readout.hpp"

namespace wm::shatter {

void Shatter::step(const Step& s) {
    blows.since = std::min(blows.since + tick_seconds, 1e3F);
    // A strong beat strikes the text at a random place, or a caption's word in the middle. There is a least time
    // between blows, since faster ones would flash.
    const bool is_struck = s.click() || s.beat() > 0.6F;
    if (is_struck && blows.since > 0.4F) {
        const Vec2 aim =
            s.click().value_or(s.text.ink.corner() +
                               s.text.ink.extent() * Vec2{s.keeps_shape ? 0.5F : unit_interval(s.tick_key(6)), 0.5F});
        // A blow that misses the letters strikes the nearest one.
        const Surroundings& round = surveyor.of(s);
        const std::vector<Vec2> inside = round.places_between(0.0F, HUGE_VALF);
        const auto nearest = std::ranges::min_element(inside, {}, [&](Vec2 place) { return length(place - aim); });
        blows.at = nearest != inside.end() ? *nearest : aim;
        blows.since = 0.0F;
        ++blows.count;
    }
    if (s.pointer) blows.finger = mix(*s.pointer, blows.finger, blows.pressure > 0.0F ? kept_per_tick(14.0F) : 0.0F);
    blows.pressure = std::clamp(blows.pressure + tick_seconds * (s.pointer ? 5.0F : -2.5F), 0.0F, 1.0F);
}

void Shatter::paint_scenery(const Context& context, Field& pixels) const {
    context.device.shade(pixels, Beams{to_float3(backdrop), std::min(1.5F * luminance(backdrop), 1.0F), context.key(4)},
                         {.dither = true});
}

void Shatter::draw(const Canvas& c) const {
    const Surroundings& round = surveyor.of(c);
    const Material made_of = material_of(c, *this, round);
    ShardSet& shard_set = shard_set_.get({c.text.id, c.pixels(), material, shard_size, round.height, c.seed,
                                          c.text.has_colours ? made_of.colour : Colour{}},
                                         [&] { return bake(c, made_of.colour); });
    const std::size_t resting = pose_shards(c, shard_set, made_of.colour);
    table_.upload(c.device, glints_);
    const Surfaces surfaces = shard_set.cutouts.draw(c, poses_, resting);
    const float thickness = made_of.is_exact ? smoothstep(0.0F, 0.3F, c.progress.left()) : 1.0F;
    const Faces faces =
        faces_within(c, surfaces.bounds,
                     thickness * std::min(depth * round.height / capital_height, 0.6F * round.stroke * round.height));
    const float angle = 0.35F * std::sin(c.loop.angle(c.time, 0.12));
    const float lightness = c.on_own_backdrop ? luminance(backdrop) : 0.0F;
    const float stroke = round.stroke * round.height;
    const Paint paint{
        .is_stone = material == Substance::stone ? 1 : 0,
        .plain = std::max({c.text.has_pictures ? 0.9F : 0.0F, made_of.plain, 0.7F * smoothstep(0.2F, 0.5F, lightness)}),
        .per_height = 1.0F / round.height,
        .sheen = c.loop.angle(c.time, 0.17),
        .fill = 0.24F * std::max(smoothstep(0.08F, 0.025F, stroke / std::min(c.extent.x, 1.0F)),
                                 smoothstep(30.0F, 8.0F, stroke / c.pixel())),
        .wall = std::min(2.4F / (static_cast<float>(faces.depth) + 2.0F), 1.0F),
        .key = c.key(5)};
    const Studio studio{
        .turn = {std::cos(angle), std::sin(angle)},
        .cool = {0.7F, 0.85F, 1.0F},
        .warm = made_of.colour == usual_accent && !c.is_overlay ? float3{2.2F, 0.62F, 0.1F} : float3{0.8F, 0.8F, 0.8F},
        .walls = 0.01F};
    if (!faces.region.empty())
        c.device.shade({&faces.front, &faces.side},
                       Light{surfaces.relief, surfaces.colour, surfaces.traits, paint, studio},
                       {.region = faces.region});
    if (c.on_own_backdrop) draw_spotlight(c, faded(made_of.colour, 0.045F));
    if (c.on_own_backdrop && material == Substance::glass && lightness < 0.2F && !faces.shown.empty()) {
        const Placement coarse = pixels_under(c.pixels(), c.area, std::min(30.0F / round.height, 150.0F));
        c.over(ShowHaze{
            c.blurred(c.shade(coarse, Brightness{faces.front, c.extent, to_float4(c.pixels().part(faces.shown).area)}),
                      2.6F),
            to_float3(made_of.colour)});
    }
    draw_solid(c, faces, 0.15F, material == Substance::stone ? 0.15F : 0.0F);
    if (!glints_.empty()) {
        const Field& coverage = c.text.coverage(c.device, pixels_under(c.pixels(), c.text.ink.grown(2.0F * c.pixel())));
        const Tints own = c.tints();
        Field& layer = c.layer(2);
        c.device.scatter(layer, DrawGlint{table_[0], table_[1]}, table_.marks());
        c.over(ShowGlints{layer, coverage, own.table, own.area, premultiplied(made_of.colour), paint, c.text_box,
                          c.per_margin});
    }
    if (hud) c.figures(Readout().add("SHARDS ").add(static_cast<float>(shard_set.shards.size()), 0), ink);
}

void Shatter::read(const Moment& /*m*/, Value& readings) const { readings["blows"] = blows.count; }

// clang-format off
constexpr Preset presets[]{
    {"stone", "Heavy grey stone, which breaks into large pieces.",
     {{"material", "stone"}, {"accent", "#cfc8bd"}, {"depth", 0.08}, {"shard_size", 1.5}, {"force", 0.6}, {"gravity", 1.7}, {"backdrop", "#17171a"}}},
    {"ruby", "Red glass, which bursts into fine splinters.",
     {{"accent", "#ff4a5c"}, {"shard_size", 0.7}, {"force", 1.5}, {"chips", 2}, {"backdrop", "#16060a"}}},
    {"bottle", "Green glass on a pale ground.",
     {{"accent", "#0c7a4d"}, {"backdrop", "#eef3ee"}}},
};
// clang-format on

EffectInfo info() {
    return described_by<Shatter>({.name = "shatter",
                                  .summary = "Shards fly together into thick glass, which cracks and bursts apart.",
                                  .font = "Anton",
                                  .sample = {{"BREAK", "IMPACT"}, {}},
                                  .presets = presets,
                                  .readings = {{"blows", "How many clicks and beats have cracked it."}},
                                  .hint = {"Click to crack the glass", "Tap to crack the glass", true},
                                  .usual_in = 1.8,
                                  .usual_out = 2.2});
}

}  // namespace wm::shatter
