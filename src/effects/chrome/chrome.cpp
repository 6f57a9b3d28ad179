#include "effects/chrome/chrome.hpp"

namespace wm::chrome {
namespace {

constexpr float ripple_speed = 1.25F;  // letter heights a second
constexpr float spring_rate = 6.0F;    // radians a second

Vec2 direction_of(std::uint32_t random) {
    const float angle = 6.2832F * unit_interval(random);
    return {std::cos(angle), std::sin(angle)};
}

}  // namespace

const Liquid& Chrome::body(const Moment& m) const {
    const Surroundings& round = surveyor.of(m);
    const float swelling = m.keeps_shape ? 0.0F : plumpness;
    return body_.get({m.text.id, round.cells, swelling, m.seed, m.fineness},
                     [&] { return liquid_of(m, round, swelling); });
}

void Chrome::step(const Step& s) {
    const Surroundings& round = surveyor.of(s);
    const std::vector<Drop>& all = body(s).drops;
    Surroundings::fit(s, ripples, round.cells, 2);
    recent.update(s);
    if (recent.begins) {
        strays.clear();
        ripples.clear();
    }
    strays.resize(all.size());
    splashes.count += s.click() ? 1 : 0;
    if (s.is_first) return;

    const float rate = spring_rate * std::sqrt(tension);
    Vec2 landing;
    float hardest = 0.0F;
    for (std::size_t number = 0; number < all.size(); ++number) {
        const Drop& drop = all[number];
        Stray& stray = strays[number];
        const float own = unit_interval(drop.random);
        // Each drop hangs a little apart from the pointer, and lets go when it has been drawn too far.
        const Vec2 to_pointer = s.pointer ? (*s.pointer - drop.home) / round.height : Vec2{9.0F, 9.0F};
        const float grasp = pull / capital_height;
        stray.is_held =
            length(to_pointer) < (stray.is_held ? grasp + 0.25F + 0.75F * own : grasp * (0.4F + 0.6F * own));
        const Vec2 goal = stray.is_held ? to_pointer + direction_of(scramble(drop.random)) * (0.3F * grasp) : Vec2{};
        const float stiffness = stray.is_held ? 11.0F : rate * (0.75F + 0.5F * own);
        // Within its letter a drop is slowed by the liquid round it.
        const bool was_in = length(stray.offset) < 0.08F;
        const float damping = stray.is_held ? 0.75F : (was_in ? 1.3F : 0.3F);
        stray.velocity = stray.velocity + ((goal - stray.offset) * stiffness - stray.velocity * (2.0F * damping)) *
                                              (stiffness * tick_seconds);

        if (const std::optional<Vec2> click = s.click()) {
            const Vec2 away = (drop.home - *click) / round.height;
            const Vec2 way = away / (length(away) + 0.1F) * -0.9F + direction_of(drop.random) * 0.8F;
            if (length(away) < 1.3F) stray.velocity = way * (7.5F * smoothstep(1.3F, 0.3F, length(away)));
        }
        if (s.beat() > 0.0F && scramble(s.tick_key(1) + drop.random) % 6 == 0)
            stray.velocity = (direction_of(drop.random) - Vec2{0.0F, 0.8F}) * (2.2F * s.beat());
        stray.offset = stray.offset + stray.velocity * tick_seconds;
        if (length(stray.offset) + length(stray.velocity) < 1e-4F) stray = {};
        if (!was_in && length(stray.offset) < 0.08F && length(stray.velocity) > hardest) {
            hardest = length(stray.velocity);
            landing = drop.home;
        }
    }

    // The explicit step is stable only while a wave crosses less than 0.7 cells in it.
    const float cells = std::min(ripple_speed * tick_seconds * round.height * round.cells.cells_per_unit().y, 0.6F);
    ripples.update(Rippled{ripples,
                           ripples,
                           {.stiffness = cells * cells,
                            .kept = kept_per_tick(3.0F),
                            .landing = landing,
                            .force = 0.03F * std::min(hardest, 3.0F),
                            .radius = 0.09F * round.height}});
}

float Chrome::pulled_share(const Moment& /*m*/) const {
    const auto away = std::ranges::count_if(strays, [](const Stray& stray) { return length(stray.offset) > 0.08F; });
    return static_cast<float>(away) / std::max(static_cast<float>(strays.size()), 1.0F);
}

void Chrome::read(const Moment& /*m*/, Value& readings) const { readings["splashes"] = splashes.count; }

void Chrome::list_blobs(const Canvas& c) const {
    const Liquid& made = body(c);
    const float height = surveyor.of(c).height;
    // The list is allocated at its full size once, so that no later frame has to allocate.
    if (blobs_.capacity() == 0) table_.upload(c.device, blobs_ = std::vector<Blob>(2048));
    blobs_.clear();
    // A thread of liquid joins a drop to where it came from, and thins until it breaks.
    const auto add_neck = [&](Vec2 from, Vec2 to, float radius, float breaks_at) {
        const float left = 1.0F - length(to - from) / breaks_at;
        if (left <= 0.0F) return;
        for (const float share : {0.0F, 0.14F, 0.7F, 0.85F}) {
            const Vec2 place = mix(from, to, share);
            blobs_.push_back(
                {place, place, radius * std::sqrt(left) * (0.3F + 2.0F * (share - 0.47F) * (share - 0.47F))});
        }
        if (left > 0.3F) blobs_.push_back({from, to, 0.5F * radius * left});
    };
    for (std::size_t number = 0; number < made.drops.size(); ++number) {
        const Drop& drop = made.drops[number];
        const Vec2 own = c.progress.of(drop.glyph);
        const float chance = unit_interval(drop.random);
        const float second = unit_interval(scramble(drop.random + 1));
        const float radius = std::min(drop.radius, 2.6F * made.unit);
        if (own.x < 1.0F) {
            // In the entrance a drop swings in, faster and faster, and then merges with its letter.
            const Vec2 start = direction_of(scramble(drop.random)) * (height * (0.35F + 0.85F * second));
            const auto place_at = [&](float arrived) {
                const float away = 1.0F - std::pow(smoothstep(-0.1F, 0.48F + 0.27F * chance, arrived), 1.7F);
                return drop.home + (start + Vec2{-start.y, start.x} * (0.6F * (1.0F - away))) * away;
            };
            const float size =
                std::cbrt(smoothstep(0.0F, 0.22F, own.x - 0.12F * second)) * smoothstep(1.0F, 0.55F, own.x);
            blobs_.push_back({place_at(own.x - 0.003F), place_at(own.x), 0.8F * radius * size});
        }
        // The letters slump, and what runs to their feet gathers there, hangs, and falls.
        const float above_foot = c.text.glyphs[drop.glyph].baseline - drop.lip.y;
        if (own.y > 0.0F && above_foot < 0.14F * height && (drop.random & 3U) != 0) {
            const float time = (own.y - 0.5F * chance) / 0.5F;
            const float fall = 0.34F * time + 5.0F * std::pow(std::max(time - 0.5F, 0.0F), 2.0F);
            const Vec2 lip = drop.lip + Vec2{0.0F, 0.12F * height * own.y * own.y - made.unit};
            const Vec2 place = lip + Vec2{0.0F, height * fall};
            const float size =
                mix(0.8F * made.unit, radius, 0.4F) * smoothstep(0.0F, 0.3F, time) * smoothstep(1.0F, 0.96F, own.y);
            blobs_.push_back({place, place, size});
            add_neck(lip, place, size * smoothstep(0.92F, 0.7F, own.y), height * (0.4F + 0.4F * second));
        }
        const Stray stray = number < strays.size() ? strays[number] : Stray{};
        const Vec2 place = drop.home + (stray.offset - stray.velocity * (c.lag * tick_seconds)) * height;
        const float out = smoothstep(0.0F, 1.6F * made.unit, length(place - drop.home)) *
                          smoothstep(0.3F, 0.8F, own.x) * smoothstep(0.5F, 0.0F, own.y);
        if (out > 0.0F) {
            blobs_.push_back({place - stray.velocity * (0.004F * height), place, 0.68F * radius * std::sqrt(out)});
            blobs_.push_back({drop.home, drop.home, radius * out, 1.0F});
            add_neck(drop.home, place, 0.9F * radius * out, 0.6F * height);
        }
    }

    // Small drops keep to slow orbits, just off the letters.
    const Surroundings& round = surveyor.of(c);
    // There are none among small letters or in right-to-left scripts, where they would be mistaken for dots and
    // accents. An overlay with a given ink has none either. A caption's word has a few, to set it apart.
    const bool has_dots = !c.text.shape().lines.empty() && c.text.shape().lines[0].right_to_left;
    const float by_size =
        c.keeps_shape && c.is_overlay ? 2.0F : smoothstep(0.1F, 0.26F, height / std::min(c.extent.x, 1.0F));
    const float share = has_dots || (c.is_overlay && c.has_given_ink) ? 0.0F : by_size;
    const auto count = static_cast<std::uint32_t>(drops * share * (c.is_overlay ? 0.4F : 1.0F) *
                                                  std::min(10.0F + 7.0F * c.text.ink.width / height, 50.0F));
    for (std::uint32_t number = 0; number < count && !made.drops.empty(); ++number) {
        const Drop& drop = made.drops[static_cast<std::size_t>(unit_interval(number * 0x9E3779B9U) *
                                                               static_cast<float>(made.drops.size()))];
        const std::uint32_t random = scramble(drop.random + number);
        const float chance = unit_interval(scramble(random));
        const Vec2 outward{0.6F * direction_of(random).x,
                           drop.home.y < c.text.glyphs[drop.glyph].ink.centre().y ? -1.0F : 1.0F};
        const Vec2 centre = drop.home + outward * (height * (0.2F + 0.5F * unit_interval(scramble(random + 1))));
        // A drop just above a letter would be read as an accent.
        const bool is_over_letter = round.depth_at(centre + Vec2{0.0F, 0.25F * height}) > -0.12F;
        const float lowest = c.on_own_backdrop ? c.text.ink.bottom() - 0.12F * height : 0.94F;
        const bool is_in_view = std::min({centre.x, c.extent.x - centre.x, centre.y}) > 0.06F && centre.y < lowest;
        if (!is_in_view || round.depth_at(centre) > -0.17F) continue;
        const float angle = c.loop.angle(c.time, 0.1 + 0.05 * (random % 4)) + 40.0F * chance;
        const Vec2 own = c.progress.of(drop.glyph);
        const Vec2 place =
            centre + Vec2{0.05F * std::cos(angle), 0.07F * std::sin(angle) + 3.0F * own.y * own.y} * height;
        const float size = smoothstep(0.0F, 0.5F, own.x - 0.4F * chance) * smoothstep(1.0F, 0.8F, own.y);
        blobs_.push_back(
            {place, place,
             std::min(made.unit, 0.08F * height) * (0.3F + (is_over_letter ? 0.1F : 1.15F) * chance * chance) * size});
    }
    table_.upload(c.device, blobs_);
}

// clang-format off
constexpr Preset presets[]{
    {"gold", "Molten gold.",
     {{"ink", "#ffbe4d"}, {"accent", "#ffe2b0"}, {"backdrop", "#24140a"}}},
    {"water", "A clear liquid, which refracts the footage.",
     {{"clarity", 1}, {"plumpness", 1.25}, {"wobble", 1.6}, {"drops", 2}, {"ink", "#e6f8ff"}, {"accent", "#b5ecff"}, {"backdrop", "#0b4f73"}}},
    {"candy", "Glossy pink metal.",
     {{"ink", "#ff5cb0"}, {"accent", "#5cf2ff"}, {"plumpness", 1.2}, {"roughness", 0.15}, {"backdrop", "#24103f"}}},
    {"oil", "Black gloss on a pale ground.",
     {{"ink", "#23262e"}, {"accent", "#8fb4e6"},  {"backdrop", "#eceef2"}}},
};
// clang-format on

EffectInfo info() {
    return described_by<Chrome>(
        {.name = "chrome",
         .summary = "Drops of metal run together into letters, wobble under a moving light, and melt.",
         .font = "Dancing Script",
         .font_weight = 700,
         .sample = {{"Liquid", "Silver"}, {}},
         .presets = presets,
         .readings = {{"splashes", "How many clicks have splashed it."}},
         .hint = {"Pull drops out of the letters", "Pull drops out of the letters"},
         .usual_in = 2.0,
         .usual_out = 2.0,
         .reach = 0.9F,
         .sees_backdrop = true,
         .seen_on_background = {"ink"}});
}

}  // namespace wm::chrome
