// A scatter's fragment stage: how much of its colour a mark leaves in this cell. quads.glsl packs the inputs.
uniform sampler2D wm_atlas;

in vec4 wm_colour;
in vec4 wm_form;
in vec2 wm_detail;
out vec4 wm_result;

vec2 wm_offset() { return gl_FragCoord.xy - wm_form.xy; }

float wm_weight_of_Disc() {
    vec2 offset = wm_offset() * wm_detail.x;
    return spot_weight(dot(offset, offset));
}

float wm_weight_of_Streak() { return streak_weight(wm_offset() * wm_detail.x, wm_form.zw, wm_detail.y); }

float wm_weight_of_Sprite() {
    return textureLod(wm_atlas, (wm_detail + wm_offset() * wm_form.zw) / extent(wm_atlas), 0.0).x;
}
