#include "effects/topple/topple.hpp"

namespace wm::topple {
namespace {

constexpr float gravity = 17.0F;    // letter heights per second squared
constexpr float left_lying = 1.5F;  // seconds for which a thrown letter lies before it is lifted back
constexpr float homing_time = 0.55F;
constexpr float longest_hold = 0.55F;  // seconds, after which the pointer throws the letter that it holds

// A body falls from a height of 1, and bounces to rest at a time of 1. Returns its height (x), and how many times it
// has landed plus the fraction of its current flight (y).
Vec2 bouncing(float time, float restitution) {
    float left = time * (1.0F + restitution) / (1.0F - restitution);
    if (left < 1.0F) return {1.0F - left * left, left};
    left -= 1.0F;
    float speed = restitution;
    for (int landing = 1; landing < 7; ++landing) {
        if (left < 2.0F * speed)
            return {left * (2.0F * speed - left), static_cast<float>(landing) + left / (2.0F * speed)};
        left -= 2.0F * speed;
        speed *= restitution;
    }
    return {0.0F, 7.0F};
}

}  // namespace

const BodyShapes& Topple::shapes(const Moment& m) const {
    return shapes_.get({m.text.id}, [&] { return shapes_of(m.text); });
}

Body Topple::in_line(const Moment& m, std::size_t letter) const {
    const BodyShape& shape = shapes(m).shapes[letter];
    const float height = surveyor.of(m).height;
    const float own = m.progress.of(shape.piece.first_glyph).x;
    const float chance = 2.0F * unit_interval(hash(m.seed, m.text.letters_hash, 0, letter)) - 1.0F;
    // A whole word must not swing as far as a letter does.
    const float narrowness = std::min(height / shape.ink.width, 1.0F);
    const Vec2 fall = bouncing(std::min(own / 0.66F, 1.0F), bounce);
    const float drop = m.is_overlay ? 1.3F * height : shape.ink.bottom() + 0.3F * height;
    // A letter lands on one corner, and is thrown onto the other.
    const float tilt = std::copysign(0.1F + 0.14F * std::abs(chance), chance) * std::exp(-0.62F * fall.y) *
                       std::cos(3.1416F * (fall.y - 1.0F) * 0.85F);
    const float settling = 0.05F * chance * std::sin(26.0F * own) * smoothstep(0.4F, 0.6F, own);
    // A nudge passes along the line now and then, and dies away.
    const float since = phase(m.time - 0.25 * shape.centre.x / height * 0.5, m.loop.rate(0.4));
    const float rocking = 0.03F * rock * std::sin(31.4F * since) * std::exp(-3.5F * since) * (1.0F - since) *
                          (m.keeps_shape && m.has_given_ink ? 0.0F : 1.0F);

    // In a caption, this effect's words stand a little askew, to stand out from the clean ones.
    const float askew = m.keeps_shape && m.is_overlay && !m.has_given_ink ? (letter % 2 == 0 ? 1.0F : -0.6F) : 0.0F;

    Body body{.angle = narrowness * ((tilt + settling) * smoothstep(1.0F, 0.7F, own) + rocking + 0.08F * askew +
                                     0.07F * chance * m.pulse),
              .is_fixed = true};
    float lowest = 0.0F;
    float lowest_at_rest = 0.0F;
    for (const Vec2 point : shape.rim) {
        lowest = std::max(lowest, turned(point, body.turn()).y);
        lowest_at_rest = std::max(lowest_at_rest, point.y);
    }
    body.offset = {body.angle * lowest_at_rest,
                   lowest_at_rest - lowest - drop * fall.x -
                       height * (m.pulse * (0.1F + 0.05F * chance) + 0.1F * std::abs(askew))};
    body.is_absent = own <= 0.0F;
    return body;
}

void Topple::loosen(const Step& s, std::size_t letter) {
    Body& body = bodies[letter];
    if (s.progress.of(shapes(s).shapes[letter].piece.first_glyph).x < 1.0F) return;
    body.is_fixed = body.is_absent = false;
    recoveries[letter] = {};
}

void Topple::follow_pointer(const Step& s) {
    const std::vector<BodyShape>& all = shapes(s).shapes;
    const float height = surveyor.of(s).height;
    hand.since = std::min(hand.since + tick_seconds, 1.0F);
    if (hand.letter >= 0 && (!s.pointer || s.click() || hand.since > longest_hold || hand.letter >= std::ssize(all)))
        static_cast<Hand&>(hand) = {.since = 0.0F};
    for (std::size_t letter = 0; letter < all.size(); ++letter) {
        Body& body = bodies[letter];
        const Vec2 centre = all[letter].centre + body.offset;
        if (s.click() && length(centre - *s.click()) < 1.25F * height + 0.5F * all[letter].radius) {
            loosen(s, letter);
            push(body, all[letter], unit(*s.click() - centre) * (0.25F * height),
                 (Vec2{0.0F, -4.6F} + unit(centre - *s.click()) * 1.0F) * height);
        }
        if (!s.pointer || hand.letter >= 0 || hand.since < 0.2F || body.is_absent) continue;
        const Vec2 grip = turned(*s.pointer - centre, {body.turn().x, -body.turn().y});
        if (all[letter].depth_at(grip) > 0.0F) static_cast<Hand&>(hand) = {static_cast<int>(letter), grip, 0.0F};
    }
    if (hand.letter < 0 || !s.pointer) return;
    loosen(s, hand.letter);
    Body& body = bodies[hand.letter];
    const Vec2 arm = turned(hand.grip, body.turn());
    // The letter is lifted clear of its neighbours as it is carried.
    const Vec2 goal = *s.pointer - Vec2{0.0F, 0.75F * height * smoothstep(0.0F, 0.25F, hand.since)};
    const Vec2 gap = goal - all[hand.letter].centre - body.offset - arm;
    const Vec2 wanted = unit(gap) * std::min(14.0F * length(gap), 8.0F * height);
    push(body, all[hand.letter], arm, (wanted - body.velocity - turned_right(arm) * body.spin) * 0.55F);
    body.spin *= 0.93F;
}

void Topple::step(const Step& s) {
    const BodyShapes& all = shapes(s);
    const float height = surveyor.of(s).height;
    recent.update(s);
    if (recent.begins || bodies.size() != all.shapes.size()) {
        bodies.assign(all.shapes.size(), {.is_fixed = true});
        recoveries.assign(all.shapes.size(), {});
        static_cast<Hand&>(hand) = {};
    }
    const float left = s.progress.left();
    for (std::size_t letter = 0; letter < bodies.size(); ++letter) {
        Body& body = bodies[letter];
        Recovery& recovery = recoveries[letter];
        const BodyShape& shape = all.shapes[letter];
        const float own = leaving == Leaving::heap ? left : s.progress.of(shape.piece.first_glyph).y;
        const float chance = 2.0F * unit_interval(hash(s.seed, 1, 0, letter)) - 1.0F;
        if (body.knock > 1.2F * height || (own > 0.0F && !body.is_fixed)) loosen(s, letter);
        if (body.is_fixed && recovery.homing == 0.0F) body = in_line(s, letter);
        if (body.is_fixed && own > 0.0F) {
            loosen(s, letter);
            // For a heap, the outer letters are tossed over the inner ones.
            const float inward = s.text.ink.centre().x - shape.centre.x;
            const float toss = 0.8F + 7.0F * std::abs(inward) / (0.5F * s.text.ink.width) + chance;
            const Vec2 kick =
                leaving == Leaving::heap ? Vec2{0.75F * inward, -toss * height} : Vec2{0.9F * chance, -0.6F} * height;
            body.velocity = kick;
            body.spin = 3.0F * chance * std::min(height / shape.ink.width, 1.0F);
        }
        const bool has_floor = leaving == Leaving::heap ? left < 0.72F : own <= 0.0F;
        body.floor = has_floor ? std::max(floor_of(s.text), shape.ink.bottom()) : HUGE_VALF;

        recovery.loose_for += body.is_fixed ? 0.0F : tick_seconds;
        if (recovery.homing == 0.0F && recovery.loose_for > left_lying && left <= 0.0F) recovery = {0.0F, 1e-3F, body};
        if (recovery.homing == 0.0F) continue;
        recovery.homing += tick_seconds / homing_time;
        const float share = smoothstep(0.0F, 1.0F, recovery.homing);
        const Body home = in_line(s, letter);
        const float lift =
            std::min(length(recovery.from.offset) + 0.3F * height * std::abs(recovery.from.angle), 0.7F * height) *
            4.0F * share * (1.0F - share);
        body = {.offset = mix(recovery.from.offset, home.offset, share) - Vec2{0.0F, lift},
                .angle = mix(std::remainder(recovery.from.angle, 6.2832F), home.angle, share),
                .is_fixed = true,
                .is_absent = true};
        if (recovery.homing >= 1.0F) recovery = {};
    }
    if (s.is_first) return;
    if (left <= 0.0F) follow_pointer(s);
    const Rect room = s.is_overlay ? std::bit_cast<Rect>(s.text_box).grown(0.2F * height) : s.area;
    advance(bodies, all,
            {.gravity = gravity * std::max(height, s.is_overlay ? 0.0F : 0.16F),
             .restitution = bounce,
             .left = std::min(room.x, s.text.ink.x),
             .right = std::max(room.right(), s.text.ink.right())},
            std::min(haste_of(s.progress, usual_exit), 3.0F) * tick_seconds);
}

void Topple::read(const Moment& /*m*/, Value& readings) const {
    readings["loose"] = static_cast<int>(std::ranges::count(bodies, false, &Body::is_fixed));
}

// clang-format off
constexpr Preset presets[]{
    {"wood", "Painted wooden letters, which are knocked into a heap.",
     {{"material", "wood"}, {"accent", "#a82c16"}, {"variety", 0.8}, {"depth", 0.1}, {"bounce", 0.25}, {"leaving", "heap"}, {"backdrop", "#f0e6d6"}}},
    {"concrete", "Heavy grey letters that hardly bounce.",
     {{"material", "concrete"}, {"accent", "#e6e3dc"}, {"depth", 0.17}, {"bounce", 0.12}, {"rock", 0.3}, {"backdrop", "#2b2d33"}}},
    {"jelly", "Sweets of many colours, which squash as they land.",
     {{"material", "jelly"}, {"accent", "#ff3d6e"}, {"variety", 1}, {"depth", 0.06}, {"bounce", 0.5}, {"rock", 2}, {"backdrop", "#2e1745"}}},
};
// clang-format on

EffectInfo info() {
    return described_by<Topple>(
        {.name = "topple",
         .summary = "Solid letters drop and bounce into line, can be thrown about, and fall away.",
         .font = "Manrope",
         .font_weight = 800,
         .sample = {{"TOPPLE", "DROP IT"}, {}},
         .presets = presets,
         .readings = {{"loose", "How many letters are out of line."}},
         .hint = {"Pick up a letter and throw it", "Pick up a letter and throw it"},
         .usual_in = 1.9,
         .usual_out = usual_exit,
         .in_scenery = {"backdrop", "box"}});
}

}  // namespace wm::topple
