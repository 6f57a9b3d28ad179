// Steps the bodies by sequential impulses. Overlap is undone by moving bodies apart and not by giving them speed, so
// that no contact makes them faster.
#include "effects/toolkit/bodies/bodies.hpp"

namespace wm {
namespace {

constexpr int substeps = 8;
constexpr int sweeps = 6;
constexpr std::size_t most_contacts = 512;

float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

// One of the two bodies in a contact. The floor and the walls count as one fixed body.
struct Side {
    Body* body = nullptr;
    Vec2 arm{};
    float per_mass = 0.0F;
    float per_inertia = 0.0F;

    Vec2 velocity() const { return body->velocity + turned_right(arm) * body->spin; }
    float give_along(Vec2 way) const { return per_mass + per_inertia * cross(arm, way) * cross(arm, way); }
    void apply(Vec2 impulse) const {
        body->velocity = body->velocity + impulse * per_mass;
        body->spin += per_inertia * cross(arm, impulse);
    }
    void shift(Vec2 by) const {
        body->offset = body->offset + by * per_mass;
        body->angle += per_inertia * cross(arm, by);
    }
};

Side side_of(Body& body, const BodyShape& shape, Vec2 arm) {
    return body.is_fixed ? Side{&body, arm} : Side{&body, arm, 1.0F / shape.mass, 1.0F / shape.inertia};
}

struct Contact {
    Side first;
    Side second;
    Vec2 normal;  // points toward the first body
    float depth = 0.0F;
    float rebound = 0.0F;
    // The accumulated normal and friction impulses.
    float pressed = 0.0F;
    float rubbed = 0.0F;

    float speed_along(Vec2 way) const { return dot(first.velocity() - second.velocity(), way); }
    void exchange(Vec2 way, float& total, float wanted_speed, float least, float most) const {
        const float next = std::clamp(
            total + (wanted_speed - speed_along(way)) / (first.give_along(way) + second.give_along(way)), least, most);
        first.apply(way * (next - total));
        second.apply(way * (total - next));
        total = next;
    }
};

class Contacts {
  public:
    std::span<Contact> all() { return std::span(list_).first(count_); }

    bool touch(const Body& body) {
        return std::ranges::any_of(
            all(), [&](const Contact& contact) { return contact.first.body == &body || contact.second.body == &body; });
    }

    void find(std::span<Body> bodies, const BodyShapes& all, const Physics& physics) {
        count_ = 0;
        for (std::size_t own = 0; own < bodies.size(); ++own) {
            Body& body = bodies[own];
            if (body.is_absent) continue;
            const BodyShape& shape = all.shapes[own];
            if (!body.is_fixed) against_room(body, shape, physics);
            for (std::size_t other = 0; other < bodies.size() && all.collide; ++other) {
                if (other != own && !bodies[other].is_absent && !(body.is_fixed && bodies[other].is_fixed))
                    against(body, shape, bodies[other], all.shapes[other], all.slack);
            }
        }
    }

  private:
    void add(const Contact& contact) {
        if (count_ < list_.size()) list_.at(count_++) = contact;
    }

    void against_room(Body& body, const BodyShape& shape, const Physics& physics) {
        const Vec2 turn = body.turn();
        for (const Vec2 point : shape.rim) {
            const Vec2 arm = turned(point, turn);
            const Vec2 place = shape.centre + body.offset + arm;
            const auto touch = [&](Vec2 normal, float depth) {
                if (depth > 0.0F) add({side_of(body, shape, arm), {&room_}, normal, depth});
            };
            touch({0.0F, -1.0F}, place.y - body.floor);
            touch({1.0F, 0.0F}, physics.left - place.x);
            touch({-1.0F, 0.0F}, place.x - physics.right);
        }
    }

    void against(Body& body, const BodyShape& shape, Body& other, const BodyShape& its, float slack) {
        const Vec2 apart = shape.centre + body.offset - its.centre - other.offset;
        if (length(apart) > shape.radius + its.radius) return;
        const Vec2 turn = body.turn();
        const Vec2 its_turn = other.turn();
        const float step = 1.5F * its.piece.cell_side();
        for (const Vec2 point : shape.rim) {
            const Vec2 arm = turned(point, turn);
            const Vec2 within = turned(apart + arm, {its_turn.x, -its_turn.y});
            const float depth = its.depth_at(within) - slack;
            if (depth <= 0.0F) continue;
            const auto fall = [&](Vec2 by) { return its.depth_at(within - by) - its.depth_at(within + by); };
            const Vec2 normal = unit(turned({fall({step, 0.0F}), fall({0.0F, step})}, its_turn));
            add({side_of(body, shape, arm), side_of(other, its, apart + arm), normal, depth});
        }
    }

    std::array<Contact, most_contacts> list_{};
    std::size_t count_ = 0;
    Body room_;
};

}  // namespace

void advance(std::span<Body> bodies, const BodyShapes& shapes, const Physics& physics, float seconds) {
    for (Body& body : bodies) body.knock = 0.0F;
    if (std::ranges::all_of(bodies, [](const Body& body) { return body.is_fixed || body.is_absent; })) return;
    const float time = seconds / substeps;
    Contacts contacts;
    for (int substep = 0; substep < substeps; ++substep) {
        for (Body& body : bodies) body.velocity.y += body.is_fixed || body.is_absent ? 0.0F : physics.gravity * time;
        contacts.find(bodies, shapes, physics);
        for (Contact& contact : contacts.all()) {
            // A slow contact is a resting one, and does not bounce.
            const float closing = -contact.speed_along(contact.normal);
            contact.rebound = closing > 0.05F * physics.gravity ? physics.restitution * closing : 0.0F;
            for (Body* body : {contact.first.body, contact.second.body}) body->knock = std::max(body->knock, closing);
        }
        for (int sweep = 0; sweep < sweeps; ++sweep) {
            for (Contact& contact : contacts.all()) {
                contact.exchange(contact.normal, contact.pressed, contact.rebound, 0.0F, HUGE_VALF);
                const float grip = physics.friction * contact.pressed;
                contact.exchange(turned_right(contact.normal), contact.rubbed, 0.0F, -grip, grip);
            }
        }
        for (const Contact& contact : contacts.all()) {
            const float excess = std::max(contact.depth - 0.002F * shapes.shapes[0].piece.em, 0.0F);
            const Vec2 by = contact.normal *
                            (0.06F * excess /
                             (contact.first.give_along(contact.normal) + contact.second.give_along(contact.normal)));
            contact.first.shift(by);
            contact.second.shift(by * -1.0F);
        }
        for (Body& body : bodies) {
            if (body.is_fixed || body.is_absent) continue;
            // Nothing is perfectly round or hard, so what rolls or rocks on something soon stops.
            if (physics.gravity > 0.0F && contacts.touch(body)) {
                const float is_slow = smoothstep(0.12F * physics.gravity, 0.0F, length(body.velocity));
                body.velocity = body.velocity * (1.0F - 9.0F * is_slow * time);
                body.spin *= 1.0F - 9.0F * is_slow * time;
            }
            body.offset = body.offset + body.velocity * time;
            body.angle += body.spin * time;
        }
    }
}

void push(Body& body, const BodyShape& shape, Vec2 arm, Vec2 change) {
    const Side side = side_of(body, shape, arm);
    if (!body.is_fixed) side.apply(change / side.give_along(unit(change)));
}

}  // namespace wm
