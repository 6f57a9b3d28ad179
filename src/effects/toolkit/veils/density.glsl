// Adds up the density of the letters' body, ribbons and cloud.
#include "effects/toolkit/clip.glsl"
#include "effects/toolkit/light.glsl"

struct Body {
    float4 area;  // the area that the table of depths covers
    float density;
    float softness;
};

KERNEL real body_shown(real4 map, real2 progress) {
    real2 own = ragged(progress, map.w);
    return smoothstep(0.55f, 1.0f, own.x) * smoothstep(0.6f, 0.05f, own.y);
}

// Returns how much of the ribbons shows (x), how much of the body shows (y), the cloud's density (z), and whether the
// place is outside the letters while they show (w). Matter between the letters is thinned, so that they can be read.
SHADE real4 shares(real4 map, real3 progress, real3 cloud, float cloudiness, float lasting) {
    real stands = body_shown(map, xy(progress));
    real close = max(map.y, 0.4f * smoothstep(-0.3f, -0.1f, map.x));
    real clear = 1.0f - 0.86f * stands * close * smoothstep(0.015f, -0.05f, map.x);
    real all = map.z * lasting * (1.0f + 0.45f * progress.z);
    real haze = (cloud.x + cloud.y + cloud.z) * cloudiness * smoothstep(0.4f, 1.0f, progress.x) *
                smoothstep(0.95f, 0.3f, progress.y);
    return real4(
        real3(clear, stands * (0.5f + 0.7f * map.w + 0.2f * min(cloud.y, 2.0f)),
              haze * clear * clear *
                  mix(1.0f, 0.2f, stands * smoothstep(-0.3f, -0.03f, map.x) * smoothstep(0.02f, -0.02f, map.x))) *
            all,
        stands * smoothstep(0.015f, -0.025f, map.x));
}

KERNEL real body_at(Table depths, real2 place, Body body) {
    real inside = smoothstep(-0.6f * body.softness, body.softness, lookup(depths, uv_in(body.area, place)).x);
    return inside * inside;
}

// The body's density. Each slice samples the letters at the place that its fluid came from.
SHADE real body_of(Cell cell, real2 shown, real3 origin_x, real3 origin_y, Table depths, Body body) {
    real3 reach = abs(origin_x) + abs(origin_y);
    mask is_near =
        shown.y > 0.0f && nearby(depths, cell, 0, 0).x + max(reach.x, max(reach.y, reach.z)) > -body.softness;
    real sum = 0.0f;
    if (anywhere(is_near)) {
        sum = body_at(depths, cell.place + real2(origin_x.x, origin_y.x), body) +
              body_at(depths, cell.place + real2(origin_x.y, origin_y.y), body) +
              body_at(depths, cell.place + real2(origin_x.z, origin_y.z), body);
    }
    return select(is_near, sum * (0.12f * body.density * shown.y), real(0.0f));
}

// Returns the total density, and that times its depth. Outside the letters, dense knots of ribbon are thinned, since
// one would be read as an accent mark.
SHADE real2 summed(real2 fine, real2 coarse, real body, real4 shown) {
    return (fine + coarse) * (shown.x / (1.0f + 0.7f * shown.w * fine.x)) + real2(1.0f, 0.55f) * shown.z +
           real2(1.0f, 0.45f) * body;
}

// Returns the offset to where the middle slice's fluid came from, and then the opacity of the clean letters. The
// opacity is zero where that place is far from any letter.
SHADE real3 clean_share(Cell cell, real4 map, real2 progress, real3 origin_x, real3 origin_y, Table whole_map,
                        float4 area, float opacity) {
    real2 origin = real2(origin_x.y, origin_y.y);
    real near = smoothstep(-0.6f, -0.4f, lookup(whole_map, uv_in(area, cell.place + origin)).x);
    return real3(origin, opacity * near * body_shown(map, progress) * smoothstep(0.0f, 0.3f, map.z));
}

SHADE real4 clean_letters(Cell cell, real3 shown, Table coverage, float4 area, Table tints, float4 tinted_area,
                          float4 ink) {
    real4 colour = real4(0.0f);
    if (anywhere(shown.z > 0.0f)) {
        real2 origin = cell.place + xy(shown);
        colour = own_or(real4(ink), tint_at(tints, tinted_area, origin)) *
                 (lookup(coverage, uv_in(area, origin)).x * shown.z);
    }
    return colour;
}
