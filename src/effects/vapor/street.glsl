// The view from the window: a city after sunset, seen across wet ground. Light is linear until the last kernel.
#include "effects/toolkit/light.glsl"
#include "kernel/noise.glsl"

struct Town {
    float3 ground;
    float3 sky;
    float3 warm;  // the three colours of its lamps
    float3 second;
    float3 cool;
    float2 centre;  // the place on the horizon where its glow is strongest
    float width;    // of the canvas
    float skyline;  // a multiple of the towers' usual height
    float power;    // of the lit windows
};

// The afterglow lies low, and lights the undersides of the clouds. `up` is the height above the horizon.
KERNEL real3 sky_light(real across, real up, Town town, uint key) {
    real aside = (across - town.centre.x) * (1.5f / (town.width + 0.4f));
    real clouds = fractal_noise(real2(across * 1.3f, 6.0f * sqrt(up + 0.02f)), 3, key);
    real low = exp(up * (-8.0f + 4.0f * clouds)) / (1.0f + 5.0f * aside * aside);
    real lit = 0.55f + 1.1f / (1.0f + 4.0f * aside * aside);
    return real3(town.sky) * (max(1.6f - 1.9f * up, 0.1f) * (1.0f + 0.8f * clouds) * lit) +
           (real3(town.second) * 0.3f + real3(town.warm) * (0.7f * low)) * (low * low);
}

// Lays one row of towers over `behind`. A `nearness` of 0 is the row that is deepest in the haze, and 1 the nearest.
// `blur` is the size of a cell.
KERNEL real3 with_towers(real3 behind, real3 haze, real across, real up, float nearness, float blur, Town town,
                         uint key) {
    float plot = 0.04f + 0.085f * nearness * nearness;
    real along = across * (1.0f / plot) + 7.3f * (1.0f + nearness);
    real number = floor(along);
    real4 tower = random4(hashed(real2(number, 0.0f), key));
    // Near towers are tall only at the sides, where they frame the words.
    real side = abs((number + 0.5f - 7.3f * (1.0f + nearness)) * (2.0f * plot / town.width) - 1.0f);
    real height = town.skyline * (0.3f + 0.7f * tower.x * tower.x) * mix(0.42f, 0.04f + 0.85f * side * side, nearness);
    // A tower steps in below its roof.
    real from_middle = abs(along - number - 0.5f) * plot;
    real reach =
        plot * (0.3f + 0.2f * tower.y) * select(up > height * (0.75f + 0.4f * tower.z), real(0.6f), real(1.0f));
    real cover = clamp(min(reach - from_middle, height - up) * (1.0f / blur) + 0.5f, 0.0f, 1.0f);
    real3 light = behind;
    if (anywhere(cover > 0.0f)) {
        float storey = 0.0075f + 0.011f * nearness;
        real2 rooms = real2(across * (1.25f / storey), up * (1.0f / storey));
        real4 room = random4(hashed(floor(rooms), key + 1u));
        real busy = random1(hashed(real2(number, floor(rooms.y)), key + 2u));
        real2 within = abs(fract(rooms) - 0.5f);
        real pane = clamp(min(0.3f - within.x, 0.22f - within.y) * (storey / blur) + 0.5f, 0.0f, 1.0f);
        real lit = step(room.x, (0.08f + 0.5f * tower.w) * (0.25f + 1.2f * busy * busy));
        real3 lamp = select(room.y * 0.5f + tower.z < 0.5f, real3(town.cool),
                            mix(real3(town.warm), real3(town.second), 0.5f * room.w * room.w));
        real strength = room.z * room.z;
        real3 wall = mix(haze, real3(town.ground) * 0.3f + real3(town.sky) * 0.1f,
                         (0.45f + 0.5f * nearness) * (0.9f + 0.1f * tower.y));
        light = mix(behind, wall + lamp * (lit * pane * town.power * (0.12f + 2.2f * strength * strength)), cover);
    }
    return light;
}

