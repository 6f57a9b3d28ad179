// The look: what a thermal camera would make of the plate. All that it sees is first a place on the ramp, from 0 to 1,
// and is given a colour only at the end.
#include "effects/thermal/plate_edge.glsl"
#include "effects/thermal/view.glsl"
#include "effects/toolkit/fluid/flow.glsl"

// The place on the ramp of bare plate near letters. It stops short of the top, to leave them room.
KERNEL real plate_place(real heat) { return 0.7f * min(heat, 1.0f) + 0.11f * heat / (heat + 0.1f); }

// What bare plate adds to that, far from letters, to reach white.
KERNEL real white_place(real heat) { return 0.19f * smoothstep(0.55f, 1.05f, heat); }

struct Shimmer {
    float scale;  // of the text
    float strength;
    float2 slow;  // how far two sizes of noise have risen
    float2 quick;
    uint key;
};

// On coarse cells: the warmth of the air that has come up from below, how far that air has swayed, and the warmth that
// the plate takes from the radiation of its hot parts.
SHADE real3 surround(Cell cell, Table heat, CUBIC real radiation, float4 area, Shimmer shimmer, float glow,
                     PlateEdge edge) {
    real risen = 0.0f;
    real sway = 0.0f;
    if (shimmer.strength > 0.0f) {
        real2 at = cell.place * (1.0f / shimmer.scale);
        sway = rising_noise(at * real2(5.0f, 6.0f), shimmer.slow, shimmer.key).value;
        for (int tap = 1; tap <= 5; ++tap) {
            float below = 0.036f * float(tap) * shimmer.scale;
            real2 from = cell.place + real2(0.45f * sway, real(1.0f)) * below;
            risen += min(lookup(heat, uv_in(area, from)).x, 0.6f) * (0.44f - 0.07f * float(tap));
        }
    }
    real room = edge_fade(cell.place, edge);
    return real3(max(risen - 0.02f, 0.0f) * shimmer.strength * room, sway, glow * radiation * room);
}

// The hidden line, and the white-hot spot that it shows in.
struct HiddenSpot {
    float2 centre;
    float radius;  // zero for none
    float heat;    // at the centre, at which the line begins to show
    float2 shift;  // from the frame's pixels to the line's
};

// How far the hidden line has developed, from the heat at its middle.
KERNEL real hidden_share(Table spot, float hidden_heat) {
    return smoothstep(hidden_heat, hidden_heat + 0.07f, real(entry(spot, 0, 0).x));
}

struct Sensor {
    float gain;  // it leaps with a beat
    float reveal_from;
    float reveal_to;
    float boost;
    float glow;
    float2 plate_gain;  // the plate's place is multiplied by x, and by y more at letters
};

// The plate's place on the ramp, and how far letters stand above that. `shapes` are the maps that plate.cpp describes,
// and `spot` is the heat at the hidden line.
SHADE real2 expose(Cell cell, real heat, real3 shapes, real3 around, Table spot, HiddenSpot hidden, Sensor sensor,
                   Shimmer shimmer) {
    real2 exposure = real2(0.0f);
    if (anywhere(heat + around.x + around.z > 0.01f)) {
        real halo = shapes.x;
        real seen = heat * sensor.gain;
        // At white heat the sensor saturates, and the headline melts into the plate to make way for the hidden line.
        real burnt = 0.0f;
        if (hidden.radius > 0.0f) {
            real2 offset = (cell.place - hidden.centre) * (1.0f / hidden.radius);
            burnt = smoothstep(hidden.heat - 0.12f, hidden.heat + 0.03f, real(entry(spot, 0, 0).x)) *
                    smoothstep(0.5f * hidden.heat, 0.88f * hidden.heat, heat) * smoothstep(4.0f, 0.6f, dot(offset, offset));
        }
        real reveal = smoothstep(sensor.reveal_from, sensor.reveal_to, seen) * (1.0f - burnt);
        real place = plate_place(seen) + white_place(seen) * (1.0f - shapes.z * shapes.z * (1.0f - burnt));
        // A stroke is hottest along its middle, since its edges give their heat to the plate.
        real lift = reveal * sensor.boost * (0.1f + 0.62f * (1.0f - place));
        real letter = place + lift * (0.66f + 0.46f * smoothstep(0.3f, 1.0f, halo));

        real wisps = 0.0f;
        if (anywhere(around.x > 0.0f)) {
            real2 at = cell.place * (1.0f / shimmer.scale);
            real ripple = rising_noise(real2(at.x * 15.0f + 1.1f * around.y, at.y * 3.2f), shimmer.quick, shimmer.key + 1u).value;
            real fold = 1.0f - min(1.9f * abs(ripple + 0.1f), 1.0f);
            wisps = around.x * (0.1f + 0.5f * fold * fold);
            letter += 0.12f * lift * ripple * min(around.x * 3.0f, 1.0f);
        }
        real ambient = 0.34f * around.z / (around.z + 0.1f) + wisps;
        real cool = max(1.0f - 1.7f * place, 0.0f);
        real plate = place + ambient * (0.08f + 0.92f * cool) + 0.3f * sensor.glow * halo * lift;
        // The faintest warmth is left out, or it would veil the whole of a transparent frame.
        plate = max(plate - 0.04f * max(1.0f - plate, 0.0f), 0.0f) * (sensor.plate_gain.x + sensor.plate_gain.y * halo);
        real shown = select(halo > 0.0f, max(letter - plate, 0.1f * lift), real(0.0f));
        exposure = select(heat + around.x + around.z > 0.01f, real2(plate, shown), real2(0.0f));
    }
    return exposure;
}

