// How an effect behaves as a graphic over someone else's picture.
#pragma once

#include "effects/toolkit/context.hpp"
#include "effects/toolkit/frame.hpp"

namespace wm {

// Only the effect's own matter is drawn: over a clear background, or as a title over a colour that may be keyed out.
inline bool is_overlay(const Frame& frame, const Context& context) {
    return frame.backdrop.plain && (frame.backdrop.plain->w < 1.0F || context.title);
}

// Whether letters at rest must be exactly `ink`: it is the user's own, in a title or on a background of the user's.
inline bool is_branded(const Frame& frame, const Context& context, Colour ink, Colour usual_ink) {
    return ink != usual_ink && (context.title || !frame.backdrop.is_effects_own);
}

// What keeps an overlay near its box, for fenced() in title.glsl.
struct Fence {
    float4 box;
    float per_margin = 0.0F;  // zero for no fence
};

// The margin is the box's shorter side, or far more round a box that is most of the frame.
inline Fence fence_of(const Frame& frame, const Context& context, const CommonParams& params) {
    const Rect box = params.box.scaled(frame.canvas);
    const float side = std::min(box.width, box.height);
    const float margin = side * mix(1.0F, 4.0F, smoothstep(0.25F, 0.42F, side));
    return {to_float4(box), is_overlay(frame, context) ? 1.0F / margin : 0.0F};
}

}  // namespace wm
