// Letters as rigid bodies in a plane, with their real outlines. Lengths are canvas units, and the density is 1.
//
// Box2D is not used, since the version that Debian has keeps contacts from step to step and cannot save them, so a seek
// would not give the frame that playing does. Here a body's place and speed are all of its state.
#pragma once

#include "effects/toolkit/strokes/strokes.hpp"

namespace wm {

struct BodyShape {
    TextPart piece;
    Rect ink{};
    Vec2 centre{};  // its centre of mass, where the typesetter put it
    float mass = 0.0F;
    float inertia = 0.0F;
    float radius = 0.0F;
    std::vector<Vec2> rim{};  // points on its outline, measured from the centre

    // The distance to the outline from a place that is measured from the centre. It is negative outside.
    float depth_at(Vec2 place) const;
};

struct BodyShapes {
    bool collide = true;              // a text of very many words moves as lines, which pass through each other
    std::vector<BodyShape> shapes{};  // in reading order
    float slack = 0.0F;               // the overlap that is allowed, which is the most that any two have as typeset
};

// One for each letter, or for each word where letters touch or are very many. Each keeps others `skin` ems away.
BodyShapes shapes_of(const Text& text, float skin = 0.0F);

struct Body {
    Vec2 offset{};  // from where it was set
    Vec2 velocity{};
    float angle = 0.0F;  // radians, clockwise
    float spin = 0.0F;
    float floor = HUGE_VALF;  // the height that it cannot pass
    bool is_fixed = false;
    bool is_absent = false;
    float knock = 0.0F;  // the greatest speed at which it was hit in the last step

    Vec2 turn() const { return {std::cos(angle), std::sin(angle)}; }
};

constexpr Vec2 turned(Vec2 vector, Vec2 by) {
    return {vector.x * by.x - vector.y * by.y, vector.x * by.y + vector.y * by.x};
}

struct Physics {
    float gravity = 0.0F;
    float restitution = 0.25F;
    float friction = 0.6F;
    // Walls.
    float left = -HUGE_VALF;
    float right = HUGE_VALF;
};

// Bodies that move more than a stroke's width in an eighth of `seconds` may pass through each other.
void advance(std::span<Body> bodies, const BodyShapes& shapes, const Physics& physics, float seconds);

// Changes the speed of a place, which is given from the centre and as the body is now turned, by `change`.
void push(Body& body, const BodyShape& shape, Vec2 arm, Vec2 change);

}  // namespace wm
