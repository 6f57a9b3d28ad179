// The pictures that are baked once for a text. Positions are in canvas units, and other lengths are in letter heights.
#include "kernel/voronoi.glsl"

// Draws one needle, whose `traits` are its radius, height and time of birth. A crystal is brightest when the light
// falls across it, from either side, so its direction is stored as the cosine and the sine of twice its angle. Those
// and the birth are weighted by the height, so the needles of a blade add up and brighten together as the light turns.
SCATTER Streak draw_needle(real4 ends, real3 traits) {
    real2 along = zw(ends) - xy(ends);
    real2 doubled =
        real2(along.x * along.x - along.y * along.y, 2.0f * along.x * along.y) / (dot(along, along) + 1e-14f);
    Streak streak;
    streak.tail = xy(ends);
    streak.head = zw(ends);
    streak.radius = traits.x;
    streak.colour = real4(1.0f, doubled.x, doubled.y, traits.z) * traits.y;
    return streak;
}

// Rime freezes in grains that meet along hard edges. Each grain is a Voronoi cell, filled with a feather pattern along
// a random axis. The result has the same channels as draw_needle's, and is added to it. `reach` falls to zero where the
// rime ends, and `blur` is the size of a pixel in the units of `at`.
KERNEL real4 rime_grain(real2 at, float blur, real reach, uint key) {
    Site grain = nearest_site(at + simplex(at * 2.0f, key).gradient * 0.008f, key);
    real angle = 6.2832f * grain.chance.x;
    real2 axis = real2(cos(angle), sin(angle));
    real across = axis.x * grain.offset.y - axis.y * grain.offset.x;
    real2 barb = real2(dot(axis, grain.offset) - 1.3f * abs(across), across) + 17.0f * grain.chance.y;
    real broad = simplex(barb * real2(6.0f, 1.6f), key + 3u).value;
    real fine = simplex(barb * real2(13.0f, 12.0f), key + 4u).value * smoothstep(0.045f, 0.02f, blur);
    real height = max(0.3f + 0.16f * broad + 0.3f * fine, 0.03f) * (0.4f + grain.chance.y) *
                  smoothstep(0.0f, 0.8f, reach + 0.25f * broad + 0.2f * fine);
    real doubled = 2.0f * angle + 1.3f * sign(across);
    return real4(1.0f, cos(doubled), sin(doubled), clamp(1.0f - 0.7f * reach - 0.2f * broad, 0.25f, 0.97f)) * height;
}

// Bakes the near crystals from the sum of their needles. Returns the shaded height (x), the cosine and the sine of
// twice their angle, mapped to 0 to 1 (y and z), and the time of birth (w). Crystals are dimmed between the letters, so
// that the text can be read, and also far from the letters. `cell_size` is in letter heights.
SHADE real4 near_crystals(Cell cell, Table sum, real4 map, float cell_size, float per_height, float sheet,
                          float strength, uint key) {
    real4 here = nearby(sum, cell, 0, 0);
    real slope = (nearby(sum, cell, 1, 1).x - nearby(sum, cell, -1, -1).x) * (0.005f / max(cell_size, 0.005f));
    real outside = smoothstep(-0.005f, -0.05f, map.x);
    real level = mix(0.8f, 0.3f * strength * (1.0f - 0.85f * map.y) * (1.0f - 0.45f * smoothstep(-0.15f, -0.9f, map.x)),
                     outside);
    // A sheet of rime lies under the crystals, and thins out away from the letters.
    real reach = 1.0f + map.x / (sheet * (0.55f + 0.75f * map.w) + 1e-3f);
    if (anywhere(reach > -0.3f)) {
        real2 at = cell.place * per_height;
        real2 bent = at + simplex(at * 1.3f, key).gradient * 0.012f;
        real4 grains = rime_grain(bent * 3.8f, 3.8f * cell_size, reach, key + 1u) * (1.0f + max(reach, 0.0f));
        here += select(reach > -0.3f, grains * mix(0.3f, 0.36f, outside), real4(0.0f));
    }
    real4 shares = here / (here.x + 1e-4f);
    real height = 0.8f * here.x * level * clamp(1.0f + 0.4f * slope, 0.3f, 1.8f) * map.z;
    return select(height > 0.002f, real4(height, 0.5f + 0.5f * shares.y, 0.5f + 0.5f * shares.z, shares.w),
                  real4(0.0f));
}

