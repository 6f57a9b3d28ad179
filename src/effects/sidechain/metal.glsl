// A letter that has depth. When the wave flattens it, it becomes polished metal with a bevel and ribbed sides.
#include "effects/sidechain/face.glsl"
#include "effects/sidechain/palette.glsl"

struct Metal {
    float relief;  // from 0 for no bevel to 1
    float shine;   // 1 for a metal look, and 0 where a face must be plain ink
    float depth;   // the depth of the sides, in ems
    float lean;    // how far the sides run to the right for each em of depth
    int steps;     // the most steps that traced() may take
};

// The atlas `normals` has the outward normal of the nearest edge in x and y.
KERNEL real2 normal_at(real2 at, Table normals, Strip strip) {
    return xy(lookup(normals,
                     (cell_of(at, strip) + 0.5f) * real2(1.0f / extent(normals).x, 1.0f / extent(normals).y))) *
               2.0f -
           1.0f;
}

// Sphere-traces a line of sight back from the face, to find a letter's side. Returns how far back the line met the
// letter or passed nearest to it, and the greatest depth within the ink that it reached.
KERNEL real2 traced(OnStrip on, real2 ray, real first_depth, Table depths, Strip strip, Metal metal) {
    real per_length = inversesqrt(dot(ray, ray));
    real enough = 0.5f / on.per_pixel;
    real back = 0.0f;
    real depth = first_depth;
    real2 best = real2(0.0f, depth);
    mask searching = depth < enough;
    for (int left = metal.steps; left > 0; --left) {
        real clear = -depth * per_length;
        searching = searching && back + clear - enough * per_length < metal.depth;
        if (!anywhere(searching)) break;
        real next = min(back + max(0.75f * clear, (metal.depth - back) * (1.0f / float(left))), metal.depth);
        real found = depth_at(on.at + ray * next, depths, strip);
        real crossing = mix(back, next, clamp(depth / min(depth - found, -1e-6f), 0.0f, 1.0f));
        best = select(searching && found > best.y, real2(select(best.y < 0.0f, crossing, best.x), found), best);
        searching = searching && found < enough && next < metal.depth;
        back = next;
        depth = found;
    }
    return best;
}

KERNEL real4 side_of(OnStrip on, real depth, real glare, Table depths, Table normals, Strip strip, Metal metal,
                     Palette hues) {
    real2 ray = real2(-metal.lean, 0.2f * on.at.y + 0.03f);
    real2 met = traced(on, ray, depth, depths, strip, metal);
    real cover = select(depth * on.per_pixel < 0.5f, covered(met.y, on.per_pixel), real(0.0f));
    if (!anywhere(cover > 0.0f)) return real4(0.0f);

    real2 normal = xy(fetch(normals, cell_of(on.at + ray * met.x, strip) + 0.5f)) * 2.0f - 1.0f;
    real far = met.x * (1.0f / metal.depth);
    // The ribs fade out where they would be too fine for the pixels.
    real ribbed = smoothstep(9.0f, 22.0f, metal.depth * abs(dot(ray, normal)) * on.per_pixel);
    real rib = 1.0f - (0.8f - 0.3f * glare) * mix(0.5f, abs(2.0f * fract(far * 5.0f + 0.5f) - 1.0f), ribbed);
    real cooled = far - 0.4f * glare;
    real3 colour = mix(real3(hues.hot), real3(hues.warm), smoothstep(-0.4f, 0.3f, cooled));
    colour = mix(colour, real3(hues.middle), smoothstep(0.1f, 0.9f, cooled));
    colour = mix(colour, real3(hues.cool), smoothstep(0.45f, -0.2f, normal.x) * (1.0f - 0.7f * glare));
    real light = rib * (1.05f - 0.5f * far) * (0.9f - 0.3f * normal.y + 0.6f * glare);
    return real4(min(colour * light, 1.0f), 1.0f) * cover;
}

