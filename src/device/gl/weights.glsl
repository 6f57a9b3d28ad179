// A scatter's fragment stage: how much of its colour a mark leaves in this cell. quads.glsl packs the inputs.
uniform sampler2D wm_atlas;

in vec4 wm_colour;
in vec4 wm_form;
in vec2 wm_detail;
in vec4 wm_source;
out vec4 wm_result;

vec2 wm_offset() { return gl_FragCoord.xy - wm_form.xy; }

float wm_weight_of_Disc() {
    vec2 offset = wm_offset() * wm_detail.x;
    return spot_weight(dot(offset, offset));
}

float wm_weight_of_Streak() { return streak_weight(wm_offset() * wm_detail.x, wm_form.zw, wm_detail.y); }

// Samples the atlas with a hand-written bilinear filter, since a driver may round its own filtering to 8 bits.
vec4 wm_weight_of_Sprite() {
    vec2 offset = gl_FragCoord.xy - wm_detail;
    vec2 place = offset.x * wm_form.xz + offset.y * wm_form.yw;
    float area = abs(wm_form.x * wm_form.w - wm_form.y * wm_form.z);
    if (min(place.x, place.y) < 0.0 || max(place.x, place.y) >= area) return vec4(0.0);
    vec2 at = floor((wm_source.xy + place * wm_source.zw) * atlas_steps + 0.5) * (1.0 / atlas_steps);
    at = clamp(at, vec2(0.0), extent(wm_atlas) - 1.0);
    ivec4 sides = ivec4(at, ceil(at));
    vec4 first = texelFetch(wm_atlas, sides.xy, 0);
    if (sides.xy == sides.zw) return first;
    vec2 part = fract(at);
    return mix(mix(first, texelFetch(wm_atlas, sides.zy, 0), part.x),
               mix(texelFetch(wm_atlas, sides.xw, 0), texelFetch(wm_atlas, sides.zw, 0), part.x), part.y);
}
