#include "effects/neon/neon.hpp"

#include "effects/toolkit/bounds.hpp"

namespace wm::neon {
namespace {

constexpr float switched_off = 2.4F;  // seconds, after which a section comes on again by itself
constexpr float quickest_switch = 0.5F;

// 1 while `at` is between `from` and `to`, and 0 otherwise, with soft edges.
float during(float from, float to, float at) {
    return smoothstep(from, from + 0.015F, at) * smoothstep(to, to - 0.03F, at);
}

}  // namespace

const Sign& Neon::sign(const Moment& m) const {
    return sign_.get({m.text.id, path, thickness, m.extent, m.seed},
                     [&] { return sign_for(m.text, path, thickness, m.extent, m.key(m.text.letters_hash)); });
}

void Neon::step(const Step& s) {
    const bool can_switch = recent.since_click > quickest_switch;
    const float since_switch = recent.since_click;
    recent.update(s);
    if (recent.begins) sections.clear();
    sections.resize(s.text.glyphs.size());
    // A click that comes too soon is ignored, so that quick clicks cannot make the sign flash.
    if (s.click() && !can_switch) recent.since_click = since_switch;
    if (s.click() && can_switch && !sections.empty()) {
        const auto nearest = std::ranges::min_element(s.text.glyphs, {}, [&](const Glyph& glyph) {
            return distance_to(glyph.ink, recent.click) + 0.1F * length(glyph.ink.centre() - recent.click);
        });
        float& off_for = sections[nearest - s.text.glyphs.begin()].off_for;
        off_for = off_for > 0.0F ? 0.0F : switched_off;
    }
    for (std::size_t glyph = 0; glyph < sections.size(); ++glyph) {
        Section& section = sections[glyph];
        section.off_for = std::max(section.off_for - tick_seconds, 0.0F);
        const float nearness =
            s.pointer ? smoothstep(0.18F * s.text.em, 0.0F, distance_to(s.text.glyphs[glyph].ink, *s.pointer)) : 0.0F;
        section.upset =
            std::max(std::min(nearness, section.upset + 6.0F * tick_seconds), section.upset - 1.6F * tick_seconds);
        section.warmth = mix(section.off_for > 0.0F ? 0.0F : 1.0F, section.warmth, kept_per_tick(1.0F / warming_time));
    }
}

Discharge Neon::discharge(const Moment& m, std::size_t glyph) const {
    const Vec2 own = m.progress.of(glyph);
    const Section section = glyph < sections.size() ? sections[glyph] : Section{};
    const std::uint32_t random = hash(m.seed, m.text.letters_hash, 0, static_cast<std::uint32_t>(glyph));
    const float early = 0.1F * unit_interval(random);

    // A tube flickers twice, faintly, before the current holds. Only then does the gas warm.
    const float warmed = 1.0F - std::pow(1.0F - smoothstep(0.3F, 1.0F, own.x), 1.5F);
    const float struck =
        std::max({0.6F * std::min(own.x, 0.4F), 0.7F * during(0.04F + early, 0.12F + early, own.x),
                  during(0.22F, 0.3F + early, own.x),
                  smoothstep(0.42F, 0.44F, own.x) *
                      (1.0F - (random % 3 == 0 ? 0.8F * during(0.62F + early, 0.76F + early, own.x) : 0.0F))});
    // In the exit a tube falters, lights again, and dies down to an afterglow.
    const float failing = smoothstep(0.7F, 0.0F, own.y) * (1.0F - 0.75F * during(0.06F + early, 0.2F + early, own.y));
    const float warmth = warmed * failing * section.warmth * (1.0F - 0.45F * section.upset);

    // Now and then one section dims briefly.
    constexpr double dips_a_second = 0.4;
    const TickIndex dip = m.loop.beat(m.time, dips_a_second);
    const bool dips = hash(m.seed, 1, dip) % std::max<std::size_t>(m.text.glyphs.size(), 3) == glyph && !m.is_poster;
    const float within = phase(m.time, m.loop.rate(dips_a_second));
    const float dipped =
        dips ? std::min(0.3F * flicker, 0.8F) * (during(0.8F, 0.86F, within) + 0.6F * during(0.88F, 0.97F, within))
             : 0.0F;
    const float hum = 0.022F * flicker * std::sin(m.loop.angle(m.time, 5.3) + 80.0F * early) *
                      std::sin(m.loop.angle(m.time, 0.7) + 50.0F * early);

    const float is_on = section.off_for > 0.0F ? 0.25F * section.warmth : 1.0F;
    const float level = struck * is_on * smoothstep(0.85F, 0.45F, own.y) * mix(0.13F, 1.0F, warmth * warmth);
    return {
        level * (1.0F + hum - dipped) * (1.0F + 0.45F * m.pulse), warmth * (1.0F - dipped),
        m.on_own_backdrop ? presence_of(m.progress) : smoothstep(0.0F, 0.12F, own.x) * smoothstep(1.0F, 0.7F, own.y)};
}

float Neon::lit_share(const Moment& m) const {
    float sum = 0.0F;
    for (std::size_t glyph = 0; glyph < m.text.glyphs.size(); ++glyph) sum += discharge(m, glyph).level;
    return sum / std::max(static_cast<float>(m.text.glyphs.size()), 1.0F);
}

void Neon::read(const Moment& m, Value& readings) const { readings["lit"] = lit_share(m); }

// clang-format off
constexpr Preset presets[]{
    {"argon", "Blue tubes on bare concrete.",
     {{"accent", "#19a8ff"}, {"ink", "#f0fcff"}, {"wall", "concrete"}, {"backdrop", "#171a1e"}}},
    {"motel", "Amber tubes that falter, with a green second line.",
     {{"accent", "#ff8a14"}, {"second_colour", "#1fff8f"}, {"flicker", 2.6}, {"backdrop", "#1b1412"}}},
    {"subway", "Violet tubes that shine on dark tiles.",
     {{"accent", "#b43cff"}, {"second_colour", "#ff3fa4"}, {"wall", "tile"}, {"backdrop", "#111522"}}},
    {"daylight", "Thick pink tubes on white tiles.",
     {{"accent", "#f5135f"}, {"wall", "tile"}, {"thickness", 1.2}, {"glow", 0.45}, {"backdrop", "#efece8"}}},
};
// clang-format on

EffectInfo info() {
    return described_by<Neon>(
        {.name = "neon",
         .summary = "Glass tubes strike and warm, hum, light the wall, and fail.",
         .font = "Dancing Script",
         .font_weight = 400,
         .sample = {{"Midnight\nDiner", "Open late"}, {}},
         .presets = presets,
         .readings = {{"lit", "The mean brightness of the tubes, which is about 1 when all are on."}},
         .hint = {"Touch a tube, or click to switch it", "Touch a tube, or tap to switch it"},
         .usual_in = 2.0,
         .usual_out = 1.5,
         .reach = 0.5F,
         .sees_backdrop = true,
         .in_scenery = {"backdrop", "wall"},
         .seen_on_background = {"accent"},
         .shades_of_accent = {"second_colour"}});
}

}  // namespace wm::neon