// Polished metal mirrors a bright sky, a violet horizon and the warm floor. The horizon is about as light as a letter
// at rest, or each beat would flash twice there. `height` is -1 at the top and 1 at the foot.
KERNEL real3 mirrored_room(real3 ink, real height, Palette hues) {
    real3 sky = mix(ink, mix(ink, real3(hues.cool), 0.3f) * 0.95f, smoothstep(-0.85f, 0.35f, height));
    real3 foot = mix(mix(real3(hues.warm), real3(hues.hot), smoothstep(0.6f, 1.3f, height)), ink, 0.3f);
    real3 ground = mix((real3(hues.middle) + hues.cool) * 0.31f + ink * 0.33f, foot, smoothstep(0.2f, 1.05f, height));
    return mix(sky, ground, smoothstep(0.12f, 0.2f, height));
}

// The light on the bevel, from a white lamp above and to the left, a warm one to the right, and a cool one below.
KERNEL real3 bevel_light(real2 normal, real3 ink, Palette hues) {
    real key = max(-0.55f * normal.x - 0.83f * normal.y, 0.0f);
    real right = max(0.95f * normal.x - 0.3f * normal.y, 0.0f);
    real below = max(0.9f * normal.y - 0.42f * normal.x, 0.0f);
    return real3(hues.middle) * 0.2f + ink * (1.2f * key + 0.2f * right) + real3(hues.hot) * (0.85f * right * right) +
           real3(hues.ice) * (0.85f * below * below);
}

SHADE real4 show_metal(Cell cell, Table depths, Table normals, Table tints, Strip strip, Halftone halftone, Metal metal,
                       Palette hues) {
    OnStrip on = on_strip(cell.place, strip);
    real depth = depth_at(on.at, depths, strip);
    real cover = covered(depth, on.per_pixel);
    real solid = between(strip.solid, on.across);
    real glare = min(1.25f * between(strip.flash, on.across), 1.0f);
    real presence = select(on.is_shown, between(strip.presence, on.across), real(0.0f));
    real formed = smoothstep(0.3f, 0.75f, solid);

    real4 side = real4(0.0f);
    if (anywhere(formed > 0.0f && cover < 1.0f))
        side = side_of(on, depth, glare, depths, normals, strip, metal, hues) * formed;
    if (!anywhere(cover > 0.0f)) return side * presence;

    real height = clamp(on.at.y * halftone.per_height, -1.0f, 1.0f);
    real4 tint = own_tint(on.at, tints, halftone);
    real3 ink = tinted(hues.ink, tint);
    real from_centre = from_particle(on.at, halftone);
    real3 colour = ink;
    real3 rim_colour = ink;
    formed *= metal.relief;
    real rim = covered(mix(halftone.rim, 0.0135f, formed) - depth, on.per_pixel);
    if (anywhere(formed > 0.0f)) {
        real slant = height + 0.7f * on.at.x;
        real lamp = clamp(1.3f - 3.2f * from_centre, 0.0f, 1.0f) * halftone.distinct;
        // Struck metal glows white at its heart, and in the warm colours toward its edges and its foot.
        real heat = smoothstep(-0.05f, 0.07f, depth) * (0.68f - 0.27f * slant) + 0.45f * lamp;
        real3 glowing = mix(mix(real3(hues.warm), real3(hues.hot), min(0.3f + 1.8f * heat, 1.0f)), ink,
                            smoothstep(-0.3f, 0.85f, heat));
        real3 lit = mix(mirrored_room(ink, slant, hues) + 0.07f * lamp, glowing, smoothstep(0.55f, 1.0f, glare));
        colour = mix(ink, lit, formed * metal.shine * (1.0f - tint.w));
        if (anywhere(rim > 0.0f && cover > 0.0f)) {
            real3 bevel = bevel_light(normal_at(on.at, normals, strip), ink, hues);
            rim_colour = mix(ink, mix(bevel, mix(real3(hues.hot), ink, 0.35f + 0.5f * bevel.z), 0.5f * glare), formed);
        }
    }
    real4 face =
        mix(tinted_backing(backing_at(height, halftone), tint), real4(min(mix(colour, rim_colour, rim), 1.0f), 1.0f),
            max(particle_cover(on, from_centre, height, strip, halftone), rim));
    return mix(side, face, cover) * presence;
}