// Returns the brightness and the time of birth of the far crystals (x and y), and of the rime that clouds the glass
// round the near crystals (z and w).
SHADE real4 far_crystals(Cell cell, real4 far, CUBIC real4 near, real3 map, uint key) {
    real grain = random1(hashed(cell.number + key));
    real rime = 0.55f * near.x * (0.55f + 2.2f * grain * grain * grain * grain) *
                (1.0f - 0.6f * map.y * smoothstep(-0.03f, -0.12f, map.x));
    rime += 0.2f * max(exp(8.0f * min(map.x, 0.0f)) - 0.02f, 0.0f);
    real sheen = 1.0f + 0.6f * far.y / (far.x + 0.05f);
    return real4(far.x * sheen * smoothstep(-0.08f, -0.45f, map.x) * (1.0f - map.y) * map.z, far.w / (far.x + 1e-4f),
                 rime * map.z * smoothstep(0.01f, -0.01f, map.x), near.w / (near.x + 1e-4f));
}

// Returns the ice's thickness (x), the signed distance to its edge (y), the fraction of the way down an icicle, which
// is 0 elsewhere (z), and the light of its cracks (w). Entry 0 of `icicles` is a placeholder, and is skipped.
SHADE real4 ice_shape(Cell cell, real letter, Table icicles, int count, float per_height, float bevel, uint key) {
    real2 at = cell.place * per_height;
    real depth = letter * per_height;
    real icicle_depth = -1.0f;
    real along = 0.0f;
    for (int number = 1; number < count; ++number) {
        float4 icicle = entry(icicles, number, 0);
        real2 off = cell.place - xy(icicle);
        mask is_near = abs(off.x) < 3.0f * icicle.w && off.y > -icicle.w && off.y < 1.1f * icicle.z;
        if (anywhere(is_near)) {
            real down = max(off.y * (1.0f / icicle.z), 0.0f);
            real radius = icicle.w * (1.0f - down) *
                          (0.75f + 0.9f * exp(-40.0f * abs(off.y) * per_height) + 0.4f * exp(-4.0f * down) +
                           0.035f * sin(off.y * (per_height * 90.0f)) +
                           0.12f * sin(off.y * (per_height * 37.0f) + icicle.x * 900.0f));
            real own = select(
                is_near, (radius - abs(off.x + 0.2f * icicle.w * sin(5.0f * down + icicle.x * 700.0f))) * per_height,
                real(-1.0f));
            along = select(own > icicle_depth, down, along);
            icicle_depth = max(icicle_depth, own);
        }
    }
    real4 shape = real4(0.0f, max(depth, icicle_depth), 0.0f, 0.0f);
    if (anywhere(shape.y > -0.02f)) {
        real rest = 1.0f - clamp(depth * (1.0f / bevel), 0.0f, 1.0f);
        Noise ripple = simplex(at * 7.0f, key);
        Site facet = nearest_site(at * real2(7.5f, 6.0f) + ripple.value * 0.12f, key + 1u);
        real chipped = dot(facet.offset, facet.chance - 0.5f) * 0.55f * (1.0f - rest * rest);
        real rough = 0.06f * ripple.value + 0.022f * simplex(at * 24.0f, key + 3u).value;
        real thickness = bevel * (0.6f * sqrt(1.02f - rest * rest) + chipped + rough);
        Noise fracture = simplex(at * real2(1.6f, 1.1f) + facet.chance * 9.0f, key + 2u);
        // A fracture is a sheet that slants into the ice: a bright line, with a veil on one side.
        real across = fracture.value / (length(fracture.gradient) + 0.3f);
        real crack = (0.25f * exp(-abs(across) * 90.0f) + 0.5f * step(0.0f, across) * exp(-abs(across) * 7.0f)) *
                     smoothstep(0.2f, 0.7f, facet.chance.x);
        mask hangs = icicle_depth > depth && depth < 0.0f;
        shape = real4(max(thickness * step(0.0f, depth), 0.13f * sqrt(max(icicle_depth, 0.0f))), shape.y,
                      select(hangs, along + 0.02f, real(0.0f)), select(hangs, real(0.0f), crack));
    }
    return select(shape.y > -0.02f, shape, real4(0.0f, shape.y, 0.0f, 0.0f));
}

