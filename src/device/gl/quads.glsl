// A scatter's vertex stage: wm_draw_MARK puts a quad round a mark that is measured in the target's cells.
layout(location = 0) in int wm_vertex;
layout(location = 1) in int wm_instance;
uniform vec2 wm_target;
uniform vec2 wm_scale;

// These outputs are the same at all four corners. They are not declared `flat`, which Safari emulates slowly.
out vec4 wm_colour;
out vec4 wm_form;
out vec2 wm_detail;
out vec4 wm_source;

// Tests the exponent's bits, since a driver may compile isnan to false.
bool wm_finite(vec4 v) { return all(lessThan(floatBitsToUint(v) & 0x7fffffffu, uvec4(0x7f800000u))); }

// This vertex's corner of the quad. Each of x and y is 0 or 1.
vec2 wm_corner() { return vec2(wm_vertex & 1, wm_vertex >> 1); }

void wm_place(vec2 corner, vec4 colour) {
    wm_colour = colour;
    bool drawn = colour != vec4(0.0) && wm_finite(colour) && wm_finite(wm_form) && wm_finite(vec4(wm_detail, corner));
    gl_Position = vec4(drawn ? 2.0 * corner / wm_target - 1.0 : vec2(-2.0), 0.0, 1.0);
}

// Covers the cells whose centres lie in [low, high). Its edges fall between cells, so no driver's rounding matters.
void wm_place_box(vec2 low, vec2 high, vec4 colour) {
    vec4 box = clamp(ceil(vec4(low, max(low, high)) - 0.5), vec4(0.0), wm_target.xyxy);
    wm_place(mix(box.xy, box.zw, wm_corner()), wm_finite(vec4(low, high)) ? colour : vec4(0.0));
}

void wm_draw_Disc(Disc disc) {
    wm_form = vec4(disc.centre, 0.0, 0.0);
    wm_detail = vec2(1.0 / disc.radius, 0.0);
    wm_place_box(disc.centre - disc.radius, disc.centre + disc.radius, disc.colour);
}

void wm_draw_Streak(Streak streak) {
    vec2 along = (streak.head - streak.tail) / streak.radius;
    float squared_length = dot(along, along);
    bool has_length = squared_length > 1e-12;
    wm_form = vec4(streak.tail, along);
    wm_detail = vec2(1.0 / streak.radius, has_length ? 1.0 / squared_length : 0.0);

    vec2 ahead = streak.radius * (has_length ? along * inversesqrt(squared_length) : vec2(1.0, 0.0));
    vec2 side = 2.0 * wm_corner() - 1.0;
    vec2 end = side.x < 0.0 ? streak.tail : streak.head;
    wm_place(end + side.x * ahead + side.y * vec2(-ahead.y, ahead.x), streak.colour);
}

// wm_form's two rows turn an offset from the corner into (u, v) times the sprite's area, with no division, so that
// sprites that abut agree on their edge.
void wm_draw_Sprite(Sprite sprite) {
    float area = sprite.across.x * sprite.down.y - sprite.across.y * sprite.down.x;
    wm_form = sign(area) * vec4(sprite.down.y, -sprite.down.x, -sprite.across.y, sprite.across.x);
    wm_detail = sprite.corner;
    wm_source = vec4(sprite.source.xy - 0.5, sprite.source.zw / abs(area));
    wm_place_box(sprite.corner + min(sprite.across, 0.0) + min(sprite.down, 0.0),
                 sprite.corner + max(sprite.across, 0.0) + max(sprite.down, 0.0),
                 abs(area) > least_sprite_area && wm_finite(sprite.source) ? sprite.colour : vec4(0.0));
}
