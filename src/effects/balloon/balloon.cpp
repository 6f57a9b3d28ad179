#include "effects/balloon/balloon.hpp"

namespace wm::balloon {
namespace {

constexpr float sway_rate = 2.6F;  // radians a second
constexpr float drag = 2.2F;       // the rate at which speed decays, per second

}  // namespace

float Balloon::swell(const Moment& m) const {
    const Surroundings& round = surveyor.of(m);
    const float room = m.text.has_logo ? 0.3F : (m.is_overlay ? 0.55F : 1.0F);
    return is_exact(m) ? 0.0F : 0.088F * plumpness * room * std::min(round.height, capital_height * m.text.em);
}

const BodyShapes& Balloon::shapes(const Moment& m) const {
    return shapes_.get({m.text.id, swell(m)}, [&] { return shapes_of(m.text, 1.6F * swell(m) / m.text.em); });
}

Appearance Balloon::appearance_of(const Moment& m, std::size_t letter) const {
    const Vec2 own = m.progress.of(shapes(m).shapes[letter].piece.first_glyph);
    const float since = tethers[letter].since_pop;
    if (since < popped_for) return {1.0F, since / popped_for};
    const float fullness = std::min(own.x, (since - popped_for) / refilling);
    const bool pops = leaving == Leaving::pop || (leaving == Leaving::both && letter % 3 == 1);
    if (!pops) return {fullness, -1.0F, own.y};
    return {fullness, own.y > 0.06F ? (own.y - 0.06F) / 0.94F : -1.0F};
}

void Balloon::step(const Step& s) {
    const BodyShapes& all = shapes(s);
    const float height = surveyor.of(s).height;
    recent.update(s);
    const bool is_fresh = recent.begins || bodies.size() != all.shapes.size();
    if (is_fresh) {
        bodies.assign(all.shapes.size(), {});
        tethers.assign(all.shapes.size(), {});
    }
    const Vec2 swipe = Vec2{s.stroke.z - s.stroke.x, s.stroke.w - s.stroke.y} / tick_seconds;
    std::size_t nearest = all.shapes.size();
    for (std::size_t letter = 0; letter < bodies.size(); ++letter) {
        Body& body = bodies[letter];
        Tether& tether = tethers[letter];
        const BodyShape& shape = all.shapes[letter];
        const float chance = unit_interval(hash(s.seed, s.text.letters_hash, 0, letter));
        const float narrowness = std::min(height / shape.ink.width, 1.0F);
        const float amount = is_exact(s) ? 0.0F : bob * (s.is_overlay ? 0.5F : 1.0F);
        const auto wave = [&](double rate, float shift) {
            return amount *
                   std::sin(s.loop.angle(s.time, rate + 0.04 * static_cast<double>(letter % 3)) + shift * chance);
        };
        const Vec2 goal = Vec2{0.035F * wave(0.17, 31.0F), 0.07F * wave(0.26, 57.0F)} * height;
        const float lean = 0.115F * narrowness * wave(0.21, 83.0F);
        if (is_fresh) body = {.offset = {0.0F, goal.y}, .angle = 0.6F * lean};

        // The lift of the gas and the pull of the ribbon act as a soft spring.
        body.velocity =
            (body.velocity + (goal - body.offset) * (sway_rate * sway_rate * tick_seconds)) * kept_per_tick(drag);
        body.spin = (body.spin + (lean - body.angle) * (1.8F * sway_rate * sway_rate * tick_seconds)) *
                    kept_per_tick(1.3F * drag);
        const Vec2 centre = shape.centre + body.offset;
        const auto is_on = [&](Vec2 place, float margin) {
            return std::abs(place.x - centre.x) < 0.5F * shape.ink.width + margin &&
                   std::abs(place.y - centre.y) < 0.5F * shape.ink.height + margin;
        };
        if (s.pointer && is_on(*s.pointer, 0.0F)) {
            const Vec2 arm = *s.pointer - centre;
            const Vec2 blow = unit(swipe) * std::min(0.35F * length(swipe), 1.6F * height) -
                              Vec2{0.0F, 0.3F * std::min(length(swipe), 3.0F * height)};
            if (length(swipe) > 0.0F) push(body, shape, arm, (blow - body.velocity) * 0.16F);
        }
        if (s.beat() > 0.0F && !is_exact(s)) body.velocity.y -= s.beat() * height * (0.3F + 0.4F * chance);
        if (s.click() && is_on(*s.click(), 0.7F * height) && tether.since_pop > popped_for &&
            (nearest == all.shapes.size() ||
             length(centre - *s.click()) < length(all.shapes[nearest].centre + bodies[nearest].offset - *s.click())))
            nearest = letter;
        tether.since_pop = std::min(tether.since_pop + tick_seconds, 1e3F);
        tether.trail = mix(body.offset, tether.trail, kept_per_tick(2.0F));
        const Appearance now = appearance_of(s, letter);
        body.is_absent = now.burst >= 0.0F || now.gone > 0.2F;
    }
    // There is a least time between pops, so that quick clicks cannot make the picture flash.
    const bool can_pop = std::ranges::all_of(tethers, [](const Tether& tether) { return tether.since_pop > 0.35F; });
    if (nearest < bodies.size() && can_pop && s.progress.left() <= 0.0F) {
        tethers[nearest].since_pop = 0.0F;
        for (std::size_t letter = 0; letter < bodies.size(); ++letter) {
            const Vec2 away = (all.shapes[letter].centre - all.shapes[nearest].centre) / height;
            bodies[letter].velocity =
                bodies[letter].velocity + away * (1.2F * height / (0.5F + dot(away, away) * length(away)));
        }
    }
    if (!s.is_first) advance(bodies, all, {.restitution = 0.4F, .friction = 0.1F}, tick_seconds);
}

void Balloon::read(const Moment& /*m*/, Value& readings) const {
    readings["popped"] = static_cast<int>(
        std::ranges::count_if(tethers, [](const Tether& tether) { return tether.since_pop < popped_for; }));
}

// clang-format off
constexpr Preset presets[]{
    {"silver", "Silver letters on midnight blue, which float off.",
     {{"accent", "#eef1f7"}, {"leaving", "float"}, {"backdrop", "#16214a"}}},
    {"party", "Letters of many colours, which pop.",
     {{"accent", "#ff5c8a"}, {"variety", 1}, {"leaving", "pop"}, {"bob", 1.4}, {"backdrop", "#2a1644"}}},
    {"rose", "Rose gold on a pale pink wall.",
     {{"accent", "#c2584a"}, {"plumpness", 0.8}, {"bob", 0.5}, {"backdrop", "#fbe9e6"}}},
};
// clang-format on

EffectInfo info() {
    return described_by<Balloon>({.name = "balloon",
                                  .summary = "Foil letters inflate, bob and bump on ribbons, and float off or pop.",
                                  .font = "Manrope",
                                  .font_weight = 800,
                                  .sample = {{"PARTY", "HOORAY"}, {}},
                                  .presets = presets,
                                  .readings = {{"popped", "How many a click has burst."}},
                                  .hint = {"Bat a balloon, or click to pop it", "Bat a balloon, or tap to pop it"},
                                  .usual_in = 2.0,
                                  .usual_out = 2.4});
}

}  // namespace wm::balloon
