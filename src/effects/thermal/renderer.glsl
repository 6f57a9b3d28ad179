// The picture, at the frame's own size. A place on the ramp is changed by the surface under each pixel, and only then
// given its colour, so that every mark has the hues of a thermal camera.
#include "effects/thermal/exposure.glsl"
#include "effects/thermal/view.glsl"

// Adjusts a place on the ramp for the surface. `surface` is half the plate's emissivity, which counts for less toward
// white, where the sensor saturates.
KERNEL real on_surface(real place, real surface) {
    return place + (2.0f * surface - 1.0f) * place * max(1.0f - 0.85f * place, 0.0f);
}

SHADE real4 bare_plate(SPARSE CUBIC real place, real surface, Table colours) {
    return ramp(colours, on_surface(place, surface));
}

const float isotherm_count = 9.0f;

// Draws the plate as bare_plate does, but with plumes and isotherms, which cost more. Warm air displaces the plate's
// markings by up to `refraction` pixels. `contours` is the place on the ramp without its grain, and the steepness of
// that. `line_scale` turns a distance in the plate's cells into half-widths of an isotherm.
SHADE real4 plate_in_air(Cell cell, SPARSE CUBIC real place, SPARSE CUBIC real air, real2 contours, real surface,
                         Table surfaces, Table colours, float refraction, float isotherms, float line_scale) {
    real seen = surface;
    if (refraction > 0.0f) {
        if (anywhere(air > 0.02f)) {
            real2 from = cell.index + real2(real(0.0f), min(4.0f * (air - 0.02f), 1.0f) * refraction);
            real moved = mix(fetch(surfaces, from).x, fetch(surfaces, from + real2(0.0f, 1.0f)).x, fract(from.y));
            seen = select(air > 0.02f, moved, surface);
        }
    }
    // Dense plumes hide the plate's markings.
    real plate = on_surface(place, mix(seen, 0.5f, min(2.6f * air, 0.85f)));
    if (isotherms > 0.0f) {
        real apart =
            abs(fract(contours.x * isotherm_count) - 0.5f) * (line_scale / isotherm_count) / (contours.y + 1e-4f);
        plate += isotherms * max(1.0f - apart, 0.0f) * min(place * 25.0f, 1.0f);
    }
    // Air shows only against what is cooler than itself.
    return ramp(colours, plate + air * max(1.0f - 1.6f * place, 0.1f));
}

// Letters that are warm, but not white hot, are mixed with `ink` by the share `tint`. Letters that have their own
// colours take those colours fully.
struct Paint {
    float4 ink;
    float tint;
    float warm_from;  // the place on the ramp at which letters begin to take the ink
    float is_dark;    // 1 for an ink that cannot be darkened for sides and scale, which then glow instead
    float4 tinted_area;
};

// `surfaces` is from letter_surface(), and begins at the frame's pixel `left`, `top`.
SHADE real4 warm_letters(Cell cell, SPARSE CUBIC real2 exposure, Table surfaces, int left, int top, Table colours,
                         Table tints, Paint paint, View view) {
    real4 surface = nearby(surfaces, cell, -left, -top);
    real shown = surface.x * exposure.y;
    real4 colour = real4(0.0f);
    if (anywhere(shown > 0.0f)) {
        // Past white heat letters brighten only a little, so that their sides and scale still show.
        real place = min(exposure.x, 0.65f + 0.35f * exposure.x) * 1.25f * surface.y;
        // The top of the ramp is approached slowly, so that the hottest letters keep their surface.
        real over = max(place - 0.9f, 0.0f);
        colour = ramp(colours, place - over * over / (over + 0.17f));
        if (paint.tint > 0.0f || paint.tinted_area.z > 0.0f) {
            real warm = surface.w * smoothstep(paint.warm_from, paint.warm_from + 0.25f, exposure.x) *
                        smoothstep(1.2f, 1.12f, exposure.x);
            warm *= mix(1.0f, smoothstep(0.65f, 0.95f, surface.z), paint.is_dark);
            real4 shading = real4(real3(surface.z), real(1.0f));
            real4 own = tint_at(tints, paint.tinted_area, on_plate(view, cell.place)) * warm;
            colour = own * shading + mix(colour, shading * paint.ink, paint.tint * warm) * (1.0f - own.w);
        }
    }
    return colour * shown;
}

// The hidden line heats up from the middle outward as the heat at `spot` climbs, and first along the brushing. `shift`
// is the offset from the frame's pixels to the line's.
SHADE real4 hidden_strokes(Cell cell, CUBIC real place, real surface, Table line, float2 shift, Table spot,
                           HiddenSpot hidden, Table colours) {
    real2 offset = (cell.place - hidden.centre) / length(real2(hidden.reach));
    real apart = dot(offset, offset);
    real developed = smoothstep(hidden.heat, hidden.heat + 0.07f, real(entry(spot, 0, 0).x));
    real come = smoothstep(0.0f, 0.8f, developed * (3.9f - 4.0f * surface) - apart);
    real hotter = come * fetch(line, cell.index + shift).x;
    real hottest = 1.0f - 0.13f * apart + 0.2f * (surface - 0.5f);
    return ramp(colours, mix(on_surface(place, surface), hottest, hotter)) * min(12.0f * hotter, 1.0f);
}

// The hidden line's strokes, with the fringe in which they warm the plate.
SHADE real with_fringe(real line, real blurred_line) { return max(line, 0.45f * blurred_line); }

// Sparks are hot specks, so they have the ramp's upper colours.
SHADE real4 spark_colour(SPARSE real light, Table colours) {
    return ramp(colours, 0.55f + 0.35f * min(light, 1.2f)) * min(1.5f * light, 1.0f);
}

// A cold plate is not blank: its surface shows faintly, and the sensor has columns and grain of its own.
SHADE real4 cold_plate(Cell cell, real surface, float4 ground, float4 cool, float mottle, float grain, uint key) {
    real2 offset = cell.uv - 0.5f;
    real lens = max(1.0f - 2.2f * dot(offset, offset), 0.0f);
    real2 chance = random2(hashed(cell.number + key));
    real column = random1(hashed(to_bits(cell.uv.x * 640.0f) + key)) - 0.5f;
    real warmth = lens * (0.14f + 0.1f * mottle * simplex(cell.place * 1.7f, key).value + 0.9f * (surface - 0.5f)) +
                  grain * (7.0f * (chance.x - chance.y) + 2.5f * column);
    return real4(mix(real3(xyz(ground)), real3(xyz(cool)), warmth), 1.0f);
}

// The HUD's bar: the colours of bare plate from ambient to white heat, across the rectangle `bar`.
SHADE real4 scale_bar(Cell cell, Table colours, float4 bar, float4 ground, float opacity) {
    real heat = clamp((cell.place.x - bar.x) / bar.z, 0.0f, 1.0f);
    real4 colour = ramp(colours, plate_place(heat) + white_place(heat, real(0.0f)));
    return (colour + ground * (1.0f - colour.w)) * opacity;
}
