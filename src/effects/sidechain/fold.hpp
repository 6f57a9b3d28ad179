// The fourth dimension. A letter is a prism that reaches along W, and is drawn as slices across that axis.
#pragma once

#include "effects/sidechain/params.hpp"

namespace wm::sidechain {

// A rotation, as angles in radians in three planes.
struct Turn {
    float xw = 0.0F;
    float yw = 0.0F;
    float xz = 0.0F;
};

inline float4 turned(float4 point, Turn turn) {
    const auto rotate = [](float& first, float& second, float angle) {
        const float cosine = std::cos(angle);
        const float sine = std::sin(angle);
        second = sine * std::exchange(first, cosine * first - sine * second) + cosine * second;
    };
    rotate(point.x, point.w, turn.xw);
    rotate(point.y, point.w, turn.yw);
    rotate(point.x, point.z, turn.xz);
    return point;
}

// A plane in four dimensions. Lengths are ems.
struct Slice {
    float4 across;
    float4 down;
    float4 origin;

    // Where a point of the letter lies.
    float4 at(Vec2 point) const {
        float4 place = origin;
        for (const auto axis : {&float4::x, &float4::y, &float4::z, &float4::w})
            place.*axis += point.x * across.*axis + point.y * down.*axis;
        return place;
    }
};

struct Fold {
    float reach = 0.0F;  // ems along W, each way
    Turn lean;           // the rotation of the prism's axis where it passes through the face
    Turn bend;           // the extra rotation of that axis at the warm end, which is subtracted at the cool end
    Turn twist;          // the rotation of the slice itself at the warm end

    // `along` runs from -1 at the cool end to 1 at the warm end. The slice at 0 is the face, which stays flat.
    Slice slice(float along) const {
        const Turn own{twist.xw * along, twist.yw * along, twist.xz * along};
        const Turn axis{lean.xw + bend.xw * along, lean.yw + bend.yw * along, lean.xz + bend.xz * along};
        return {turned({1.0F, 0.0F, 0.0F, 0.0F}, own), turned({0.0F, 1.0F, 0.0F, 0.0F}, own),
                turned({0.0F, 0.0F, 0.0F, reach * along}, axis)};
    }
};

}  // namespace wm::sidechain
