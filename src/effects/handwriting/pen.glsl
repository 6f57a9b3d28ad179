// A fountain pen and its shadow. Distances along and across the pen are in nib lengths, measured from the tip.
#include "effects/toolkit/inflation/studio.glsl"
#include "effects/toolkit/light.glsl"
#include "kernel/geometry.glsl"

struct Pen {
    float2 tip;
    float2 axis;
    float2 shadow_tip;
    float2 shadow_axis;
    float size;
    float pixel;
    float lift;
    float opacity;
    float shadow;
    float3 trim;
    float3 ink;
    float4 room;    // the area of the surroundings' map
    float freedom;  // 0 to fade the pen out at the edge of the room that the map allows, and 1 not to
};

// The pen's half-width at a distance from its tip. The tines widen to the nib's shoulders, which narrow into the grip.
// The grip flares at its end, and then meets the barrel.
KERNEL real half_width_at(real along) {
    real tines = along / 0.6f;
    real nib = select(along < 0.6f,
                      0.009f + 0.175f * mix(tines, smoothstep(0.0f, 1.0f, tines * tines), 0.2f + 0.8f * tines * tines),
                      0.124f + 0.06f * smoothstep(0.98f, 0.6f, along));
    real grip = 0.172f + 0.018f * smoothstep(1.25f, 1.0f, along) + 0.03f * smoothstep(1.2f, 2.0f, along);
    return select(along < 1.0f, nib,
                  grip + 0.034f * smoothstep(1.98f, 2.01f, along) + 0.015f * smoothstep(2.1f, 4.0f, along));
}

KERNEL real covered_by_pen(real along, real across, real blur) {
    return clamp(0.5f + min(min(half_width_at(max(along, 0.0f)) - abs(across), along + 0.008f), 8.0f - along) / blur,
                 0.0f, 1.0f);
}

SHADE real4 show_pen(Cell cell, Table map, Pen pen, Studio studio) {
    real2 cast_to = (cell.place - pen.shadow_tip) * (1.0f / pen.size);
    real cast_along = dot(cast_to, real2(pen.shadow_axis)) * 0.8f;
    real cast_across = dot(cast_to, real2(-pen.shadow_axis.y, pen.shadow_axis.x));
    real4 colour = real4(0.0f);
    if (anywhere(abs(cast_across) < 0.8f && cast_along > -0.3f)) {
        real height = max(cast_along, 0.0f) + 2.0f * pen.lift;
        real spread = 0.012f + 0.2f * height;
        real half_width =
            0.01f + 0.16f * smoothstep(-0.1f, 0.7f, cast_along) + 0.07f * smoothstep(0.9f, 2.4f, cast_along);
        real shade = smoothstep(-0.5f, 0.5f, min(half_width - abs(cast_across), cast_along + 0.008f) / spread) *
                     smoothstep(0.8f, 0.6f, abs(cast_across));
        colour = real4(0.1f, 0.07f, 0.05f, 1.0f) *
                 (shade * pen.shadow * 0.55f / (1.0f + 0.6f * height + 0.35f * height * height));
    }

    real2 offset = (cell.place - pen.tip) * (1.0f / pen.size);
    real along = dot(offset, real2(pen.axis));
    real across = dot(offset, real2(-pen.axis.y, pen.axis.x));
    if (anywhere(abs(across) < 0.4f && along > -0.1f)) {
        // The far end is nearer to the lens, and out of focus. Rings round the pen are seen as arcs.
        real blur = pen.pixel + 0.022f * max(along - 1.1f, 0.0f);
        real side = clamp(across / half_width_at(max(along, 0.0f)), -1.0f, 1.0f);
        real ring = along + 0.045f * smoothstep(0.7f, 0.95f, along) * (sqrt(1.0f - side * side) - 0.3f);
        real is_nib = clamp(0.5f + (1.0f - ring) / blur, 0.0f, 1.0f);
        real bend = side * mix(0.98f, 0.72f, is_nib);
        real slope = 0.2f - 0.22f * is_nib * smoothstep(0.2f, 0.9f, along) +
                     0.12f * band(ring - 1.035f, 0.035f, blur) * (ring - 1.035f) / 0.035f;
        real3 normal =
            normalize(real3(real2(-pen.axis.y, pen.axis.x) * bend + real2(pen.axis) * slope, sqrt(1.0f - bend * bend)));
        real3 light = studio_light(mirrored_view(normal), studio, 0.1f + 9.0f * blur);

        // The nib is of two metals, with a slit, a breather hole and engraved scrolls.
        real inlay = clamp(0.5f + min((0.66f - abs(side)) * half_width_at(max(along, 0.0f)),
                                      (along - 0.33f - 0.2f * abs(side)) * 0.5f) /
                                      blur,
                           0.0f, 1.0f);
        real slit = max(band(across, 0.0035f, blur) * step(along, 0.56f),
                        band(length(real2(across, along - 0.56f)), 0.024f, blur));
        real scrolls =
            band(fract((along - 1.4f * abs(across) + 5.0f * across * across) * 13.0f) - 0.5f, 0.05f, 13.0f * blur) *
                inlay * smoothstep(0.62f, 0.68f, along) +
            band((abs(side) - 0.74f) * 0.15f, 0.002f, blur) * smoothstep(0.3f, 0.45f, along);
        real3 nib = (light + 0.06f) * mix(real3(pen.trim), real3(0.72f), inlay) * (1.0f - 0.55f * scrolls) *
                    (1.0f - 0.75f * smoothstep(0.86f, 1.0f, ring));
        nib = mix(nib, decoded(real3(pen.ink)) * 0.4f, max(slit, smoothstep(0.06f, 0.02f, along)));
        real glancing = (1.0f - normal.z) * (1.0f - normal.z);
        real3 resin = light * (0.012f + 0.2f * glancing + 0.1f * smoothstep(1.5f, 4.0f, largest(light))) + 0.002f;
        real is_trim =
            min(band(ring - 1.035f, 0.035f, blur) + band(ring - 2.06f, 0.06f, blur) + band(ring - 2.2f, 0.014f, blur),
                1.0f);
        real3 seen = exposed(mix(mix(resin, (light + 0.05f) * pen.trim, is_trim), nib, is_nib));
        colour = mix(colour, real4(seen, 1.0f), covered_by_pen(ring, across, blur));
    }
    if (pen.freedom == 0.0f) colour = colour * lookup(map, uv_in(pen.room, cell.place)).z;
    return colour * pen.opacity;
}