// Adds the air's place and the plate's steepness, a cell, to an exposure.
SHADE real4 expose_fully(Cell cell, CUBIC real2 exposure, real steepness, real air, float4 air_area) {
    return real4(exposure, select(distance_to_box(cell.place, air_area) < 0.0f, air, real(0.0f)), steepness);
}

SHADE real steepness_of(Cross place) { return 0.5f * length(real2(place.east - place.west, place.south - place.north)); }

const float isotherm_count = 9.0f;

struct Film {
    int letters_left;  // the frame's pixel at which the letters' surface begins
    int letters_top;
    float grain;
    uint key;
    // Letters turn to `ink` by `tint` once they are warm, and short of white heat. Those with colours of their own turn
    // wholly to them.
    float4 ink;
    float tint;
    float4 tinted_area;
};

// The colour of a pixel. `plate` is its place on the ramp if no letter covers it, and `air` lies in front of both.
KERNEL real4 developed(Cell cell, real2 exposure, real plate, real air, Table letters, Table colours, Table tints,
                       Table line, Table spot, HiddenSpot hidden, Film film, View view) {
    real place = plate + air * max(1.0f - plate, 0.0f);
    real4 surface = real4(0.0f);
    real own = exposure.x + exposure.y;
    if (anywhere(exposure.y > 0.0f)) {
        surface = nearby(letters, cell, -film.letters_left, -film.letters_top);
        surface.x *= min(9.0f * exposure.y, 1.0f);
        real letter = own * 1.25f * surface.y;
        // The top of the ramp is approached and not reached, so that the hottest letters keep their surface.
        real over = max(letter - 0.88f, 0.0f);
        place = mix(place, letter - over * over / (over + 0.17f), surface.x);
    }
    if (hidden.radius > 0.0f) {
        real2 offset = (cell.place - hidden.centre) * (1.0f / hidden.radius);
        real apart = dot(offset, offset);
        if (anywhere(apart < 1.0f)) {
            // The line is cooler metal, which comes through from the middle outward, and first along the brushing.
            real come = smoothstep(0.0f, 0.5f, 1.5f * hidden_share(spot, hidden.heat) - apart);
            real cooler = fetch(line, cell.index + hidden.shift).x * select(apart < 1.0f, come, real(0.0f));
            place = mix(place, min(place, 0.47f - 0.2f * apart + 2.0f * (plate - exposure.x)), cooler);
        }
    }
    real2 chance = random2(hashed(cell.number + film.key));
    real4 colour = ramp(colours, place + min(place * 25.0f, 1.0f) * film.grain * (chance.x - chance.y));
    if (film.tint > 0.0f || film.tinted_area.z > 0.0f) {
        if (anywhere(surface.x > 0.0f)) {
            real warm = surface.x * smoothstep(0.25f, 0.52f, own) * smoothstep(1.1f, 1.02f, own);
            real4 shading = real4(real3(surface.z), real(1.0f));
            real4 paint = tint_at(tints, film.tinted_area, on_plate(view, cell.place)) * warm;
            colour = paint * shading + mix(colour, shading * film.ink, film.tint * warm) * (1.0f - paint.w);
        }
    }
    return colour;
}