SHADE real3 city(Cell cell, Town town, float blur, uint key) {
    real below = max(cell.place.y - town.centre.y, 0.0f);
    real across = cell.place.x;
    real up = max(town.centre.y - cell.place.y, 0.0f);
    if (anywhere(below > 0.0f)) {
        // Wet ground draws a reflection out downward, and its ripples break that up.
        real ripple = simplex(real2(across * 7.0f, 55.0f * sqrt(below)), key + 9u).value;
        up += below * (0.4f + 0.22f * ripple);
        across += 0.03f * below * ripple;
    }
    real3 haze = sky_light(across, up, town, key);
    real3 light = haze;
    for (int row = 0; row < 4; ++row)
        light = with_towers(light, haze, across, up, float(row) / 3.0f, blur, town, key + 16u * uint(row + 1));
    real mirrored = 0.5f * exp(below * -7.0f);
    return select(below > 0.0f, light * mirrored + real3(town.ground) * 0.4f + real3(town.sky) * 0.25f, light);
}

// A lens draws each point that is out of focus as a disc. `radius` is in cells, and `reach` is that rounded up.
SHADE real3 defocused(Cell cell, Table sharp, float radius, int reach) {
    real3 sum = real3(0.0f);
    float total = 0.0f;
    for (int down = -reach; down <= reach; ++down) {
        for (int across = -reach; across <= reach; ++across) {
            float weight = radius * radius + radius + 0.25f - float(across * across + down * down);
            if (weight > 0.0f) {
                weight = weight < 2.0f * radius ? weight : 2.0f * radius;
                sum += xyz(nearby(sharp, cell, across, down)) * weight;
                total += weight;
            }
        }
    }
    return sum * (1.0f / total);
}

// Each row of `lamps` is the two halves of a Lamp, in order of how high their halos reach. `blur` is the size of a
// cell.
KERNEL real3 lamplight(real2 place, Table lamps, int count, float blur, uint key) {
    real3 light = real3(0.0f);
    real ripple = 0.0f;
    // No streak reaches higher than this.
    mask is_low = place.y > 0.6f;
    if (anywhere(is_low))
        ripple = select(is_low, 0.75f + 0.6f * simplex(real2(place.x * 9.0f, place.y * 60.0f), key).value, ripple);
    for (int lamp = 0; lamp < count; ++lamp) {
        float4 disc = entry(lamps, 0, lamp);
        if (!anywhere(is_low || place.y > disc.y - 4.0f * disc.z)) break;
        real2 offset = (place - xy(disc)) * (1.0f / disc.z);
        if (anywhere(abs(offset.x) < 4.0f)) {
            float4 own = entry(lamps, 1, lamp);
            real squared = dot(offset, offset);
            // The disc's rim is a little brighter than its middle, and the air glows round it.
            real spot = clamp((1.0f - squared) * (0.3f * disc.z / (blur + 0.02f * disc.z)) + 0.5f, 0.0f, 1.0f);
            spot *= step(squared, real(9.0f));
            real rim = min(squared, 1.0f);
            real halo = max(1.0f - squared * 0.0625f, 0.0f);
            real along = (place.y - disc.w) * (1.0f / own.w);
            real streak = max(1.0f - 0.7f * offset.x * offset.x, 0.0f) * max(1.0f - along * along, 0.0f);
            light += real3(xyz(own)) * (spot * (0.72f + 0.3f * rim * rim * rim + 0.12f * offset.y) +
                                        0.09f * halo * halo * halo + 0.16f * streak * streak * ripple);
        }
    }
    return light;
}

SHADE real4 passing_cars(Cell cell, Table lamps, int count, float blur, uint key) {
    return as_light(exposed(lamplight(cell.place, lamps, count, blur, key)));
}

// Adds the lamps to the city, and exposes the picture.
SHADE real4 lit_street(Cell cell, CUBIC real3 city_light, Table lamps, int count, float blur, uint key) {
    real3 light = city_light + lamplight(cell.place, lamps, count, blur, key);
    // A lens passes less light toward its corners.
    real2 outward = cell.uv - real2(0.5f, 0.55f);
    return real4(exposed(light * max(1.1f - 1.7f * dot(outward, outward), 0.0f)), 1.0f);
}

// The mean of 16 places in each cell, over `behind` where the picture is not opaque.
SHADE real4 shrink(Cell cell, Table picture, real4 behind, float2 cell_size) {
    real4 sum = real4(0.0f);
    for (int down = 0; down < 4; ++down) {
        for (int across = 0; across < 4; ++across) {
            sum += lookup(picture, cell.uv + (real2(float(across), float(down)) - 1.5f) * cell_size * 0.25f);
        }
    }
    return sum * 0.0625f + behind * (1.0f - sum.w * 0.0625f);
}
