// A letter's face, which is the slice that stays flat: a grid of particles within a fine rim. The particles swell until
// they merge when the wave arrives.
#include "effects/toolkit/clip.glsl"

// Each cell of the atlas `depths` holds the depth within the ink at its four corners, so that one fetch is enough to
// interpolate. A depth is stored as a code from -0.5 to 0.5, with fine steps within `fine_codes` of zero and coarse
// ones beyond. The two slopes are the cells of depth to one unit of code.
const float fine_codes = 0.32f;
const float fine_slope = 10.0f;
const float coarse_slope = 200.0f;

// The vertical strip of a piece (see ChainLetters) that one link draws. Each float2 from `y` to `presence` holds a
// value at the strip's left edge, and what that value gains by its right edge.
struct Strip {
    float left;       // on the canvas
    float per_width;  // 1 / its width in canvas units
    float2 shown;     // the least and the greatest x that it may draw at
    float2 y;         // the y of the middle of the line of text
    float2 scale;     // canvas units to an em; negative in the floor's reflection
    float2 within;    // ems from the piece's middle
    float2 solid;     // 0 for particles at rest, and 1 where they have merged
    float2 flash;     // 1 just after the wave has arrived
    float2 presence;  // 0 before the letter has arrived and after it has gone
    float4 source;    // the piece's first and last cells in the atlases
    float2 origin;    // the piece's middle in the atlases
    float cells;      // atlas cells to an em
    float per_cell;
    float per_pixel;  // pixels of the target to a canvas unit
};

struct Halftone {
    float pitch;  // between particles, in ems
    float per_em;
    float size;        // the `particle_size` parameter
    float distinct;    // 0 where particles are too fine for the pixels, and become even ink
    float rim;         // the rim's width, in ems
    float per_height;  // one over half the height of a line, in ems
    float4 backing;    // the colour between the particles at half height, which dims the slices behind
    float3 slope;      // what that colour gains from half height to the foot
    float3 set;        // the piece's middle where the text was set, and the em
    float4 tinted_area;
};

// Where a pixel lies in a strip.
struct OnStrip {
    real2 at;        // ems from the piece's middle
    real per_pixel;  // pixels to an em
    real across;     // from 0 at the left edge to 1 at the right
    mask is_shown;
};

KERNEL real between(float2 pair, real share) { return pair.x + pair.y * share; }

KERNEL OnStrip on_strip(real2 place, Strip strip) {
    real share = (place.x - strip.left) * strip.per_width;
    real scale = between(strip.scale, share);
    OnStrip on;
    on.at = real2(between(strip.within, share), (place.y - between(strip.y, share)) / scale);
    on.per_pixel = abs(scale) * strip.per_pixel;
    on.across = clamp(share, 0.0f, 1.0f);
    on.is_shown = place.x >= strip.shown.x && place.x < strip.shown.y;
    return on;
}

KERNEL real2 cell_of(real2 at, Strip strip) {
    return clamp(at * strip.cells + strip.origin, real2(xy(strip.source)), real2(zw(strip.source)));
}

// In ems, and negative outside the ink.
KERNEL real depth_at(real2 at, Table depths, Strip strip) {
    real2 cell = cell_of(at, strip);
    real2 beyond = abs(at * strip.cells + strip.origin - cell);
    real2 whole = floor(cell);
    real4 corners = fetch(depths, whole);
    real2 rows = mix(real2(corners.x, corners.z), real2(corners.y, corners.w), cell.x - whole.x);
    real code = mix(rows.x, rows.y, cell.y - whole.y) - 0.5f;
    real fine = clamp(code, -fine_codes, fine_codes);
    return (fine * fine_slope + (code - fine) * coarse_slope - 0.7f * max(beyond.x, beyond.y)) * strip.per_cell;
}

KERNEL real covered(real depth, real per_pixel) { return clamp(depth * per_pixel + 0.5f, 0.0f, 1.0f); }

// The distance from a place to the nearest particle's centre, as a share of the pitch.
KERNEL real from_particle(real2 at, Halftone halftone) { return length(fract(at * halftone.per_em + 0.5f) - 0.5f); }

// How much of a pixel the particles cover. They are a halftone, which is heavier toward the top.
KERNEL real particle_cover(OnStrip on, real from_centre, real height, Strip strip, Halftone halftone) {
    real solid = between(strip.solid, on.across);
    real radius =
        mix(halftone.size * (0.375f - 0.045f * height), 0.9f, solid * solid) * between(strip.presence, on.across);
    return mix(min(1.8f * radius, 1.0f), covered(radius - from_centre, on.per_pixel * halftone.pitch),
               halftone.distinct);
}

KERNEL real4 own_tint(real2 at, Table tints, Halftone halftone) {
    return tint_at(tints, halftone.tinted_area, at * halftone.set.z + real2(halftone.set.x, halftone.set.y));
}

KERNEL real4 backing_at(real height, Halftone halftone) {
    return real4(real3(halftone.slope) * height + xyz(halftone.backing), halftone.backing.w);
}

// The backing of a letter that has a colour of its own is a darker shade of that colour.
KERNEL real4 tinted_backing(real4 backing, real4 tint) {
    return real4(tinted(xyz(backing), real4(xyz(tint) * 0.5f, tint.w)), backing.w);
}

// `hot` is the colour between the particles in a flash.
SHADE real4 show_face(Cell cell, Table depths, Table tints, Strip strip, Halftone halftone, float3 ink, float3 hot) {
    OnStrip on = on_strip(cell.place, strip);
    real depth = depth_at(on.at, depths, strip);
    real cover = select(on.is_shown, covered(depth, on.per_pixel), real(0.0f));
    if (!anywhere(cover > 0.0f)) return real4(0.0f);

    real height = clamp(on.at.y * halftone.per_height, -1.0f, 1.0f);
    real4 face = real4(real3(ink), 1.0f);
    real4 backing =
        mix(backing_at(height, halftone), real4(real3(hot), 1.0f), min(between(strip.flash, on.across), 1.0f));
    if (halftone.tinted_area.z > 0.0f) {
        real4 tint = own_tint(on.at, tints, halftone);
        face = real4(tinted(xyz(face), tint), 1.0f);
        backing = tinted_backing(backing, tint);
    }
    real lit = max(particle_cover(on, from_particle(on.at, halftone), height, strip, halftone),
                   covered(halftone.rim - depth, on.per_pixel));
    return mix(backing, face, lit) * (cover * between(strip.presence, on.across));
}

// The light that a face sheds on the air: `steady` at all times, plus `struck` while it flashes.
SHADE real3 face_glow(Cell cell, Table depths, Strip strip, float3 steady, float3 struck) {
    OnStrip on = on_strip(cell.place, strip);
    real cover = select(on.is_shown, covered(depth_at(on.at, depths, strip), 0.6f * on.per_pixel), real(0.0f));
    real3 light = real3(steady) * (0.6f + 0.4f * between(strip.solid, on.across)) +
                  real3(struck) * between(strip.flash, on.across);
    return light * (cover * between(strip.presence, on.across));
}