// `surface` is half the plate's emissivity. It counts for less toward white, where the sensor saturates.
KERNEL real on_surface(real place, real surface) {
    return place + (2.0f * surface - 1.0f) * place * max(1.0f - 0.85f * place, 0.0f);
}

SHADE real4 photograph(Cell cell, SPARSE CUBIC real2 exposure, real surface, Table letters, Table colours, Table tints,
                       Table line, Table spot, HiddenSpot hidden, Film film, View view) {
    return developed(cell, exposure, on_surface(exposure.x, surface), real(0.0f), letters, colours, tints, line, spot,
                     hidden, film, view);
}

// The same with plumes and isotherms, which cost more. Warm air displaces the plate's markings by `refraction` pixels.
// `line_scale` turns a distance in the plate's cells into half-widths of an isotherm.
SHADE real4 photograph_fully(Cell cell, SPARSE CUBIC real4 exposure, real surface, Table surfaces, Table letters,
                             Table colours, Table tints, Table line, Table spot, HiddenSpot hidden, Film film, View view,
                             float refraction, float isotherms, float line_scale) {
    real seen = surface;
    if (refraction > 0.0f) {
        if (anywhere(exposure.z > 0.01f)) {
            real2 from = cell.index + real2(0.6f, 1.0f) * (min(exposure.z - 0.01f, 0.3f) * refraction);
            real moved = mix(fetch(surfaces, from).x, fetch(surfaces, from + real2(0.0f, 1.0f)).x, fract(from.y));
            seen = select(exposure.z > 0.01f, moved, surface);
        }
    }
    real plate = on_surface(exposure.x, seen);
    if (isotherms > 0.0f) {
        real apart = abs(fract(exposure.x * isotherm_count) - 0.5f) * (line_scale / isotherm_count) / (exposure.w + 1e-4f);
        plate += isotherms * max(1.0f - apart, 0.0f) * min(exposure.x * 25.0f, 1.0f);
    }
    return developed(cell, xy(exposure), plate, exposure.z, letters, colours, tints, line, spot, hidden, film, view);
}

// The hidden line's strokes, with the fringe in which they cool the plate.
SHADE real with_fringe(real line, real blurred_line) { return max(line, 0.55f * blurred_line); }

// Sparks are hot specks, so they have the ramp's upper colours.
SHADE real4 spark_colour(SPARSE real light, Table colours) {
    return ramp(colours, 0.5f + 0.4f * min(light, 1.2f)) * min(1.6f * light, 1.0f);
}

// A cold plate is not blank: its surface shows faintly, and the sensor has columns and grain of its own.
SHADE real4 cold_plate(Cell cell, real surface, float4 ground, float4 cool, float mottle, float grain, uint key) {
    real2 offset = cell.uv - 0.5f;
    real lens = max(1.0f - 2.2f * dot(offset, offset), 0.0f);
    real2 chance = random2(hashed(cell.number + key));
    real column = random1(hashed(to_bits(cell.uv.x * 640.0f) + key)) - 0.5f;
    real warmth = lens * (0.14f + 0.1f * mottle * simplex(cell.place * 1.7f, key).value + 0.6f * (surface - 0.5f)) +
                  grain * (7.0f * (chance.x - chance.y) + 2.5f * column);
    return real4(mix(real3(xyz(ground)), real3(xyz(cool)), warmth), 1.0f);
}

// The HUD's bar: the colours of bare plate from ambient to white heat, across the rectangle `bar`.
SHADE real4 scale_bar(Cell cell, Table colours, float4 bar, float4 ground, float opacity) {
    real heat = clamp((cell.place.x - bar.x) / bar.z, 0.0f, 1.0f);
    real4 colour = ramp(colours, plate_place(heat) + white_place(heat));
    return (colour + ground * (1.0f - colour.w)) * opacity;
}
