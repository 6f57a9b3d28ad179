// The kernels that finish an effect's drawing: clean artwork, outline, bloom, shadow, placement and blending. All
// colours are premultiplied.

SHADE real4 nothing() { return real4(0.0f); }
SHADE real4 same(real4 picture) { return picture; }
SHADE real alpha_of(SPARSE real4 picture) { return picture.w; }
SHADE real4 mixed(SPARSE real4 from, SPARSE real4 to, float share) { return mix(from, to, real(share)); }

// The clean text or logo. `own` holds the glyphs that have their own colours, and `letters` is the coverage of all the
// glyphs. The coverage that `own` does not fill gets the ink.
KERNEL real4 artwork(real4 own, real letters, float4 ink) { return own + ink * max(letters - own.w, 0.0f); }

SHADE real4 clean_artwork(SPARSE real4 own, SPARSE real letters, float4 ink) { return artwork(own, letters, ink); }

// Replaces the effect's picture, `matter`, with the clean artwork wherever the entrance (progress.x) has finished and
// the exit (progress.y) has not begun. `near` is the artwork's alpha, blurred. Resolving, in finishing.hpp, explains
// the last three arguments.
SHADE real4 resolved(SPARSE real4 matter, SPARSE real4 own, SPARSE real letters, real near, real2 progress, float4 ink,
                     float strength, float hidden, float cleared) {
    real4 clean = artwork(own, letters, ink);
    real share = strength * smoothstep(0.72f, 1.0f, progress.x) * smoothstep(0.16f, 0.0f, progress.y);
    return clean * share +
           matter * (1.0f - max(share * max(cleared * smoothstep(0.01f, 0.25f, near), clean.w), hidden));
}

// Returns the letters' coverage times the picture's alpha in x, and the coverage alone in y. Once blurred, their ratio
// says how fully the effect has drawn the nearby letter. `depth` is the letters' signed distance field, which is
// positive inside.
SHADE real2 filled_letters(real4 picture, real depth, float pixel) {
    real inside = clamp(depth * (0.5f / pixel) + 0.5f, 0.0f, 1.0f);
    return real2(inside * picture.w, inside);
}

// Adds an outline, which fades in where the effect has drawn the letter. `filled` is the result of filled_letters,
// blurred. The outline lies under the letter, and over any glow round it.
SHADE real4 outlined(real4 picture, real depth, real2 filled, float width, float pixel, float4 colour) {
    real there = smoothstep(0.25f, 0.65f, filled.x / (filled.y + 1e-4f));
    real outer = there * clamp((depth + width) * (1.0f / pixel) + 0.5f, 0.0f, 1.0f);
    real ring = outer * clamp(-0.5f - depth * (1.0f / pixel), 0.0f, 1.0f);
    real4 letter = picture * (1.0f - ring * colour.w);
    return letter + colour * (outer * (1.0f - letter.w));
}

KERNEL real brightest(real3 colour) { return max(max(colour.x, colour.y), colour.z); }

// The linear light that a picture emits for bloom, with sRGB taken as a gamma of 2. Dim colours emit almost none.
SHADE real3 emitted_light(SPARSE real4 picture) {
    real3 straight = xyz(picture) * (1.0f / max(picture.w, 0.004f));
    return straight * straight * (picture.w * smoothstep(0.2f, 0.8f, brightest(straight)));
}

// Adds the glow by a screen-like blend, so a bright ink keeps its colour. The curve that encodes the glow's linear
// light is straight near zero, as sRGB's is, so that the glow has no visible rim. It approaches 1 without clipping.
SHADE real4 with_glow(SPARSE real4 picture, SPARSE CUBIC real3 glow) {
    real3 halo = glow / (sqrt(glow * (1.0f + glow)) + 0.09f);
    return picture + real4(halo * (1.0f - brightest(xyz(picture))), brightest(halo) * (1.0f - picture.w));
}

// Puts a shadow under the picture. `tight` and `wide` are two blurs of its alpha. Half an 8-bit level is subtracted, so
// that the shadow ends at exactly zero.
SHADE real4 with_shadow(SPARSE real4 picture, SPARSE real tight, SPARSE CUBIC real wide, float4 colour) {
    real shade = max(1.0f - (1.0f - 0.8f * tight) * (1.0f - 0.9f * wide) - 0.002f, 0.0f);
    return picture + colour * (shade * (1.0f - picture.w));
}

// Maps the canvas point (x, y) to the picture's uv coordinates, as `origin` + x × `across` + y × `down`.
struct Placing {
    float2 origin;
    float2 across;
    float2 down;
    // For a picture much finer than the frame, the offset of four samples in canvas units. Otherwise it is zero.
    float spread;
    float opacity;
};

SHADE real4 placed(Cell cell, Table picture, Placing how) {
    real2 uv = real2(how.origin) + real2(how.across) * cell.place.x + real2(how.down) * cell.place.y;
    real2 inward = min(uv, 1.0f - uv) * extent(picture);
    real share = how.opacity * clamp(min(inward.x, inward.y) + 0.5f, 0.0f, 1.0f);
    if (how.spread == 0.0f) return lookup(picture, uv) * share;
    real2 one = real2(how.across + how.down) * how.spread;
    real2 other = real2(how.across - how.down) * how.spread;
    return (lookup(picture, uv - one) + lookup(picture, uv + one) + lookup(picture, uv - other) +
            lookup(picture, uv + other)) *
           (0.25f * share);
}

// Blends as CSS's screen does, or as its plus-lighter if `adds` is 1, or as its multiply if `multiplies` is 1.
SHADE real4 blended(real4 top, real4 under, float adds, float multiplies) {
    real4 both = top * under;
    if (adds > 0.0f) return min(top + under, 1.0f);
    if (multiplies > 0.0f) return both + top * (1.0f - under.w) + under * (1.0f - top.w);
    return top + under - both;
}