// Bakes the letters of ice. Returns their coverage (x), the light of clear ice (y), the rime on it (z), and the moment
// from 0 to 1 at which each pixel melts away (w).
SHADE real4 clear_ice(Cell cell, Table shapes, real coverage, float per_height, float pixel, float stroke, uint key) {
    real4 shape = nearby(shapes, cell, 0, 0);
    real covered = max(coverage, clamp(shape.y * (1.0f / pixel) + 0.5f, 0.0f, 1.0f) * step(0.01f, shape.z));
    real4 ice = real4(0.0f);
    if (anywhere(covered > 0.0f)) {
        real2 at = cell.place * per_height;
        real2 slope = real2(nearby(shapes, cell, -1, 0).x - nearby(shapes, cell, 1, 0).x,
                            nearby(shapes, cell, 0, -1).x - nearby(shapes, cell, 0, 1).x) *
                      (0.5f / pixel);
        real3 normal = normalize(real3(slope, 1.0f));
        real facing = -0.55f * normal.x - 0.83f * normal.y;
        real mirrored = max(0.62f * facing + 0.785f * normal.z, 0.0f);
        // Light that enters on one side gathers on the other, and what is seen through the ice is bent.
        real gathered = smoothstep(0.05f, 0.75f, -facing) * smoothstep(0.25f, 0.55f, normal.z);
        real through = 0.5f + 0.9f * fractal_noise(at * 2.2f + xy(normal) * 1.3f, 3, key);
        Site bubble = close_site(at * 26.0f, key + 1u);
        real bubbles =
            smoothstep(0.22f, 0.05f, length(bubble.offset) / (0.3f + bubble.chance.y)) * step(0.75f, bubble.chance.x);
        real light = 0.6f * through * through + 0.5f * gathered + 0.12f * step(0.01f, shape.z) -
                     0.25f * smoothstep(0.15f, 0.4f, facing) * smoothstep(0.6f, 0.4f, facing) +
                     0.85f * pow(mirrored + 0.01f, 26.0f) + 0.4f * shape.w + 0.35f * bubbles +
                     0.5f * smoothstep(0.6f, 0.25f, normal.z);
        real grain = random1(hashed(cell.number + key));
        real patchy = smoothstep(-0.35f, 0.45f, fractal_noise(at * 2.6f, 3, key + 2u) + 0.55f * facing);
        real rime = exp(-max(shape.y, 0.0f) / (0.014f + 0.13f * patchy)) * (0.42f + 0.62f * patchy) *
                    (0.66f + 0.4f * simplex(at * 55.0f, key + 3u).value + 0.5f * grain * grain) *
                    (1.0f - 0.7f * step(0.01f, shape.z));
        real lasts = 0.2f + min(max(shape.y, 0.0f) * (1.1f / stroke), 0.65f) + 0.15f * through;
        ice = real4(covered, light, rime, select(shape.z > 0.01f, 0.19f * (1.03f - shape.z), lasts));
    }
    return select(covered > 0.0f, ice, real4(0.0f));
}

// The sprite for a bright glint: a star with six spikes, of which two are longer.
SHADE real star(Cell cell) {
    real2 at = cell.uv * 2.0f - 1.0f;
    real light = 0.0f;
    for (int spike = 0; spike < 3; ++spike) {
        real angle = 0.12f + 1.0472f * float(spike);
        real aside = at.x * sin(angle) - at.y * cos(angle);
        real left = max(1.0f - length(at) * (spike == 0 ? 1.05f : 1.9f), 0.0f);
        light += left * left * exp(-aside * aside * 900.0f);
    }
    real halo = max(1.0f - 2.4f * length(at), 0.0f);
    return 0.6f * light + 0.5f * halo * halo * halo * halo;
}

SHADE real mist(Cell cell, uint key) {
    real2 off = (cell.uv - real2(0.47f, 0.46f)) * real2(2.2f, 2.8f);
    return (0.75f + 0.6f * fractal_noise(cell.place * real2(2.0f, 3.2f), 4, key)) * exp(-dot(off, off));
}

SHADE real4 backdrop(CUBIC real mist, float4 dark, float4 lit) { return mix(real4(dark), real4(lit), mist); }
