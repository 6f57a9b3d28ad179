// A photographer's studio, for polished things to mirror. Directions have y down and z toward the viewer.

struct Studio {
    float2 turn;  // the cosine and the sine of the angle by which the lamps have gone round
    float3 cool;  // the strip light on the left, as linear light
    float3 warm;  // the one on the right, and the floor
    float walls;  // the light in what would otherwise be black
};

// The normal of an inflated shape, from the u of inflated() in inflation.hpp and its gradient.
KERNEL real3 inflated_normal(real u, real2 gradient) {
    return normalize(real3(gradient * -1.0f, sqrt(max(u, 0.0f) + 1e-6f)));
}

KERNEL real3 mirrored_view(real3 normal) { return normal * (2.0f * normal.z) - real3(0.0f, 0.0f, 1.0f); }

// 1 inside a band and 0 outside it, with edges that are `blur` wide. A band narrower than the blur is dimmed to match.
KERNEL real band(real off_middle, float half_width, real blur) {
    return clamp(0.5f + (half_width - abs(off_middle)) / blur, 0.0f, 1.0f) * min(2.0f * half_width / blur, 1.0f);
}

// The linear light that arrives from the direction `view`. A hard horizon with black under it makes a surface look like
// chrome, while an evenly bright room makes it look like grey plastic. `blur` is the angle in radians that a pixel
// spans, or more for a duller surface.
KERNEL real3 studio_light(real3 view, Studio studio, real blur) {
    real3 way =
        real3(view.x * studio.turn.x + view.z * studio.turn.y, view.y, view.z * studio.turn.x - view.x * studio.turn.y);
    real rise = 0.2f * way.z - way.y - 0.34f * way.x;
    real above = clamp(0.5f + rise / (blur + 0.015f), 0.0f, 1.0f);
    real sky = 0.03f + 1.7f * smoothstep(0.8f, -0.25f, rise);
    real soft_box = band(way.y + 0.72f, 0.15f, blur + 0.03f) * band(way.x + 0.1f, 0.5f, blur + 0.05f) *
                    smoothstep(-0.3f, 0.2f, way.z) * (0.5f - 0.7f * way.x) * smoothstep(-0.45f, -0.9f, way.y);
    real ground = smoothstep(-0.15f, -1.0f, rise);
    real bounce = band(way.z - 0.12f + 0.2f * way.x, 0.09f, blur + 0.16f);
    real behind = smoothstep(-0.72f, -1.0f, way.z);
    real upright = smoothstep(0.85f, 0.5f, abs(way.y));
    real left = band(0.86f * way.x + 0.5f * way.z + 0.9f, 0.08f, blur * 0.6f + 0.04f) * upright;
    real right = band(0.95f * way.x - 0.3f * way.z - 0.99f, 0.05f, blur * 0.5f + 0.06f) * upright;
    real line = band(way.x - 0.8f, 0.025f, blur + 0.02f) * upright * smoothstep(0.0f, 0.3f, way.z);
    real3 cool = real3(studio.cool);
    real3 warm = real3(studio.warm);
    return (cool * 0.22f + 0.78f) * (above * sky * (1.0f - behind)) +
           (mix(cool, warm, smoothstep(-0.5f, 0.6f, way.x)) * 0.2f + 0.1f + 1.1f * bounce) *
               (ground * ground * ground * smoothstep(-0.75f, -0.1f, way.z)) +
           cool * (left * 1.9f + 0.25f * behind) + warm * (right * (2.6f - 2.0f * way.y) * upright) +
           (7.0f * max(soft_box, 0.0f) + 3.0f * line + 0.3f * behind + studio.walls);
}
