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
    float slack = 0.0F;  // the overlap that is allowed, which is at least as deep as any between the bodies as typeset
};

// Makes a body for each letter, or for each word if letters touch or are very many. Each body's rim is pushed outward
// by `skin` ems, to keep other bodies that far away.
BodyShapes shapes_of(const Text& text, float skin = 0.0F);

struct Body {
    Vec2 offset{};  // from where the typesetter put it
    Vec2 velocity{};
    float angle = 0.0F;  // radians, clockwise
    float spin = 0.0F;
    float floor = HUGE_VALF;  // the y of the floor under this body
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
    // The x of the left and right walls.
    float left = -HUGE_VALF;
    float right = HUGE_VALF;
};

// Advances the bodies by `seconds`, in eight sub-steps. Bodies that move more than a stroke's width in one sub-step may
// pass through each other.
void advance(std::span<Body> bodies, const BodyShapes& shapes, const Physics& physics, float seconds);

// Applies an impulse at a point of the body, which changes that point's speed in the direction of `change` by its
// length. `arm` runs from the centre to the point, along the canvas's axes.
void push(Body& body, const BodyShape& shape, Vec2 arm, Vec2 change);

}  // namespace wm
